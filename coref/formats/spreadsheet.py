"""An Excel workbook with a row for each mention. Every text is a string cell, never a formula."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice
from typing import IO, Any

from coref.document import Document
from coref.formats.conversion.capabilities import EVERYTHING, Holds
from coref.formats.notes import Notes
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.text import Span, wording
from coref.translation import gettext

HOLDS = EVERYTHING & ~(
    Holds.NAMES
    | Holds.CHARACTERS
    | Holds.ATTRIBUTES
    | Holds.NOTES
    | Holds.SPEECH
    | Holds.DECISIONS
    | Holds.TREEBANK
)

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
_CONTEXT = 6
_ROWS, _LONGEST_CELL = 1_048_575, 32_767  # Excel's limits

_Row = tuple[str | int, ...]


def write(documents: Iterable[Document], stream: IO[bytes], notes: Notes) -> None:
    from xlsxwriter import Workbook  # slow to import

    rows = (row for document in documents for row in _rows(document, notes))
    with Workbook(stream, {"constant_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # for the same bytes each time
        _fill(workbook, "Mentions", islice(rows, _ROWS), notes)
        for number, first in enumerate(rows, start=2):
            _fill(workbook, f"Mentions {number}", chain([first], islice(rows, _ROWS - 1)), notes)


def _fill(workbook: Any, name: str, rows: Iterable[_Row], notes: Notes) -> None:
    sheet = workbook.add_worksheet(name)
    # As text, a cell stays what it is even when someone edits it.
    text, bold = workbook.add_format({"num_format": "@"}), workbook.add_format({"bold": True})
    for column, (title, width) in enumerate(_WIDTHS.items()):
        sheet.set_column(column, column, width)
        sheet.write_string(0, column, title, bold)
    sheet.freeze_panes(1, 0)
    last = 0
    for last, row in enumerate(rows, start=1):
        for column, value in enumerate(row):
            if isinstance(value, int):
                sheet.write_number(last, column, value)
                continue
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
    sheet.autofilter(0, 0, last, len(_WIDTHS) - 1)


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
        )


def _listed(values: dict[str, str]) -> str:
    return "; ".join(f"{name}: {value}" for name, value in values.items())
