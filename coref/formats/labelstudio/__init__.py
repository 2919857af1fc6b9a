"""Label Studio's JSON: an array of tasks, each with its `data` and each person's `annotations`.

An annotation's `result` lists regions, which have a `value` with `start`, `end` and `text`, and
relations, which have a `from_id` and a `to_id`. Results with one `id` are about one region. The
project chooses which key of `data` holds the text, and the export does not say which it is.
"""

from coref.document import Document
from coref.formats.conversion.records import first_record
from coref.formats.io.source import Source
from coref.formats.notes import Notes

__all__ = ["read", "recognises"]


def recognises(content: str) -> bool:
    return isinstance(first_record(content).get("data"), dict)


def read(source: Source, notes: Notes) -> list[Document]:
    from coref.formats.labelstudio import reader  # whose pydantic is slow to import

    return reader.read(source, notes)
