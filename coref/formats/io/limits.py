"""How much Paatra reads. Each limit is far above real use, and `docs/formats.md` lists them."""

from collections.abc import Iterable
from itertools import accumulate

from coref.errors import InputError
from coref.text import Span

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
        raise InputError(f"The file is larger than {FILE_BYTES // MIB} MiB. Split it.")


def check_count(files: int) -> None:
    if files > FILES:
        raise InputError(f"There are more than {FILES:,} files. Take them in several batches.")


def check_length(characters: int) -> None:
    if characters > CHARACTERS:
        raise InputError(f"A document is longer than {CHARACTERS:,} characters. Split it.")


def check_nesting(spans: Iterable[Span]) -> None:
    """Within this limit, all the mentions' words together grow only as the text does."""
    edges = sorted(edge for start, end in spans for edge in ((start, 1), (end, -1)))
    check_depth(max(accumulate(step for _, step in edges), default=0))


def check_depth(mentions: int) -> None:
    if mentions > NESTED_MENTIONS:
        raise InputError(f"More than {NESTED_MENTIONS} mentions are nested in one place.")
