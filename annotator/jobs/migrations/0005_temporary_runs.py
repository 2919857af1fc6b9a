import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_user_language"),
        ("jobs", "0004_failure_as_message"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="TemporaryPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
                ("file", models.CharField(blank=True, max_length=10)),
            ],
            options={
                "ordering": ("number",),
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="run",
            name="temporary",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("temporary", True)), fields=["finished_at"], name="expiring"
            ),
        ),
        migrations.AddField(
            model_name="temporarypart",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="temporary_parts",
                to="jobs.run",
            ),
        ),
        migrations.AddConstraint(
            model_name="temporarypart",
            constraint=models.UniqueConstraint(
                fields=("run", "file", "number"), name="temporary_part_once"
            ),
        ),
    ]
