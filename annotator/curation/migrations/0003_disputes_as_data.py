"""Reads the English of each dispute back into the codes and parameters that it was made from."""

import json
import re
from typing import Any

from django.db import migrations, models

import annotator.fields

_NEW = r"to a new entity \((?P<type>.*?)\)\."
_IN = r"to the entity “(?P<entity>.*?)”\."
_SENTENCES = {
    "fix.removed": r"Removed: it is not a mention\.",
    "fix.added": f"Added {_IN}",
    "fix.added_new": f"Added {_NEW}",
    "fix.added_canonical": r"Added to the entity that it now names\.",
    "fix.moved": f"Moved {_IN}",
    "fix.moved_new": f"Moved {_NEW}",
    "fix.moved_canonical": r"Moved to the entity that it now names\.",
    "fix.moved_with": r"It moves with (?P<count>\d+) more\.",
    "fix.boundary": r"Boundaries changed from “(?P<words>.*?)”\.",
    "fix.kind": r"Kind set to (?P<kind>\w+)\.",
    "fix.type": r"Type changed from (?P<old>.*?) to (?P<new>.*?)\.(?= |$)",
    "fix.canonical": r"Made the canonical mention\.",
    "submitted.in_entity": r"(?P<type>.*?), in the entity “(?P<entity>.*)”$",
    "submitted.alone": r"(?P<type>.*?), an entity of its own$",
    "submitted.canonical": r"(?P<type>.*?), the canonical mention of (?P<count>\d+)$",
}


def _message(text: str, mention: str) -> str | None:
    parts: list[dict[str, Any]] = []
    while text:
        found = ((code, re.match(pattern, text, re.S)) for code, pattern in _SENTENCES.items())
        code, match = next(((code, match) for code, match in found if match), ("", None))
        if match is None:
            parts.append({"code": "text", "parameters": {"text": text}})
            break
        parameters: dict[str, Any] = match.groupdict()
        for name, value in match.groupdict().items():
            if name == "count":
                parameters[name] = int(value)
            elif name in ("type", "old", "new") and value in ("none", "no type"):
                parameters[name] = {"code": "type.none", "parameters": {}}
        if code == "fix.canonical":
            parameters["mention"] = mention
        parts.append({"code": code, "parameters": parameters})
        text = text[match.end() :].lstrip()
    if len(parts) > 1:
        parts = [{"code": "text", "parameters": {"text": parts}}]
    return json.dumps(parts[0]) if parts else None


def convert(apps: Any, schema_editor: Any) -> None:
    disputes = apps.get_model("curation", "Dispute").objects
    for pk, mention, fix, was in list(disputes.values_list("pk", "mention", "fix", "submitted_as")):
        disputes.filter(pk=pk).update(
            subject=f"mention:{mention}",
            fix=_message(fix, mention),
            submitted_as=_message(was, mention),
        )
    changed = apps.get_model("curation", "Comment").objects.filter(action="changed")
    for pk, text in list(changed.values_list("pk", "text")):
        earlier = {"code": "text", "parameters": {"text": text}}
        changed.filter(pk=pk).update(text="", earlier_fix=earlier)
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks pending


class Migration(migrations.Migration):
    dependencies = [("curation", "0002_reopening")]

    operations = [
        migrations.RemoveConstraint("dispute", "one_dispute_per_mention"),
        migrations.AlterField("dispute", "fix", models.TextField(null=True)),
        migrations.AlterField("dispute", "submitted_as", models.TextField(null=True)),
        migrations.RunPython(convert),
        migrations.AlterField("dispute", "fix", annotator.fields.MessageField(null=True)),
        migrations.AlterField("dispute", "submitted_as", annotator.fields.MessageField(null=True)),
        migrations.AddConstraint(
            "dispute",
            models.UniqueConstraint(fields=("review", "subject"), name="one_dispute_per_subject"),
        ),
    ]
