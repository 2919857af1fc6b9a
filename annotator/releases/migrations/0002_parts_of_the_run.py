from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("releases", "0001_initial")]

    operations = [
        migrations.AddField(
            "part",
            "run",
            models.ForeignKey(
                "releases.releaserun", models.PROTECT, null=True, related_name="parts"
            ),
        ),
        migrations.RunSQL(
            [
                "UPDATE releases_part SET run_id = "
                "(SELECT run_id FROM releases_release WHERE id = releases_part.release_id)"
            ]
        ),
    ]
