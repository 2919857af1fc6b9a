"""Word's .docx: the paragraphs of the body and its tables, as they read with changes accepted."""

from io import BytesIO
from typing import Any

from coref.document import Document
from coref.errors import InputError
from coref.formats.io import zips
from coref.formats.io.source import Source
from coref.formats.notes import Notes
from coref.formats.plain import document_of
from coref.translation import gettext, gettext_noop

# python-docx's own lists omit tables, content controls and tracked insertions.
_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"
_RUNS = ".//w:r[not(ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom)]"
_NOTED = {
    ".//w:ins | .//w:del | .//w:moveFrom": gettext_noop("Tracked changes were read as accepted"),
    ".//w:footnoteReference | .//w:endnoteReference": gettext_noop(
        "Footnotes and endnotes were left out"
    ),
    ".//w:commentReference": gettext_noop("Comments were left out"),
    ".//w:txbxContent": gettext_noop("Text boxes were left out"),
    ".//w:headerReference | .//w:footerReference": gettext_noop(
        "Headers and footers were left out"
    ),
}


def read(source: Source, notes: Notes) -> list[Document]:
    body = _body(source)
    paragraphs = ("".join(run.text for run in p.xpath(_RUNS)) for p in body.xpath(_PARAGRAPHS))
    content = "\n\n".join(paragraph for paragraph in paragraphs if paragraph.strip())
    for path, what in _NOTED.items():
        if body.xpath(path):
            notes.add(gettext(what))
    return [document_of(content, source)]


def _body(source: Source) -> Any:
    import docx  # slow to import

    # python-docx would unpack without limits, so it gets a copy that was unpacked within them.
    parts = zips.unpack(source.data(), source.allowance)
    copy = BytesIO()
    zips.pack(((path, parts.read(path)) for path in parts.paths), copy)
    try:
        body = docx.Document(copy).element.body
    except (KeyError, ValueError, SyntaxError, AttributeError, TypeError, RecursionError):
        body = None
    if body is None:
        raise InputError(
            gettext("The file is not a Word document. Open it in Word and save it as .docx.")
        )
    return body
