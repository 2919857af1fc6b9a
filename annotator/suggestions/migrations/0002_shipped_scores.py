from typing import Any

from django.db import migrations, models


def copy_known_scores(apps: Any, editor: Any) -> None:
    """A model with no rival was compared with the shipped one."""
    trained = apps.get_model("assist", "TrainedModel").objects
    trained.filter(rival=None).update(shipped_scores=models.F("rival_scores"))


class Migration(migrations.Migration):
    dependencies = (("assist", "0001_initial"),)

    operations = (
        migrations.AddField("trainedmodel", "shipped_scores", models.JSONField(null=True)),
        migrations.RunPython(copy_known_scores, migrations.RunPython.noop),
    )
