from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace

_MOVED = {
    "annotator.releases.building.": "annotator.releases.tasks.",
    "annotator.assist.": "annotator.suggestions.",
}


def rename_task(apps: Any, editor: Any) -> None:
    """A run that waits in the queue names its task by a dotted path."""
    runs = apps.get_model("jobs", "Run").objects
    for old, new in _MOVED.items():
        runs.filter(task__startswith=old).update(task=Replace("task", Value(old), Value(new)))


class Migration(migrations.Migration):
    dependencies = (("jobs", "0001_initial"),)

    operations = (migrations.RunPython(rename_task, migrations.RunPython.noop),)
