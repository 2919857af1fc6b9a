from django.db import migrations

from annotator.fields import MessageField
from annotator.message_migrations import as_message, to_messages


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_rights")]

    operations = [
        migrations.RenameField("auditentry", "subject", "event"),
        *to_messages(
            "accounts",
            "auditentry",
            "event",
            MessageField(),
            as_message("audit.text", action="action", subject="event"),
        ),
        migrations.RemoveField("auditentry", "action"),
    ]
