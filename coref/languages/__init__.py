"""The languages that Paatra has tables for."""

from coref.languages.bengali import BENGALI
from coref.languages.hindi import HINDI
from coref.languages.pack import Language, Series, has_ending

__all__ = ["LANGUAGES", "Language", "Series", "has_ending", "language_for"]

LANGUAGES = {language.code: language for language in (HINDI, BENGALI)}

_UNKNOWN = Language(
    code="und",
    name="Unknown",
    abbreviations=HINDI.abbreviations | BENGALI.abbreviations | {"dr", "mr", "mrs", "ms", "st"},
)


def language_for(code: str | None) -> Language:
    """The tables for a language code; nearly empty ones for any other language, or none."""
    return LANGUAGES.get(code or "", _UNKNOWN)
