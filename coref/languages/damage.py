"""Finds the places where a text holds what was drawn on the page, in place of its letters."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from coref.languages import Language
from coref.text import Span
from coref.translation import gettext

_WORD = regex.compile(r"[\p{L}\p{M}][\p{L}\p{M}\p{Cf}]*")
# A sign that is drawn to the left of its consonant, and has no consonant before it to belong to.
_STRAY_SIGN = regex.compile(
    r"(?<!(?:\p{InSC=Consonant}|◌)[\p{InSC=Nukta}\p{InSC=Bindu}\p{Cf}]*)\p{InPC=Left}"
)
_LATIN_RUN = regex.compile(r"(?<!\S)[!-~\xa1-\u02ff\u2010-\u2122 \t]{8,}(?!\S)")
_ADDRESS = regex.compile(r"://|www\.|\w@\w+\.\w|\{\{|\[\[|</?ref")
# What words in Latin letters hardly ever have, and a legacy font's keys often make.
_UNLIKELY = regex.compile(
    r"""[a-z][A-Z](?![a-z]{2}) | [a-zA-Z][;?\[\]{}~^+=][a-zA-Z] | ^[;?][a-zA-Z]
    | [†‡¨©ª¯‹›¼½„…ˆ][a-zA-Z]
    | ^(?=.*[a-z])[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{2,}[,|]?$
    | kk | q(?!u) | [jv][bcdfgjkmpqtvwxz]""",
    regex.VERBOSE,
)
_FEWEST_WORDS = 3
_UNLIKELY_SHARE = 0.4


class Damage(NamedTuple):
    """A damaged place. `cause` is a sentence without its full stop."""

    span: Span
    cause: str


def find(content: str, language: Language) -> list[Damage]:
    """Lists the damaged places in reading order."""
    drawn = gettext(
        "A vowel sign stands before its consonant, as in text that is copied from a PDF. "
        "Other words may be misspelled in the same way"
    )
    found = [Damage(span, drawn) for span in _drawn_order(content)]
    # A text with none of its script is wrong as a whole, and has a warning of its own.
    if language.legacy_fonts and regex.search(rf"\p{{{language.script}}}", content):
        found += (Damage(span, legacy_font_cause(language)) for span in legacy_runs(content))
    return sorted(found)


def legacy_font_cause(language: Language) -> str:
    return gettext(
        "Words seem to be typed in a legacy font such as %(fonts)s, "
        "and must be converted to Unicode",
        fonts=language.legacy_fonts,
    )


def legacy_runs(content: str) -> Iterator[Span]:
    """Yields the runs of Latin letters that are spelled like no language."""
    for run in _LATIN_RUN.finditer(content):
        words = [
            word for word in run[0].split() if _WORD.search(word) and not _ADDRESS.search(word)
        ]
        unlikely = sum(bool(_UNLIKELY.search(word)) for word in words)
        if len(words) >= _FEWEST_WORDS and unlikely >= _UNLIKELY_SHARE * len(words):
            yield Span(*run.span())


def _drawn_order(content: str) -> Iterator[Span]:
    if _STRAY_SIGN.search(content):
        yield from (Span(*w.span()) for w in _WORD.finditer(content) if _STRAY_SIGN.search(w[0]))
