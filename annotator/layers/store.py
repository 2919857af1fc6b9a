"""Reads a layer's rows as an Annotation, and writes a Delta to them.

Every save comes through here, so this is plain SQL, of a kind that both databases take. Building
these queries with the ORM took several times as long as running them.
"""

import json
from collections.abc import Collection, Iterator, Mapping

from django.db import connection
from django.utils.translation import gettext as _

from annotator.errors import ConflictError
from annotator.layers.models import Layer, Operation
from annotator.layers.tables import TABLES, Rows, spans_text
from annotator.statements import Statement, among, entity_id
from coref.annotation import ATTACHMENT_KINDS, Annotation
from coref.editing import Delta, Scope
from coref.errors import InputError

_LONGEST_ID = 200
_MOST_SPANS = 100

_MENTIONS, _ENTITIES = TABLES["mentions"], TABLES["entities"]
# A mention's row points at its entity's row, where its record has that entity's key.
_JOINED = "layers_entity e JOIN layers_mention m ON m.entity_id = e.id"
_MENTION_COLUMNS = ", ".join("e.key" if c == "entity_id" else f"m.{c}" for c in _MENTIONS.columns)
_SELECT = {kind: table.select for kind, table in TABLES.items()} | {
    "mentions": f"SELECT {_MENTION_COLUMNS} FROM {_JOINED} WHERE e.layer_id = %s"
}


def refresh(layer: Layer, *, lock: bool = False, key: str = "") -> bool:
    """Reads again what can change in the layer's own row, and says if an operation has this key.

    SQLite's transaction is its lock.
    """
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    used = "EXISTS (SELECT 1 FROM layers_operation WHERE layer_id = %s AND key = %s)"
    sql = f"SELECT version, state, revision_id, {used} FROM layers_layer WHERE id = %s{locking}"
    rows = Statement(sql, [layer.pk, key, layer.pk]).rows()
    if not rows:
        raise ConflictError(_("This layer has been discarded."))
    [(layer.version, layer.state, layer.revision_id, is_used)] = rows
    return bool(is_used)


def end_redoing(layer: Layer) -> None:
    Statement(
        "UPDATE layers_operation SET standing = %s WHERE layer_id = %s AND standing = %s",
        [Operation.Standing.FINAL.value, layer.pk, Operation.Standing.REDOABLE.value],
    ).run()


def load(layer: Layer) -> Annotation:
    """Gives the whole annotation. Use `selectors.current` unless the version is checked later."""
    return _annotation({kind: Statement(sql, [layer.pk]).rows() for kind, sql in _SELECT.items()})


def load_part(layer: Layer, scope: Scope) -> Annotation:
    """Gives as much as `coref.editing.apply` needs for a command with this scope."""
    spans = list(map(spans_text, scope.spans))
    homes = f"SELECT e.key FROM {_JOINED} WHERE m.layer_id = %s"
    named = _matching(homes, layer, {"m.key": scope.mentions, "m.spans": spans})
    keys = {*scope.entities, *(key for (key,) in named)}
    plurals = Statement(f"{_SELECT['entities']} AND members <> '[]'", [layer.pk])
    entities = _matching(_SELECT["entities"], layer, {"key": keys}, plurals) if keys else []
    at = _ENTITIES.columns.index("members")
    by_key = {row[0]: row for row in entities if row[0] in keys or keys & set(json.loads(row[at]))}
    rows = {
        "mentions": _matching(_SELECT["mentions"], layer, {"e.key": by_key}),
        "entities": list(by_key.values()),
    }
    own = [key for key, *_ in rows["mentions"]]
    for kind, cls in ATTACHMENT_KINDS.items():
        wanted: dict[str, Collection[str]] = {"spans": spans, "key": scope.speeches}
        wanted |= dict.fromkeys(cls.mention_fields, own) | dict.fromkeys(cls.entity_fields, by_key)
        held = {column: one for column, one in wanted.items() if column in TABLES[kind].columns}
        rows[kind] = _matching(_SELECT[kind], layer, held)
    return _annotation(rows)


def held(layer: Layer, kind: str, keys: Collection[str]) -> set[str]:
    """Gives those of the keys that the layer's records of this kind have."""
    return {key for key, *_ in _matching(TABLES[kind].select, layer, {"key": keys})}


class Writing:
    """The few statements that make a delta's change. Building them needs no lock, and no layer."""

    def __init__(self, delta: Delta) -> None:
        _require_indexable(delta.after)
        self._statements = list(_statements(delta.before, delta.after))

    def run(self, layer: Layer) -> None:
        """Takes the layer to its next version."""
        layer.version += 1
        sql = "UPDATE layers_layer SET version = %s WHERE id = %s"
        Statement(sql, [layer.version, layer.pk]).run()
        for statement in self._statements:
            statement.run(layer.pk)


def _statements(before: Annotation, after: Annotation) -> Iterator[Statement]:
    if after.entities:
        yield _ENTITIES.insert(after.entities, _ENTITIES.columns[1:])
    # Spans are unique after every row, so a mention whose spans another takes is deleted first.
    taker = {mention.spans: mention.id for mention in after.mentions}
    kept = [
        one
        for one in before.mentions
        if one.id in after.mention and taker.get(one.spans, one.id) == one.id
    ]
    if gone := before.mention.keys() - {one.id for one in kept}:
        yield _MENTIONS.delete(gone)
    if after.mentions:
        updated = _MENTIONS.differing(kept, [after.mention[one.id] for one in kept])
        home = entity_id(_MENTIONS.cell("entity_id"), after.chains)
        yield _MENTIONS.insert(after.mentions, updated, entity_id=home)
    if emptied := before.entity.keys() - after.entity.keys():
        yield _ENTITIES.delete(emptied)
    for kind in ATTACHMENT_KINDS:
        if records := getattr(before, kind):
            yield TABLES[kind].delete_equal(records)
        if records := getattr(after, kind):
            yield TABLES[kind].insert(records)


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


def _matching(
    select: str, layer: Layer, wanted: Mapping[str, Collection[str]], *more: Statement
) -> Rows:
    """Gives the rows in which any of the columns has a wanted value. A row may come twice."""
    # With OR in place of UNION, the database would read every row of the layer.
    conditions = [among(column, values) for column, values in wanted.items() if values]
    parts = [Statement(f"{select} AND {sql}", [layer.pk, *own]) for sql, own in conditions]
    parts += more
    values = [value for part in parts for value in part.values]
    return Statement(" UNION ALL ".join(part.sql for part in parts), values).rows() if parts else []


def _annotation(rows: dict[str, Rows]) -> Annotation:
    return Annotation.of(**{kind: TABLES[kind].records(own) for kind, own in rows.items()})
