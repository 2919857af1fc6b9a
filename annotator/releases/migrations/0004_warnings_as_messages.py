from typing import Any

from django.db import migrations

from annotator.fields import MessageListField


def wrap(apps: Any, schema_editor: Any) -> None:
    releases = apps.get_model("releases", "Release").objects
    for pk, warnings in list(releases.values_list("pk", "warnings")):
        messages = [{"code": "text", "parameters": {"text": one}} for one in warnings]
        releases.filter(pk=pk).update(warnings=messages)


class Migration(migrations.Migration):
    dependencies = [("releases", "0003_parts_without_release")]

    operations = [
        migrations.RunPython(wrap),
        migrations.AlterField("release", "warnings", MessageListField()),
    ]
