import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0005_temporary_runs"),
    ]

    operations = [
        migrations.CreateModel(
            name="ExportRun",
            fields=[
                (
                    "run_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="jobs.run",
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        choices=[("gold", "Gold"), ("everything", "Everything"), ("cast", "Cast")],
                        max_length=10,
                    ),
                ),
                ("format", models.CharField(blank=True, max_length=20)),
                ("filename", models.TextField(blank=True)),
                ("media_type", models.TextField(blank=True)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("notes", models.JSONField(default=list)),
                ("golds", models.JSONField(default=list)),
                ("layers", models.JSONField(default=list)),
            ],
            bases=("jobs.run",),
        ),
        migrations.CreateModel(
            name="ImportRun",
            fields=[
                (
                    "run_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="jobs.run",
                    ),
                ),
                ("name", models.TextField()),
                ("options", models.JSONField()),
                (
                    "preview",
                    models.CharField(
                        choices=[("never", "Never"), ("texts", "Of Texts"), ("always", "Always")],
                        default="never",
                        max_length=10,
                    ),
                ),
                (
                    "file",
                    models.CharField(
                        blank=True,
                        choices=[("upload", "Upload"), ("preview", "Preview"), ("items", "Items")],
                        max_length=10,
                    ),
                ),
                ("total", models.PositiveIntegerField(default=0)),
                ("notes", models.JSONField(default=list)),
            ],
            bases=("jobs.run",),
        ),
        migrations.CreateModel(
            name="ImportStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("data", models.JSONField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="exchange.importrun",
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
                "constraints": [
                    models.UniqueConstraint(fields=("run", "number"), name="imported_once")
                ],
            },
        ),
    ]
