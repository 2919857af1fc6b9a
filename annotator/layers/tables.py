"""Maps each kind of record to its table, which is the model of the same name."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from django.db import connection

from annotator.corpus import stored
from annotator.layers import models
from annotator.statements import LAYER, Statement, among, cells, listed
from coref.annotation import RECORD_KINDS, Spans
from coref.text import Span

Rows = list[tuple[Any, ...]]

_COLUMN_NAMES = {"id": "key", "check": "check_name"}


def spans_text(spans: Iterable[Span]) -> str:
    return ",".join([f"{start}-{end}" for start, end in spans])


def _spans(text: str) -> Spans:
    if "," in text:
        return tuple(span for one in text.split(",") for span in _spans(one))
    start, end = text.split("-")
    return (Span(int(start), int(end)),)


class _Codec(NamedTuple):
    write: Callable[[Any], str | bool]
    read: Callable[[Any], Any]


def _codec(hint: Any, column_type: str) -> _Codec:
    """Chooses how a field is stored. In a text column, None is the empty string."""
    if column_type == "JSONField":
        empty = get_origin(hint) or hint  # most are empty, and need no parsing
        nothing = json.dumps(empty())
        return _Codec(
            lambda value: json.dumps(stored.dump(hint, value)) if value else nothing,
            lambda text: empty() if text in ("[]", "{}") else stored.load(hint, json.loads(text)),
        )
    if hint is bool:
        return _Codec(bool, bool)
    if hint == Spans:
        return _Codec(spans_text, _spans)
    if hint == Span | None:
        return _Codec(
            lambda span: spans_text([span]) if span else "",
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
        self._types = [column.db_type(connection) for column in columns]
        self.select = f"SELECT {', '.join(self.columns)} FROM {self._name} WHERE layer_id = %s"

    def cell(self, column: str) -> str:
        """Gives the column of the records that `insert` is given, as text."""
        return cells(["text"] * len(self.columns))[self.columns.index(column)]

    def insert(
        self, records: Sequence[Any], updated: Sequence[str] = (), **lookups: Statement
    ) -> Statement:
        """Adds the records. Where one's key is there already, it sets the `updated` columns.

        A column among the `lookups` gets that expression in place of the record's value.
        """
        given, own = listed(self._rows(records)), cells(self._types)
        parts = [
            lookups.get(c) or Statement(one, ()) for c, one in zip(self.columns, own, strict=True)
        ]
        sql = (
            f"INSERT INTO {self._name} (layer_id, {', '.join(self.columns)})"
            f" SELECT %s, {', '.join(part.sql for part in parts)} FROM {given.sql} WHERE true"
        )
        if updated:
            sets = ", ".join(f"{column} = excluded.{column}" for column in updated)
            sql += f" ON CONFLICT (layer_id, key) DO UPDATE SET {sets}"
        return Statement(sql, [LAYER, *(v for part in parts for v in part.values), *given.values])

    def delete(self, keys: Iterable[str]) -> Statement:
        return self._delete(among("key", keys))

    def delete_equal(self, records: Sequence[Any]) -> Statement:
        """Deletes records whose value is their identity."""
        rows = list(self._rows(records))
        near, given = among(self.columns[0], {str(row[0]) for row in rows}), listed(rows)
        wanted = f"SELECT {', '.join(cells(self._types))} FROM {given.sql}"
        # Without IS TRUE it becomes a join, which may go through one side for each of the other.
        equal = f"(({', '.join(self.columns)}) IN ({wanted})) IS TRUE"
        return self._delete(Statement(f"{near.sql} AND {equal}", [*near.values, *given.values]))

    def _delete(self, condition: Statement) -> Statement:
        sql = f"DELETE FROM {self._name} WHERE layer_id = %s AND {condition.sql}"
        return Statement(sql, [LAYER, *condition.values])

    def differing(self, old: Sequence[Any], new: Sequence[Any]) -> list[str]:
        """Gives the columns in which any record differs from its counterpart."""
        return [
            column
            for column, field in zip(self.columns, map(attrgetter, self._fields), strict=True)
            if list(map(field, old)) != list(map(field, new))
        ]

    def _rows(self, records: Sequence[Any]) -> Iterator[tuple[str | bool, ...]]:
        pairs = zip(self._codecs, map(attrgetter, self._fields), strict=True)
        return zip(*(map(codec.write, map(field, records)) for codec, field in pairs), strict=True)

    def records(self, rows: Rows) -> list[Any]:
        columns = zip(self._codecs, zip(*rows, strict=True), strict=False)
        return (
            list(map(self._record, *(map(codec.read, c) for codec, c in columns))) if rows else []
        )


TABLES = {kind: Table(record) for kind, record in RECORD_KINDS.items()}
