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
