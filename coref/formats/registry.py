"""The formats. Each is one module, or package, and one row of `FORMATS`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO

from coref.document import Document
from coref.errors import InputError
from coref.formats import (
    bracketed,
    brat,
    conll2012,
    corefud,
    doccano,
    jsonlines,
    labelstudio,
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
from coref.formats.prose import Prose, article, epub, markdown, pdf, tables
from coref.translation import gettext, gettext_noop

Reader = Callable[[Source, Notes], list[Document] | Prose]
# Writers take one document at a time, so that a corpus never has to be in memory.
Writer = Callable[[Iterable[Document], IO[bytes], Notes], None]
FilesWriter = Callable[[Iterable[tuple[str, Document]], Notes], Iterator[File]]


@dataclass(frozen=True)
class Format:
    """A file format.

    `writer` puts all the documents in one file. `files_writer` gives each, with the stem for its
    name, files of its own. `companions` are the endings of files that go with the main one.
    What is read from a format that `is_raw` is only text, with no tokens or mentions.
    A format that shares its endings with another `recognises` its files by their text.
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
    is_raw: bool = False
    recognises: Callable[[str], bool] | None = None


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
        tables.read_excel,
        spreadsheet.write,
        holds=spreadsheet.HOLDS,
        media_type="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        is_raw=True,
    ),
    Format(
        "html",
        gettext_noop("Web page"),
        (".html", ".htm", ".xhtml"),
        article.read,
        webpage.write,
        holds=webpage.HOLDS,
        media_type="text/html; charset=utf-8",
        is_raw=True,
    ),
    Format("text", gettext_noop("Plain text"), (".txt",), plain.read, is_raw=True),
    Format("docx", "Word", (".docx",), wordfile.read, is_raw=True),
    Format("pdf", "PDF", (".pdf",), pdf.read, is_raw=True),
    Format("epub", "EPUB", (".epub",), epub.read, is_raw=True),
    Format("markdown", "Markdown", (".md", ".markdown"), markdown.read, is_raw=True),
    Format("csv", "CSV", (".csv",), tables.read_csv, is_raw=True),
    Format(
        "doccano",
        "doccano",
        (".jsonl", ".json", ".jsonlines"),
        doccano.read,
        recognises=doccano.recognises,
    ),
    Format(
        "labelstudio",
        "Label Studio",
        (".json", ".jsonl"),
        labelstudio.read,
        recognises=labelstudio.recognises,
    ),
    Format(
        "bracketed",
        gettext_noop("Text with bracketed mentions"),
        (".txt",),
        bracketed.read,
        recognises=bracketed.recognises,
    ),
)
FORMATS = {entry.name: entry for entry in _ROWS}
READABLE = [entry for entry in _ROWS if entry.reader]
WRITABLE = [entry for entry in _ROWS if entry.writer or entry.files_writer]
EXTENSIONS = {end: entry for entry in _ROWS if not entry.recognises for end in entry.extensions}

# What to do with a file that people bring, and that Paatra does not read.
_ADVICE = {
    ".doc .docm .dot .dotx .odt .pages .rtf .wps": gettext_noop(
        "Paatra does not read %(ending)s files. Open it in your word processor and save it as "
        ".docx."
    ),
    ".numbers .ods .xls .xlsb .xlsm": gettext_noop(
        "Paatra does not read %(ending)s files. Open it in your spreadsheet program and save it "
        "as .xlsx."
    ),
    ".mht .mhtml .webarchive": gettext_noop(
        "Paatra does not read %(ending)s files. Open it in a browser and save it as HTML only."
    ),
    ".azw .azw3 .fb2 .mobi": gettext_noop(
        "Paatra does not read %(ending)s files. Convert the book to .epub."
    ),
    ".djvu .gif .heic .jpeg .jpg .png .tif .tiff .webp": gettext_noop(
        "A %(ending)s file is a picture. Read it with an OCR program, and add the text that it "
        "gives."
    ),
    ".7z .bz2 .gz .rar .tar .tgz .xz": gettext_noop(
        "Paatra does not unpack %(ending)s files. Unpack it, and add the folder or a .zip of it."
    ),
    ".gdoc .gsheet": gettext_noop(
        "A %(ending)s file is only a link. Open it, and download it as .docx or .xlsx."
    ),
    ".xml": gettext_noop(
        "Paatra reads XML only as part of MMAX2. Give the .mmax file or its folder."
    ),
}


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
    """Returns the format in which to read a file, or refuses and says what to do."""
    ending = extension_of(filename)
    if ending in EXTENSIONS:
        return EXTENSIONS[ending]
    raise InputError(
        advice_for(filename)
        or gettext(
            "The ending of “%(filename)s” names no format that Paatra reads. "
            "Save it as one of these: %(endings)s.",
            filename=filename,
            endings=", ".join(dict.fromkeys(entry.extensions[0] for entry in READABLE)),
        )
    )


def recognised(found: Format, source: Source) -> Format:
    """Returns the format that a file's text shows, among those with the ending of `found`."""
    sharing = [row for row in _ROWS if row.recognises and found.extensions[0] in row.extensions]
    if found.recognises or not sharing:
        return found
    content = source.text()
    return next((row for row in sharing if row.recognises and row.recognises(content)), found)


def advice_for(filename: str) -> str:
    """Says what to do with a file of a kind that Paatra knows and does not read."""
    ending = extension_of(filename)
    advice = next((text for listed, text in _ADVICE.items() if ending in listed.split()), "")
    return advice and gettext(advice, ending=ending)


def extension_of(filename: str) -> str:
    return PurePath(filename).suffix.lower()
