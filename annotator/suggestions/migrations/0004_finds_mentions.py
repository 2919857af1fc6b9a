from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("assist", "0003_suggestion_set")]

    operations = [migrations.RenameField("resolverrun", "proposes_mentions", "finds_mentions")]
