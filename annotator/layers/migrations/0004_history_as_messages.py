from django.db import migrations

from annotator.fields import MessageField
from annotator.message_migrations import to_messages


class Migration(migrations.Migration):
    dependencies = [("layers", "0003_blind_submissions")]

    operations = to_messages("layers", "operation", "summary", MessageField())
