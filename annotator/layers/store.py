"""Reads a layer's rows as an Annotation, and writes a Delta to them.

Every save comes through here, so this is plain SQL, of a kind that both databases take. Building
these queries with the ORM took several times as long as running them.
"""

import json
from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from annotator.errors import ConflictError
from annotator.layers.models import Layer, Operation
from annotator.layers.tables import TABLES, Rows, spans_text
from coref.annotation import ATTACHMENT_KINDS, Annotation
from coref.editing import Delta, Scope
from coref.errors import InputError

_LONGEST_ID = 200
_MOST_SPANS = 100

_MENTIONS, _ENTITIES = TABLES["mentions"], TABLES["entities"]
# A mention's row points at its entity's row, where its record has that entity's key.
_ENTITY_ID = "(SELECT id FROM layers_entity WHERE layer_id = %s AND key = %s)"
_JOINED = "layers_entity e JOIN layers_mention m ON m.entity_id = e.id"
_MENTION_COLUMNS = ", ".join("e.key" if c == "entity_id" else f"m.{c}" for c in _MENTIONS.columns)
_SELECT = {kind: table.select for kind, table in TABLES.items()} | {
    "mentions": f"SELECT {_MENTION_COLUMNS} FROM {_JOINED} WHERE e.layer_id = %s"
}


def refresh(layer: Layer, *, lock: bool = False) -> None:
    """Reads again what can change in the layer's own row. SQLite's transaction is its lock."""
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    rows = _select(
        f"SELECT version, state, revision_id FROM layers_layer WHERE id = %s{locking}", layer
    )
    if not rows:
        raise ConflictError(_("This layer has been discarded."))
    [(layer.version, layer.state, layer.revision_id)] = rows


def has_operation(layer: Layer, key: str) -> bool:
    return bool(
        _select("SELECT 1 FROM layers_operation WHERE layer_id = %s AND key = %s", layer, key)
    )


def end_redoing(layer: Layer) -> None:
    _for_each(
        "UPDATE layers_operation SET standing = %s WHERE layer_id = %s AND standing = %s",
        [(Operation.Standing.FINAL.value, layer.pk, Operation.Standing.REDOABLE.value)],
    )


def load(layer: Layer) -> Annotation:
    """Gives the whole annotation. Use `selectors.current` outside a transaction."""
    return _annotation({kind: _select(sql, layer) for kind, sql in _SELECT.items()})


def load_part(layer: Layer, scope: Scope) -> Annotation:
    """Gives as much as `coref.editing.apply` needs for a command with this scope."""
    # No query has an OR, with which the database would read every row of the layer.
    spans = list(map(spans_text, scope.spans))
    homes = f"SELECT e.key FROM {_JOINED} WHERE m.layer_id = %s"
    named = _among(homes, layer, "m.key", scope.mentions) + _among(homes, layer, "m.spans", spans)
    keys = {*scope.entities, *(key for (key,) in named)}
    plurals = "SELECT key, members FROM layers_entity WHERE layer_id = %s AND members <> '[]'"
    keys |= {key for key, listed in _select(plurals, layer) if keys & set(json.loads(listed))}
    rows = {
        "mentions": _among(_SELECT["mentions"], layer, "e.key", keys),
        "entities": _among(_SELECT["entities"], layer, "key", keys),
    }
    own = [key for key, *_ in rows["mentions"]]
    for kind, cls in ATTACHMENT_KINDS.items():
        wanted: dict[str, Collection[str]] = {"spans": spans, "key": scope.speeches}
        wanted |= dict.fromkeys(cls.mention_fields, own) | dict.fromkeys(cls.entity_fields, keys)
        rows[kind] = [
            row
            for column in wanted.keys() & TABLES[kind].columns
            for row in _among(_SELECT[kind], layer, column, wanted[column])
        ]
    return _annotation(rows)


def write(layer: Layer, delta: Delta) -> None:
    """Takes the layer to its next version."""
    before, after = delta.before, delta.after
    _require_indexable(after)
    layer.version += 1
    _for_each("UPDATE layers_layer SET version = %s WHERE id = %s", [(layer.version, layer.pk)])
    updates = ", ".join(f"{column} = excluded.{column}" for column in _ENTITIES.columns[1:])
    _for_each(
        f"{_ENTITIES.insert()} ON CONFLICT (layer_id, key) DO UPDATE SET {updates}",
        [(layer.pk, *_ENTITIES.row(entity)) for entity in after.entities],
    )
    _for_each(_MENTIONS.delete("key"), [(layer.pk, key) for key in before.mention])
    at = _MENTIONS.columns.index("entity_id")
    _for_each(
        _MENTIONS.insert(entity_id=_ENTITY_ID),
        [(layer.pk, *row[:at], layer.pk, *row[at:]) for row in map(_MENTIONS.row, after.mentions)],
    )
    emptied = before.entity.keys() - after.entity.keys()
    _for_each(_ENTITIES.delete("key"), [(layer.pk, key) for key in emptied])
    for kind in ATTACHMENT_KINDS:
        table = TABLES[kind]
        for sql, side in ((table.delete(*table.columns), before), (table.insert(), after)):
            _for_each(sql, [(layer.pk, *table.row(record)) for record in getattr(side, kind)])


def _require_indexable(annotation: Annotation) -> None:
    """Refuses a record that is too large for an index.

    PostgreSQL indexes 2,700 bytes a row. SQLite keeps to that too, so that its data can move.
    """
    for records in annotation.records.values():
        for record in map(vars, records):
            if len(key := record.get("id") or record.get("check", "")) > _LONGEST_ID:
                raise InputError(
                    _("The id “%(id)s…” is too long. The most characters allowed: %(limit)s.")
                    % {"id": key[:20], "limit": _LONGEST_ID}
                )
            if (parts := len(record.get("spans", ()))) > _MOST_SPANS:
                raise InputError(
                    _("A mention has too many parts: %(parts)s. The most allowed: %(limit)s.")
                    % {"parts": parts, "limit": _MOST_SPANS}
                )


def _select(sql: str, layer: Layer, *values: str) -> Rows:
    with connection.cursor() as cursor:
        cursor.execute(sql, (layer.pk, *values))
        rows: Rows = cursor.fetchall()
        return rows


def _among(sql: str, layer: Layer, column: str, values: Collection[str]) -> Rows:
    places = ", ".join(["%s"] * len(values))
    return _select(f"{sql} AND {column} IN ({places})", layer, *values) if values else []


def _for_each(sql: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)


def _annotation(rows: dict[str, Rows]) -> Annotation:
    return Annotation.of(**{kind: TABLES[kind].records(own) for kind, own in rows.items()})
