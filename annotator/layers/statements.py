"""Writes the SQL that takes any number of values or rows as one parameter, on either database.

So a statement's text does not grow with its work, and none is run once for each row.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import connection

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
    if _on_sqlite():
        return Statement(f"{column} IN (SELECT value FROM json_each(%s))", [_json(list(values))])
    return Statement(f"{column} = ANY(%s::text[])", [list(values)])


def listed(rows: Iterable[Sequence[str | bool]]) -> Statement:
    """Gives a table of the rows, to select `cells` from."""
    table = "json_each(%s) AS given" if _on_sqlite() else "jsonb_array_elements(%s::jsonb) AS given"
    return Statement(table, [_json(list(rows))])


def cells(types: Sequence[str]) -> list[str]:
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


def _on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
