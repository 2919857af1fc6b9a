"""doccano's JSONL: a text a line, with labelled spans and the relations between them.

With relations, `entities` have an `id`, a `label`, a `start_offset` and an `end_offset`, and
`relations` a `from_id`, a `to_id` and a `type`. Without, `label` lists `[start, end, label]`.
Offsets that were made in its editor count UTF-16 units, and imported ones are left as they came.
"""

from coref.document import Document
from coref.formats.conversion.records import first_record
from coref.formats.io.source import Source
from coref.formats.notes import Notes

__all__ = ["read", "recognises"]


def recognises(content: str) -> bool:
    record = first_record(content)
    has_text = "text" in record or isinstance(record.get("data"), str)
    return (has_text or "relations" in record) and record.keys().isdisjoint(
        ("sentences", "tokens", "clusters")
    )


def read(source: Source, notes: Notes) -> list[Document]:
    from coref.formats.doccano import reader  # whose pydantic is slow to import

    return reader.read(source, notes)
