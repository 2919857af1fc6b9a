import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
        ("layers", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="StrandedMention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mention", models.TextField()),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("deleted", "Its words were deleted."),
                            ("edge", "It started or ended inside words that were rewritten."),
                            ("collided", "Another mention now has the same words."),
                        ],
                        max_length=10,
                    ),
                ),
                ("before", models.TextField(blank=True)),
                ("words", models.TextField()),
                ("after", models.TextField(blank=True)),
                ("entity", models.TextField()),
                ("type", models.TextField(blank=True)),
                ("cleared", models.BooleanField(default=False)),
                (
                    "layer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="stranded",
                        to="layers.layer",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="corpus.textrevision",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
    ]
