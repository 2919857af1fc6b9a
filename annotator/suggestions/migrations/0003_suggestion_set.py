import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("assist", "0002_shipped_scores"),)

    operations = (
        migrations.RenameModel("Proposal", "SuggestionSet"),
        migrations.AlterField(
            "suggestionset",
            "layer",
            models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="suggestion_set",
                to="layers.layer",
            ),
        ),
    )
