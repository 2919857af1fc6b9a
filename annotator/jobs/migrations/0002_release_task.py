from typing import Any

from django.db import migrations


def rename_task(apps: Any, editor: Any) -> None:
    """A release that waits in the queue names its task by a dotted path."""
    runs = apps.get_model("jobs", "Run").objects.filter(task="annotator.releases.building.build")
    runs.update(task="annotator.releases.tasks.build")


class Migration(migrations.Migration):
    dependencies = (("jobs", "0001_initial"),)

    operations = (migrations.RunPython(rename_task, migrations.RunPython.noop),)
