from typing import Any

from django.db import migrations, models

import annotator.fields
import coref.annotation.scheme

_PAPER = {"PERSON": "P", "LOCATION": "L", "ORGANIZATION": "O"}


def keep_types(apps: Any, schema_editor: Any) -> None:
    projects = apps.get_model("accounts", "Project").objects.using(schema_editor.connection.alias)
    for pk, names in list(projects.values_list("pk", "types")):
        types = [
            {"name": name, "label": name, "key": _PAPER.get(name, "")}
            | {"like": name if name in _PAPER else None}
            for name in names
        ]
        projects.filter(pk=pk).update(scheme={"types": types})


class Migration(migrations.Migration):
    dependencies = (("accounts", "0003_audit_as_messages"),)

    operations = (
        migrations.AddField("project", "dropped_pronouns", models.BooleanField(default=False)),
        migrations.AddField("project", "speakers", models.BooleanField(default=False)),
        migrations.AddField(
            "project",
            "scheme",
            annotator.fields.SchemeField(default=coref.annotation.scheme.Scheme),
        ),
        migrations.RunPython(keep_types),
        migrations.RemoveField("project", "types"),
    )
