"""Wraps the finished English of notes and reasons in messages that hold that text."""

import json
import zlib
from typing import Any

from django.db import migrations, models

from annotator.fields import MessageListField


def _message(text: str) -> dict[str, Any]:
    return {"code": "text", "parameters": {"text": text}}


def _link(row: list[Any], number: Any) -> list[Any]:
    return [*row[:3], *([*map(number, texts)] for texts in row[3:])]


def _mention(row: list[Any], number: Any) -> list[Any]:
    candidates = [_candidate(one, number) for one in row[4]]
    return [*row[:3], number(row[3]), candidates, *row[5:]]


def _candidate(row: list[Any], number: Any) -> list[Any]:
    return [*row[:2], [*map(number, row[2])]]


def _repacked(data: bytes, convert: Any) -> bytes:
    numbers: dict[str, int] = {}

    def number(text: str) -> dict[str, int]:
        return {"message": numbers.setdefault(text, len(numbers))}

    rows = [convert(row, number) for row in json.loads(zlib.decompress(data))] if data else []
    lines = (json.dumps(part, ensure_ascii=False) for part in ([*map(_message, numbers)], rows))
    return zlib.compress("\n".join(lines).encode())


def convert(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("assist", "ResolverRun").objects
    for pk, notes in list(runs.values_list("pk", "notes")):
        if notes:
            runs.filter(pk=pk).update(notes=[*map(_message, notes)])
    sets = apps.get_model("assist", "SuggestionSet").objects
    for pk in list(sets.values_list("pk", flat=True)):
        links, mentions = sets.values_list("links", "mentions").get(pk=pk)
        sets.filter(pk=pk).update(
            format=2, links=_repacked(links, _link), mentions=_repacked(mentions, _mention)
        )


class Migration(migrations.Migration):
    dependencies = [("assist", "0004_finds_mentions")]

    operations = [
        migrations.AlterField(
            "suggestionset", "format", models.PositiveSmallIntegerField(default=2)
        ),
        migrations.RunPython(convert),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("resolverrun", "notes", MessageListField(default=list))
            ]
        ),
    ]
