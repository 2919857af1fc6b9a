"""Writes documents as one file, which is a zip where a format needs several."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import chain, islice
from typing import IO

from coref.document import Document
from coref.formats.conversion.capabilities import fit
from coref.formats.io import zips
from coref.formats.io.output import File, UniqueNames, file_stem
from coref.formats.notes import Notes
from coref.formats.registry import Format, writable


@dataclass(frozen=True)
class ExportSummary:
    """The kind of file that was written, and notes on what it could not hold."""

    extension: str
    media_type: str
    notes: list[str]


@dataclass(frozen=True)
class ExportResult(ExportSummary):
    data: bytes


def write(documents: Iterable[Document], target: Format) -> ExportResult:
    """Writes the documents in memory. The same documents always give the same bytes."""
    stream = BytesIO()
    written = write_to(stream, documents, target)
    return ExportResult(written.extension, written.media_type, written.notes, stream.getvalue())


def write_to(
    stream: IO[bytes], documents: Iterable[Document], target: Format, notes: Notes | None = None
) -> ExportSummary:
    """Holds only one document in memory at a time. Several files can share their `notes`."""
    writable(target.name)
    notes = notes or Notes()
    if target.writer:
        target.writer((fit(d, target.holds, notes) for d in documents), stream, notes)
        return ExportSummary(target.extensions[0], target.media_type, notes.lines())
    files = ((file.path, file.content.encode()) for file in files_of(documents, target, notes))
    first = list(islice(files, 2))
    if len(first) == 1 and first[0][0].endswith(target.extensions[0]):
        stream.write(first[0][1])
        return ExportSummary(target.extensions[0], target.media_type, notes.lines())
    zips.pack(chain(first, files), stream)
    return ExportSummary(".zip", "application/zip", notes.lines())


def files_of(
    documents: Iterable[Document], target: Format, notes: Notes, stem: str | None = None
) -> Iterator[File]:
    """Yields each document's own files, which are named after it or after `stem`."""
    assert target.files_writer
    unique = UniqueNames()
    named = (
        (unique(stem or file_stem(d.name, as_title=True)), fit(d, target.holds, notes))
        for d in documents
    )
    return target.files_writer(named, notes)
