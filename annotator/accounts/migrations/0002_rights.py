from typing import Any

from django.db import migrations, models


def give_rights_to_managers(apps: Any, schema_editor: Any) -> None:
    managers = apps.get_model("accounts", "User").objects.filter(memberships__role="manager")
    managers.update(starts_projects=True, creates_accounts=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField("user", "starts_projects", models.BooleanField(default=False)),
        migrations.AddField("user", "creates_accounts", models.BooleanField(default=False)),
        migrations.RunPython(give_rights_to_managers, migrations.RunPython.noop),
    ]
