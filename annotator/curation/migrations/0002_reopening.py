import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotator.fields


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0001_initial"),
        ("layers", "0002_exposure"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Reopening",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("approved", "Approved"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.AddField(
            model_name="comment",
            name="earlier_fix",
            field=annotator.fields.MessageField(null=True),
        ),
        migrations.AddField(
            model_name="dispute",
            name="subject",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="gold",
            name="corrected_from",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.gold",
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="earlier_gold",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.gold",
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="gold",
            name="adjudication",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="golds",
                to="curation.adjudication",
            ),
        ),
        migrations.AlterField(
            model_name="gold",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="gold",
            name="method",
            field=models.CharField(
                choices=[
                    ("verified", "Verified"),
                    ("adjudicated", "Adjudicated"),
                    ("imported", "Imported"),
                    ("unverified", "Unverified"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="gold",
            name="review",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="golds",
                to="curation.review",
            ),
        ),
        migrations.AddField(
            model_name="reopening",
            name="created_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="reopening",
            name="gold",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reopenings",
                to="curation.gold",
            ),
        ),
        migrations.AddField(
            model_name="reopening",
            name="layer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reopenings",
                to="layers.layer",
            ),
        ),
        migrations.AddConstraint(
            model_name="reopening",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "open")),
                fields=("gold",),
                name="one_reopening_at_a_time",
            ),
        ),
    ]
