"""Reads a table of texts, from CSV or Excel: a document for each row of its text column."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple
from warnings import catch_warnings

import regex

from coref.document import Document
from coref.errors import InputError
from coref.formats.io import limits, zips
from coref.formats.io.output import UniqueNames
from coref.formats.io.source import Source
from coref.formats.notes import Notes, quoted
from coref.formats.plain import document_of
from coref.formats.prose import has_words, stated
from coref.text.normalization import normalize
from coref.translation import gettext

# The headings that a column may have, with the best first.
_HEADINGS = {
    "text": "text, पाठ, टेक्स्ट, পাঠ, পাঠ্য, লেখা, টেক্সট, content, body, story, कहानी, গল্প",
    "title": "title, शीर्षक, শিরোনাম, name, नाम, নাম, id",
    "source": "source, स्रोत, উৎস, url",
    "genre": "genre, विधा, ধরন",
    "licence": "licence, license, लाइसेंस, লাইসেন্স",
    "author": "author, लेखक, লেখক",
}
_NAMES = {key: [normalize(name) for name in names.split(", ")] for key, names in _HEADINGS.items()}
_TITLE_ROWS = 20
_SEPARATORS = ",;\t"
_OWN_EXPORT = ["Document", "Sentence", "Before", "Mention", "After"]
_ESCAPE = regex.compile("_x(00[01][0-9A-Fa-f])_")


class _Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class _Table(NamedTuple):
    """`columns` gives the place of the text, and of whatever else the header names."""

    header: _Row | None
    columns: dict[str, int]
    rows: list[_Row]


def read_csv(source: Source, notes: Notes) -> list[Document]:
    content = source.text()
    limits.check_book(len(content))
    if declared := regex.match(r'"?sep=(.)"?[\r\n]', content):
        separator, content = declared[1], content[declared.end() - 1 :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(content, each))
    rows = _filled(_csv_rows(content, separator, strict=True))
    table = _headed(rows) or _guessed(rows, notes)
    width = len((table.header or table.rows[0]).cells)
    for row in table.rows:
        if any(cell.strip() for cell in row.cells[width:]):
            raise InputError(
                gettext(
                    "Row %(row)s has more cells than the first. Put its text in double quotation "
                    "marks, or save the table from a spreadsheet.",
                    row=row.number,
                )
            )
    return _some(_documents(table, source, UniqueNames(), notes))


def read_excel(source: Source, notes: Notes) -> list[Document]:
    sheets = {name: rows for name, rows in _sheets(source).items() if rows}
    if any(rows[0].cells[: len(_OWN_EXPORT)] == _OWN_EXPORT for rows in sheets.values()):
        raise InputError(
            gettext(
                "This spreadsheet is Paatra’s list of mentions, which cannot be read back. "
                "Export the document as Paatra JSON, and add that."
            )
        )
    if not sheets:
        raise InputError(gettext("The file is empty."))
    tables = {name: table for name, rows in sheets.items() if (table := _headed(rows))}
    if not tables:
        name = max(sheets, key=lambda name: _sizes(sheets[name]).total())
        tables = {name: _guessed(sheets[name], notes)}
    for name in sheets:
        if name not in tables:
            notes.add(gettext("A sheet was left out, as no column is headed “text”"), quoted(name))
    limits.check_documents(sum(len(table.rows) for table in tables.values()))
    documents, unique = [], UniqueNames()
    for name, table in tables.items():
        named = replace(source, name=f"{source.name}, {name}") if len(tables) > 1 else source
        documents += _documents(table, named, unique, notes)
    return _some(documents)


def _some(documents: list[Document]) -> list[Document]:
    if not documents:
        raise InputError(gettext("The table has no text under its header. Put a text in each row."))
    return documents


def _csv_rows(content: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.BOOK_CHARACTERS))
    lines = StringIO(content.replace("\r\r\n", "\r\n"), newline="")
    reader, line = csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=True), 0
    try:
        for row in reader:
            yield row
            line = reader.line_num
    except csv.Error:
        problem = gettext(
            "a quotation mark is not closed, or is not doubled inside a text. "
            "Save the table again from a spreadsheet."
        )
        raise InputError.at_line(line + 1, problem) from None


def _fit(content: str, separator: str) -> tuple[bool, bool, int]:
    """Rates a separator: it should show a text column, and give rows of one width above 1."""
    rows = _filled(islice(_csv_rows(content, separator, strict=False), 2 * _TITLE_ROWS))
    widths = Counter(len(row.cells) for row in rows)
    width, count = widths.most_common(1)[0] if rows else (0, 0)
    return _headed(rows) is not None, width > 1, count


def _sheets(source: Source) -> dict[str, list[_Row]]:
    from openpyxl import load_workbook  # slow to import

    # openpyxl would unpack without limits, so it gets a copy that was unpacked within them.
    parts = zips.unpack(source.data(), source.allowance)
    wanted = {path: parts.read(path) for path in parts.paths if path.endswith((".xml", ".rels"))}
    limits.check_elements(sum(d.count(b"<") - d.count(b"</") for d in wanted.values()))
    zips.pack(wanted.items(), copy := BytesIO())
    try:
        with catch_warnings(action="ignore"):  # about styles and extensions
            book = load_workbook(copy, read_only=True, data_only=True, keep_links=False)
            return {sheet.title: _filled(_excel_rows(sheet)) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged part
        raise InputError(
            gettext("The file is not an Excel workbook. Open it in Excel and save it as .xlsx.")
        ) from None


def _excel_rows(sheet: Any) -> Iterator[list[str]]:
    def shown(value: object) -> str:
        text = "" if value is None else str(value)
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)).strip("\0"), text) if text else ""

    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    return ([shown(value) for value in row] for row in sheet.iter_rows(values_only=True))


def _filled(rows: Iterable[list[str]]) -> list[_Row]:
    filled, cells = [], 0
    for number, row in enumerate(rows, start=1):
        cells += len(row) or 1
        limits.check_elements(cells)
        if any(cell.strip() for cell in row):
            filled.append(_Row(number, row))
            limits.check_documents(len(filled) - _TITLE_ROWS)
    return filled


def _columns(row: _Row) -> dict[str, int]:
    cells = [normalize(cell[:40].strip()) for cell in row.cells]
    return {
        key: cells.index(found[0])
        for key, names in _NAMES.items()
        if (found := [name for name in names if name in cells])
    }


def _headed(rows: list[_Row]) -> _Table | None:
    """Finds the row that names a text column and the most others, as a title may be "कहानी"."""
    found = [
        _Table(row, columns, rows[at + 1 :])
        for at, row in enumerate(rows[:_TITLE_ROWS])
        if "text" in (columns := _columns(row)) and not any(map(_is_prose, row.cells))
    ]
    return max(found, key=lambda table: len(table.columns), default=None)


def _is_prose(cell: str) -> bool:
    return len(cell) > 100 or bool(regex.search(r"(?![?!.])[\p{STerm}৷]| .*[?!.]\s*$", cell))


def _sizes(rows: list[_Row]) -> Counter[int]:
    sizes = Counter[int]()
    for row in rows:
        sizes.update({at: len(cell) for at, cell in enumerate(row.cells) if " " in cell.strip()})
    return sizes


def _guessed(rows: list[_Row], notes: Notes) -> _Table:
    """Takes the column that has nearly all the prose, under a header if it starts with a label."""
    sizes = _sizes(rows[1:] or rows)
    column = max(sizes, key=sizes.__getitem__, default=0)
    if 4 * sizes[column] <= 3 * sizes.total():
        raise InputError(
            gettext(
                "It is not clear which column holds the texts. Write “text” at the top of that "
                "column. The first row has %(cells)s.",
                cells=quoted(", ".join(rows[0].cells) if rows else ""),
            )
        )
    rows = rows[next(at for at, row in enumerate(rows) if row.cell(column).strip()) :]
    top = rows[0].cell(column)
    notes.add(gettext("No column is headed “text”, so the fullest one was read"), quoted(top))
    if len(top.split()) <= 3 and not _is_prose(top):
        return _Table(rows[0], _columns(rows[0]) | {"text": column}, rows[1:])
    return _Table(None, {"text": column}, rows)


def _documents(table: _Table, source: Source, unique: UniqueNames, notes: Notes) -> list[Document]:
    limits.check_documents(len(table.rows))
    limits.check_book(sum(len(row.cell(table.columns["text"])) for row in table.rows))
    documents: list[Document] = []
    for row in table.rows:
        cells = {key: row.cell(column) for key, column in table.columns.items()}
        content, where = cells.pop("text"), gettext("row %(row)s", row=row.number)
        if "???" in content and not regex.search(r"[^\p{ASCII}\p{P}\s]", content):
            raise InputError(
                gettext(
                    "The letters of row %(row)s were lost when the table was saved. "
                    "In Excel, save the original as “CSV UTF-8” or as .xlsx.",
                    row=row.number,
                )
            )
        if not has_words(content):
            notes.add(gettext("A row was left out, as it has no text"), where)
            continue
        metadata = stated(cells.items())
        title = metadata.pop("title", "") or f"{source.name} {len(documents) + 1}"
        document = document_of(content, replace(source, name=unique(title)))
        documents.append(replace(document, metadata=metadata))
    for column in sorted({at for r in table.rows for at, c in enumerate(r.cells) if c.strip()}):
        if column not in table.columns.values():
            top = (table.header or table.rows[0]).cell(column)
            notes.add(gettext("A column was left out"), quoted(top or str(column + 1)))
    return documents
