"""Plain text."""

from coref.document import Document
from coref.errors import InputError
from coref.formats.io import limits
from coref.formats.io.source import Source
from coref.formats.notes import Notes
from coref.languages import language_for
from coref.languages.segmentation import segment
from coref.text import Text
from coref.translation import gettext


def read(source: Source, notes: Notes) -> list[Document]:
    return [document_of(source.text(), source)]


def document_of(content: str, source: Source) -> Document:
    if not any(map(str.isalnum, content)):
        raise InputError(gettext("The text has no words."))
    return Document(source.name, segmented(content, source.language), language=source.language)


def segmented(content: str, language: str | None) -> Text:
    limits.check_length(len(content))
    text = segment(content, language_for(language))
    if not text.sentences:
        raise InputError(gettext("The text has no words."))
    return text
