"""The languages that Paatra has a pack for. Each is a package here, and one entry below."""

from dataclasses import replace
from functools import reduce
from operator import or_

from coref.languages.bengali import BENGALI
from coref.languages.hindi import HINDI
from coref.languages.orthography import Orthography, phrases
from coref.languages.pack import Language, Series, has_ending

__all__ = ["ANY_ORTHOGRAPHY", "LANGUAGES", "Language", "Series", "has_ending", "language_for"]

LANGUAGES = {language.code: language for language in (HINDI, BENGALI)}

# Wikipedia's interface may be in English, or in any pack's language, whatever the article's is.
_ENGLISH = Orthography(
    edit_links=phrases("edit, edit source"),
    remarks=phrases(
        """citation needed, clarification needed, dead link, permanent dead link, page needed,
        verification needed, failed verification, better source needed, update, when?, who?, where?,
        which?, by whom?, according to whom?"""
    ),
    note_labels=phrases("note, nb, n, lower-alpha"),
    namespaces=phrases("file, image, category"),
)
ANY_ORTHOGRAPHY = reduce(or_, (pack.orthography for pack in LANGUAGES.values()), _ENGLISH)

# A text of no known language may be in any of them, so it is cut into sentences by all their lists.
_UNKNOWN = Language(
    code="und",
    name="Unknown",
    examples=HINDI.examples,
    orthography=replace(
        ANY_ORTHOGRAPHY,
        abbreviations=frozenset().union(*(pack.abbreviations for pack in LANGUAGES.values())),
    ),
)


def language_for(code: str | None) -> Language:
    """Returns the pack for a language code, or a nearly empty one for any other code or none."""
    return LANGUAGES.get(code or "", _UNKNOWN)
