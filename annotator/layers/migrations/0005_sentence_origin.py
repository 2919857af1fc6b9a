from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("layers", "0004_history_as_messages"),
    ]

    operations = [
        migrations.AlterField(
            model_name="operation",
            name="origin",
            field=models.CharField(
                choices=[
                    ("typed", "Typed"),
                    ("suggestion", "Suggestion"),
                    ("sentence", "Sentence"),
                    ("import", "Import"),
                    ("review", "Review"),
                    ("revision", "Revision"),
                ],
                max_length=20,
            ),
        ),
    ]
