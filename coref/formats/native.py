"""Paatra's own JSON, which holds everything that a Document does."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import IO

from coref.document import Document
from coref.errors import InputError, refuse_nul
from coref.formats import jsonlines
from coref.formats.io import limits
from coref.formats.io.source import Source
from coref.formats.notes import Notes
from coref.translation import gettext
from coref.versioned import Header

_HEADER = Header("paatra", 1)


@dataclass(frozen=True)
class _File(Header):
    documents: tuple[Document, ...]


def read(source: Source, notes: Notes) -> list[Document]:
    content = source.text()
    if 'clusters"' in content and '"paatra"' not in content:
        notes.add(gettext("The file is not Paatra’s JSON, and was read as jsonlines"))
        return jsonlines.read(source, notes)
    file = _HEADER.load(_File, content, gettext("Paatra's JSON"), strict=True, extra="forbid")
    refuse_nul(content)
    documents = []
    for document in file.documents:
        try:
            limits.check_length(len(document.text.content))
            limits.check_nesting(span for m in document.annotation.mentions for span in m.spans)
            document = document.checked()
        except InputError as error:
            raise InputError(
                gettext("Document “%(name)s”: %(error)s", name=document.name, error=error)
            ) from None
        documents.append(replace(document, language=document.language or source.language))
    return documents


def write(documents: Iterable[Document], stream: IO[bytes], notes: Notes) -> None:
    from pydantic import TypeAdapter  # slow to import

    adapter = TypeAdapter(Document)
    stream.write(TypeAdapter(Header).dump_json(_HEADER).removesuffix(b"}") + b',"documents":[')
    for index, document in enumerate(documents):
        stream.write(b",\n" if index else b"\n")
        stream.write(adapter.dump_json(document, exclude_defaults=True))
    stream.write(b"\n]}\n")
