"""Spelling differences that do not make two words different."""

import unicodedata
from functools import lru_cache

import regex

_NUKTAS_AND_JOINERS = "\u093c\u09bc\u200c\u200d\ufeff"
_CHANDRABINDU_TO_ANUSVARA = {"\u0901": "\u0902", "\u0981": "\u0982"}
_VARIANTS = str.maketrans(dict.fromkeys(_NUKTAS_AND_JOINERS) | _CHANDRABINDU_TO_ANUSVARA)
# Hindi writes a nasal before a stop of its own class either way: सुन्दर or सुंदर.
_CLASS_NASAL = regex.compile("ङ्(?=[क-घ])|ञ्(?=[च-झ])|ण्(?=[ट-ढ])|न्(?=[त-ध])|म्(?=[प-भ])")


@lru_cache(maxsize=1 << 16)
def normalize(word: str) -> str:
    """Returns the form to match on. It may differ in length, so never take offsets from it."""
    plain = unicodedata.normalize("NFD", word).translate(_VARIANTS)
    return unicodedata.normalize("NFC", _CLASS_NASAL.sub("\u0902", plain)).casefold()


def words(listing: str) -> frozenset[str]:
    """Returns the normalized forms of a word list that is written with spaces between the words."""
    return frozenset(normalize(word) for word in listing.split())
