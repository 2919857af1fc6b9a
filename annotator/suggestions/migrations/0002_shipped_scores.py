from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("assist", "0001_initial"),)

    operations = (
        migrations.AddField("trainedmodel", "shipped_scores", models.JSONField(null=True)),
    )
