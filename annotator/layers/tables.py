"""Maps each kind of record to its table, which is the model of the same name."""

import json
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from annotator.corpus import stored
from annotator.layers import models
from coref.annotation import RECORD_KINDS, Spans
from coref.text import Span

Rows = list[tuple[Any, ...]]

_COLUMN_NAMES = {"id": "key", "check": "check_name"}


def spans_text(spans: Iterable[Span]) -> str:
    return ",".join(f"{start}-{end}" for start, end in spans)


def _spans(text: str) -> Spans:
    return tuple(Span(*map(int, span.split("-"))) for span in text.split(","))


class _Codec(NamedTuple):
    write: Callable[[Any], str | bool]
    read: Callable[[Any], Any]


def _codec(hint: Any, column_type: str) -> _Codec:
    """Chooses how a field is stored. In a text column, None is the empty string."""
    if column_type == "JSONField":
        empty = get_origin(hint) or hint  # most are empty, and need no parsing
        return _Codec(
            lambda value: json.dumps(stored.dump(hint, value)),
            lambda text: empty() if text in ("[]", "{}") else stored.load(hint, json.loads(text)),
        )
    if hint is bool:
        return _Codec(bool, bool)
    if hint == Spans:
        return _Codec(spans_text, _spans)
    if hint == Span | None:
        return _Codec(
            lambda span: spans_text([span] if span else []),
            lambda text: _spans(text)[0] if text else None,
        )
    if optional := get_args(hint):
        return _Codec(
            lambda value: str(value or ""), lambda text: optional[0](text) if text else None
        )
    return _Codec(str, hint)


class Table:
    def __init__(self, record: type) -> None:
        options, hints = getattr(models, record.__name__)._meta, get_type_hints(record)
        self._record, self._name = record, options.db_table
        self._fields = [field.name for field in fields(record)]
        columns = [options.get_field(_COLUMN_NAMES.get(name, name)) for name in self._fields]
        self.columns: list[str] = [column.column for column in columns]
        self._codecs = [
            _codec(hints[name], column.get_internal_type())
            for name, column in zip(self._fields, columns, strict=True)
        ]
        self.select = f"SELECT {', '.join(self.columns)} FROM {self._name} WHERE layer_id = %s"

    def insert(self, **expressions: str) -> str:
        columns = ("layer_id", *self.columns)
        values = ", ".join(expressions.get(column, "%s") for column in columns)
        return f"INSERT INTO {self._name} ({', '.join(columns)}) VALUES ({values})"

    def delete(self, *columns: str) -> str:
        conditions = " AND ".join(f"{column} = %s" for column in ("layer_id", *columns))
        return f"DELETE FROM {self._name} WHERE {conditions}"

    def row(self, record: object) -> list[str | bool]:
        pairs = zip(self._codecs, self._fields, strict=True)
        return [codec.write(getattr(record, name)) for codec, name in pairs]

    def records(self, rows: Rows) -> list[Any]:
        columns = zip(self._codecs, zip(*rows, strict=True), strict=False)
        return (
            list(map(self._record, *(map(codec.read, c) for codec, c in columns))) if rows else []
        )


TABLES = {kind: Table(record) for kind, record in RECORD_KINDS.items()}
