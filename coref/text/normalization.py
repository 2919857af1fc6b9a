"""Makes spellings equal where their differences do not make two words different.

Each language pack lists its script's variants in `normalization.json`, with patterns that both
Python and JavaScript read. All the packs' tables apply to every text, in the order of their
folders' names. The server works stored results out again when it finds other tables.
"""

import json
import unicodedata
from functools import lru_cache
from pathlib import Path

import regex

_TABLES = sorted(Path(__file__).parents[1].glob("languages/*/normalization.json"))
_INVISIBLE = "[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
# Each pattern, in NFD, with its replacement. The editor is given the same list.
REPLACEMENTS: list[tuple[str, str]] = [
    (_INVISIBLE, ""),
    *((row["pattern"], row["replacement"]) for t in _TABLES for row in json.loads(t.read_bytes())),
]
_COMPILED = [(regex.compile(pattern), new) for pattern, new in REPLACEMENTS]


@lru_cache(maxsize=1 << 16)
def normalize(word: str) -> str:
    """Returns the form to match on. It may differ in length, so never take offsets from it."""
    plain = unicodedata.normalize("NFD", word)
    for pattern, replacement in _COMPILED:
        plain = pattern.sub(replacement, plain)
    return unicodedata.normalize("NFC", plain).casefold()


def words(listing: str) -> frozenset[str]:
    """Returns the normalized forms of a word list that is written with spaces between the words."""
    return frozenset(normalize(word) for word in listing.split())
