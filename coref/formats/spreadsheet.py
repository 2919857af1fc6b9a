"""An Excel workbook with a row for each mention, and a sheet with one for each speech.

Every text is a string cell, never a formula.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice
from typing import IO, Any

from coref.annotation.speech import sentences_of
from coref.document import Document
from coref.formats.conversion.capabilities import EVERYTHING, Holds
from coref.formats.notes import Notes
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.text import Span, wording
from coref.translation import gettext

HOLDS = EVERYTHING & ~(Holds.DECISIONS | Holds.TREEBANK)

_WIDTHS = {
    "Document": 20,
    "Sentence": 11,
    "Before": 36,
    "Mention": 28,
    "After": 36,
    "Entity": 9,
    "Canonical mention": 28,
    "Type": 15,
    "Kind": 10,
    "Members": 11,
    "Start": 9,
    "End": 9,
    "Head": 14,
    "Fields": 24,
    "About the document": 40,
}
# These follow, and are hidden on a sheet where they are empty.
_DETAILS = {
    "Entity name": 24,
    "Character": 24,
    "Entity attributes": 24,
    "Mention attributes": 24,
    "Note": 36,
    "Unsure": 10,
}
_SPEECH = {
    "Document": 20,
    "Sentence": 11,
    "Speech": 60,
    "Speaker": 24,
    "Speaker’s entity": 17,
    "Addressee": 24,
    "Addressee’s entity": 19,
    "Start": 9,
    "End": 9,
}
_CONTEXT = 6
_ROWS, _LONGEST_CELL = 1_048_575, 32_767  # Excel's limits

_Row = tuple[str | int, ...]


def write(documents: Iterable[Document], stream: IO[bytes], notes: Notes) -> None:
    from xlsxwriter import Workbook  # slow to import

    speeches: list[_Row] = []

    def mentions() -> Iterator[_Row]:
        for document in documents:
            yield from _rows(document, notes)
            speeches.extend(_speech_rows(document))

    with Workbook(stream, {"constant_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # for the same bytes each time
        _add_sheets(workbook, "Mentions", _WIDTHS | _DETAILS, mentions(), notes)
        if speeches:
            _add_sheets(workbook, "Speech", _SPEECH, iter(speeches), notes)


def _add_sheets(
    workbook: Any, name: str, widths: dict[str, int], rows: Iterator[_Row], notes: Notes
) -> None:
    _fill(workbook, name, widths, islice(rows, _ROWS), notes)
    for number, first in enumerate(rows, start=2):
        _fill(workbook, f"{name} {number}", widths, chain([first], islice(rows, _ROWS - 1)), notes)


def _fill(
    workbook: Any, name: str, widths: dict[str, int], rows: Iterable[_Row], notes: Notes
) -> None:
    sheet = workbook.add_worksheet(name)
    # As text, a cell stays what it is even when someone edits it.
    text, bold = workbook.add_format({"num_format": "@"}), workbook.add_format({"bold": True})
    for column, title in enumerate(widths):
        sheet.write_string(0, column, title, bold)
    sheet.freeze_panes(1, 0)
    last, used = 0, set()
    for last, row in enumerate(rows, start=1):
        for column, value in enumerate(row):
            if isinstance(value, int):
                sheet.write_number(last, column, value)
                continue
            if value:
                used.add(column)
            if len(value) > _LONGEST_CELL:
                notes.add(
                    gettext(
                        "A cell was cut at Excel's %(longest_cell)s characters",
                        longest_cell=f"{_LONGEST_CELL:,}",
                    ),
                    gettext("row %(row)s", row=last + 1),
                )
            if value.startswith("<r>"):  # which xlsxwriter would take for its own XML
                rest = value[2 : _LONGEST_CELL // 8]
                sheet.write_rich_string(last, column, value[0], value[1], rest, text)
            elif value:
                sheet.write_string(last, column, value[:_LONGEST_CELL], text)
    for column, (title, width) in enumerate(widths.items()):
        hidden = title in _DETAILS and column not in used
        sheet.set_column(column, column, width, options={"hidden": hidden})
    sheet.autofilter(0, 0, last, len(widths) - 1)


def _rows(document: Document, notes: Notes) -> Iterator[_Row]:
    text, content, annotation = document.text, document.text.content, document.annotation
    numbers = {entity.id: number for number, entity in enumerate(annotation.entities, start=1)}
    language, about = language_for(document.language), _listed(document.metadata)
    if not annotation.mentions:
        notes.add(gettext("A document has no row, as it has no mentions"), document.name)
    for mention in annotation.mentions:
        entity = annotation.entity[mention.entity]
        start, end = mention.spans[0].start, mention.spans[-1].end
        tokens = text.tokens_in(Span(start, end))
        before = text.tokens[max(0, tokens.start - _CONTEXT)].start
        after = text.tokens[min(len(text.tokens), tokens.stop + _CONTEXT) - 1].end
        yield (
            document.name,
            text.sentence_of[tokens.start if tokens else max(0, tokens.start - 1)] + 1,
            " ".join(content[before:start].split()),
            wording(content, mention.spans),
            " ".join(content[end:after].split()),
            numbers[entity.id],
            wording(content, annotation.mention[entity.canonical].spans),
            entity.type or "",
            kind_of(mention, content, language).value,
            ", ".join(str(numbers[member]) for member in entity.members),
            start,
            end,
            wording(content, [mention.head]) if mention.head else "",
            _listed(mention.fields),
            about,
            entity.name or "",
            entity.character or "",
            _listed(entity.attributes),
            _listed(mention.attributes),
            mention.note,
            "yes" * mention.unsure,
        )


def _speech_rows(document: Document) -> Iterator[_Row]:
    text, annotation = document.text, document.annotation
    numbers = {entity.id: number for number, entity in enumerate(annotation.entities, start=1)}

    def role(key: str | None) -> _Row:
        return (annotation.name_of(key, text.content), numbers[key]) if key else ("", "")

    for speech in annotation.speeches:
        yield (
            document.name,
            next(sentences_of(speech, text), 0) + 1,
            wording(text.content, speech.spans),
            *role(speech.speaker),
            *role(speech.addressee),
            speech.spans[0].start,
            speech.spans[-1].end,
        )


def _listed(values: dict[str, str]) -> str:
    return "; ".join(f"{name}: {value}" for name, value in values.items())
