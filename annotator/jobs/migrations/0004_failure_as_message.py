from django.db import migrations, models

import annotator.jobs.models
from annotator.fields import MessageField
from annotator.message_migrations import to_messages


class Migration(migrations.Migration):
    dependencies = [("jobs", "0003_stage_as_message")]

    operations = [
        migrations.AddField(
            "run",
            "asked_in",
            models.CharField(default=annotator.jobs.models.interface_language, max_length=15),
        ),
        migrations.RenameField("run", "error", "failure"),
        *to_messages("jobs", "run", "failure", MessageField(null=True)),
    ]
