from django.db import migrations

from annotator.fields import MessageField
from annotator.message_migrations import to_messages


class Migration(migrations.Migration):
    dependencies = [("corpus", "0002_sketch")]

    operations = to_messages("corpus", "textrevision", "summary", MessageField(null=True))
