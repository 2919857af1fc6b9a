"""Writes the SQL that takes any number of values or rows as one parameter, on either database.

So a statement's text does not grow with its work, and none is run once for each row.
"""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Field, JSONField, Model

# Among a statement's values, this stands for the id of the layer on which it is run.
LAYER = object()


class Statement(NamedTuple):
    sql: str
    values: Sequence[Any]

    def run(self, layer: int | None = None) -> None:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [layer if value is LAYER else value for value in self.values])

    def rows(self) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self.values)
            rows: list[tuple[Any, ...]] = cursor.fetchall()
            return rows


def among(column: str, values: Iterable[str]) -> Statement:
    """Gives the condition that a text column has one of the values."""
    if len(values := list(values)) == 1:  # as in most saves, and quicker to send and to plan
        return Statement(f"{column} = %s", values)
    if _on_sqlite():
        return Statement(f"{column} IN (SELECT value FROM json_each(%s))", [_json(values)])
    return Statement(f"{column} = ANY(%s::text[])", [values])


def listed(rows: Iterable[Sequence[object]]) -> Statement:
    """Gives a table of the rows, to select `cells` from."""
    table = "json_each(%s) AS given" if _on_sqlite() else "jsonb_array_elements(%s::jsonb) AS given"
    return Statement(table, [_json(list(rows))])


def cells(types: Sequence[str | None]) -> list[str]:
    """Gives the columns of a `listed` table, which have these types in the database."""
    if _on_sqlite():
        return [f"json_extract(given.value, '$[{at}]')" for at in range(len(types))]
    return [f"(given.value ->> {at})::{kind}" for at, kind in enumerate(types)]


def entity_id(key: str, keys: Iterable[str]) -> Statement:
    """Gives the id of the row of the entity whose key is the cell `key`, which is among `keys`."""
    own = "FROM layers_entity WHERE layer_id = %s"
    if _on_sqlite():
        return Statement(f"(SELECT id {own} AND key = {key})", [LAYER])
    # Knowing nothing of a new layer, PostgreSQL could read all its entities for each cell.
    wanted = among("key", keys)
    ids = f"(SELECT jsonb_object_agg(key, id) {own} AND {wanted.sql})"
    return Statement(f"({ids} ->> {key})::bigint", [LAYER, *wanted.values])


class Insertion:
    """Is `bulk_create` for many rows, with the slow part done before it is run. It sets no ids."""

    def __init__(self, model: type[Model], rows: Sequence[Model]) -> None:
        self._table, self._count = model._meta.db_table, len(rows)
        self._fields = [one for one in model._meta.concrete_fields if not one.primary_key]
        self._columns = {one.attname: [_cell(one, row) for row in rows] for one in self._fields}

    def run(self, *, ignore_conflicts: bool = False, **columns: int | list[int]) -> None:
        """`columns` have new ids that were not known before: one for all rows, or one for each."""
        if self._count:
            late = {n: v if isinstance(v, list) else [v] * self._count for n, v in columns.items()}
            given = listed(zip(*(self._columns | late).values(), strict=True))
            names = ", ".join(f'"{one.column}"' for one in self._fields)
            own = ", ".join(cells([one.db_type(connection) for one in self._fields]))
            ending = "ON CONFLICT DO NOTHING" if ignore_conflicts else ""
            sql = f"INSERT INTO {self._table} ({names}) SELECT {own} FROM {given.sql} WHERE true"
            Statement(f"{sql} {ending}", given.values).run()


def _cell(field: "Field[Any, Any]", row: Model) -> object:
    value = field.pre_save(row, add=True)
    if isinstance(field, JSONField) and value is not None:
        return json.dumps(field.get_prep_value(value))
    if isinstance(value, datetime):
        return str(field.get_db_prep_save(value, connection))
    return value


def _on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
