"""How much Paatra reads. Each limit is far above real use, and `docs/formats.md` lists them."""

from collections.abc import Iterable
from itertools import accumulate

from coref.errors import InputError
from coref.text import Span
from coref.translation import gettext

MIB = 1 << 20

UPLOAD_BYTES = 50 * MIB
FILE_BYTES = 100 * MIB
UNPACKED_BYTES = 250 * MIB
FILES = 20_000
NESTED_ZIPS = 2
NESTED_FOLDERS = 50
CHARACTERS = 5_000_000
NESTED_MENTIONS = 100
BOOK_CHARACTERS = 25_000_000
DOCUMENTS = 20_000
PAGES = 3_000
ELEMENTS = 2_000_000
MARKDOWN_MARKS = 200_000
ATTRIBUTES = 5_000
NESTED_ELEMENTS = 1_000
NESTED_MARKDOWN = 50
NESTED_FORMS = 20
FETCHED_BYTES = 20 * MIB
FETCH_SECONDS = 30


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            gettext("The file is larger than %(size)s MiB. Split it.", size=FILE_BYTES // MIB)
        )


def check_count(files: int) -> None:
    if files > FILES:
        raise InputError(
            gettext(
                "There are more than %(files)s files. Take them in several batches.",
                files=f"{FILES:,}",
            )
        )


def check_length(characters: int) -> None:
    if characters > CHARACTERS:
        raise InputError(
            gettext(
                "A document is longer than %(characters)s characters. Split it.",
                characters=f"{CHARACTERS:,}",
            )
        )


def check_book(characters: int) -> None:
    if characters > BOOK_CHARACTERS:
        raise InputError(
            gettext(
                "The file has more than %(characters)s characters. Split it.",
                characters=f"{BOOK_CHARACTERS:,}",
            )
        )


def check_documents(documents: int) -> None:
    if documents > DOCUMENTS:
        raise InputError(
            gettext(
                "The file has more than %(documents)s rows or chapters. Split it.",
                documents=f"{DOCUMENTS:,}",
            )
        )


def check_pages(pages: int) -> None:
    if pages > PAGES:
        raise InputError(
            gettext("The PDF has more than %(pages)s pages. Split it.", pages=f"{PAGES:,}")
        )


def check_elements(elements: int, most: int = 0) -> None:
    if elements > (most := most or ELEMENTS):
        raise InputError(
            gettext(
                "The file has more than %(elements)s tags, cells or other parts. Split it.",
                elements=f"{most:,}",
            )
        )


def check_markup_depth(depth: int, deepest: int) -> None:
    if depth > deepest:
        raise InputError(
            gettext(
                "The parts of this file are nested more than %(depth)s deep. "
                "Copy its text, and paste that.",
                depth=f"{deepest:,}",
            )
        )


def check_nesting(spans: Iterable[Span]) -> None:
    """Refuses mentions that nest too deeply, so that their total length stays linear."""
    edges = sorted(edge for start, end in spans for edge in ((start, 1), (end, -1)))
    check_depth(max(accumulate(step for _, step in edges), default=0))


def check_depth(mentions: int) -> None:
    if mentions > NESTED_MENTIONS:
        raise InputError(
            gettext(
                "More than %(nested_mentions)s mentions are nested in one place.",
                nested_mentions=NESTED_MENTIONS,
            )
        )
