from django.db import migrations

import annotator.jobs.models
from annotator.fields import MessageField
from annotator.message_migrations import to_messages


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_release_task")]

    operations = to_messages(
        "jobs", "run", "stage", MessageField(default=annotator.jobs.models.waiting)
    )
