from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("corpus", "0003_history_as_messages")]

    operations = [migrations.RenameField("textrevision", "folded", "normalized")]
