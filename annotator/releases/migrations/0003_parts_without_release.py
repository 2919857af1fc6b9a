from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("releases", "0002_parts_of_the_run")]

    operations = [
        migrations.RemoveConstraint("part", "one_part_per_number"),
        migrations.RemoveField("part", "release"),
        migrations.AlterField(
            "part",
            "run",
            models.ForeignKey("releases.releaserun", models.PROTECT, related_name="parts"),
        ),
        migrations.AddConstraint(
            "part", models.UniqueConstraint(fields=("run", "number"), name="release_part_once")
        ),
    ]
