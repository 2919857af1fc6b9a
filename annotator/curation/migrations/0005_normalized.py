from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("curation", "0004_work_under_way")]

    operations = [migrations.RenameField("dispute", "folded", "normalized")]
