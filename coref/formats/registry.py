"""The formats. Each is one module, or package, and one row of `FORMATS`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO

from coref.document import Document
from coref.errors import InputError
from coref.formats import (
    brat,
    conll2012,
    corefud,
    jsonlines,
    mmax2,
    native,
    plain,
    spreadsheet,
    webanno,
    webpage,
    wordfile,
)
from coref.formats.conversion.capabilities import EVERYTHING, Holds
from coref.formats.io.output import File
from coref.formats.io.source import Source
from coref.formats.notes import Notes
from coref.translation import gettext, gettext_noop

Reader = Callable[[Source, Notes], list[Document]]
# Writers take one document at a time, so that a corpus never has to be in memory.
Writer = Callable[[Iterable[Document], IO[bytes], Notes], None]
FilesWriter = Callable[[Iterable[tuple[str, Document]], Notes], Iterator[File]]


@dataclass(frozen=True)
class Format:
    """A file format.

    `writer` puts all the documents in one file. `files_writer` gives each, with the stem for its
    name, files of its own. `companions` are the endings of files that go with the main one.
    """

    name: str
    title: str
    extensions: tuple[str, ...]
    reader: Reader | None = None
    writer: Writer | None = None
    files_writer: FilesWriter | None = None
    holds: Holds = EVERYTHING
    companions: tuple[str, ...] = ()
    media_type: str = "text/plain; charset=utf-8"

    @property
    def is_raw(self) -> bool:
        """Says whether its files are only text, with no tokens or mentions."""
        return not (self.writer or self.files_writer)


_ROWS = (
    Format(
        "corefud",
        "CorefUD CoNLL-U",
        (".conllu",),
        corefud.read,
        corefud.write,
        holds=corefud.HOLDS,
    ),
    Format(
        "conll2012",
        "CoNLL-2012",
        (".conll", ".key", ".response", ".gold_conll", ".v4_gold_conll", ".v4_auto_conll"),
        conll2012.read,
        conll2012.write,
        holds=conll2012.HOLDS,
    ),
    Format(
        "jsonlines",
        "jsonlines",
        (".jsonl", ".jsonlines"),
        jsonlines.read,
        jsonlines.write,
        holds=jsonlines.HOLDS,
    ),
    Format(
        "brat",
        "brat",
        (".ann",),
        brat.read,
        files_writer=brat.write,
        holds=brat.HOLDS,
        companions=(".conf",),
    ),
    Format(
        "webanno",
        "WebAnno TSV 3",
        (".tsv",),
        webanno.read,
        files_writer=webanno.write,
        holds=webanno.HOLDS,
    ),
    Format(
        "mmax2",
        "MMAX2",
        (".mmax",),
        mmax2.read,
        files_writer=mmax2.write,
        holds=mmax2.HOLDS,
        companions=(".xml", ".dtd", ".xsl"),
    ),
    Format(
        "json",
        "Paatra JSON",
        (".json",),
        native.read,
        native.write,
        media_type="application/json; charset=utf-8",
    ),
    Format(
        "xlsx",
        gettext_noop("Spreadsheet"),
        (".xlsx",),
        writer=spreadsheet.write,
        holds=spreadsheet.HOLDS,
        media_type="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
    Format(
        "html",
        gettext_noop("Web page"),
        (".html",),
        writer=webpage.write,
        holds=webpage.HOLDS,
        media_type="text/html; charset=utf-8",
    ),
    Format("text", gettext_noop("Plain text"), (".txt", ".md"), plain.read),
    Format("docx", "Word", (".docx",), wordfile.read),
)
FORMATS = {entry.name: entry for entry in _ROWS}
READABLE = [entry for entry in _ROWS if entry.reader]
WRITABLE = [entry for entry in _ROWS if not entry.is_raw]
EXTENSIONS = {extension: entry for entry in _ROWS for extension in entry.extensions}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(
            gettext(
                "There is no format “%(name)s”. Choose from %(formats)s.",
                name=name,
                formats=", ".join(FORMATS),
            )
        )
    return FORMATS[name]


def writable(name: str) -> Format:
    found = FORMATS.get(name)
    if found not in WRITABLE:
        formats = ", ".join(entry.name for entry in WRITABLE)
        if found:
            raise InputError(
                gettext(
                    "Paatra reads %(format)s but does not write it. Choose from %(formats)s.",
                    format=gettext(found.title),
                    formats=formats,
                )
            )
        raise InputError(
            gettext(
                "There is no format “%(name)s”. Choose from %(formats)s.",
                name=name,
                formats=formats,
            )
        )
    return FORMATS[name]


def format_of(filename: str) -> Format:
    if extension_of(filename) == ".xml":
        raise InputError(
            gettext("Paatra reads XML only as part of MMAX2. Give the .mmax file or its folder.")
        )
    if extension_of(filename) not in EXTENSIONS:
        endings = ", ".join(entry.extensions[0] for entry in _ROWS)
        raise InputError(
            gettext(
                "The ending of “%(filename)s” names no format that Paatra knows (%(endings)s).",
                filename=filename,
                endings=endings,
            )
        )
    return EXTENSIONS[extension_of(filename)]


def extension_of(filename: str) -> str:
    return PurePath(filename).suffix.lower()
