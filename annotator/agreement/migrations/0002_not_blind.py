from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("agreement", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="tally",
            name="not_blind",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tally",
            name="stale",
            field=models.BooleanField(default=True),  # so those that exist are counted again
        ),
        migrations.AlterField("tally", "stale", models.BooleanField(default=False)),
    ]
