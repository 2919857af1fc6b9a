"""The languages that Paatra has a pack for. Each is a package here, and one entry below."""

from coref.languages.bengali import BENGALI
from coref.languages.hindi import HINDI
from coref.languages.pack import Language, Series, has_ending

__all__ = ["LANGUAGES", "Language", "Series", "has_ending", "language_for"]

LANGUAGES = {language.code: language for language in (HINDI, BENGALI)}

# A text of no known language may be in any of them, so it is cut into sentences by all their lists.
_UNKNOWN = Language(
    code="und",
    name="Unknown",
    examples=HINDI.examples,
    abbreviations=frozenset().union(*(pack.abbreviations for pack in LANGUAGES.values())),
    final_words=frozenset().union(*(pack.final_words for pack in LANGUAGES.values())),
)


def language_for(code: str | None) -> Language:
    """Returns the pack for a language code, or a nearly empty one for any other code or none."""
    return LANGUAGES.get(code or "", _UNKNOWN)
