"""What comes along when a text is copied from Wikipedia, and is no part of it."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import NamedTuple

import regex

from coref.corrections import wikitext
from coref.corrections.edits import Edit, Shift
from coref.languages import ANY_ORTHOGRAPHY, Language
from coref.languages.layout import BULLETS, is_edit_link, marked_starts
from coref.languages.segmentation import segment
from coref.text import Span, Text
from coref.text.normalization import normalize


class Sort(StrEnum):
    REFERENCE = "reference numbers"
    BULLET = "bullets"
    EDIT_LINK = "edit links"
    WIKITEXT = "wikitext"


class Artifact(NamedTuple):
    sort: Sort
    span: Span


# Four digits in brackets are a year.
_NUMBER = regex.compile(
    r"(?:\L<labels> )?(?:\p{Nd}{1,3}(?:[,–-] ?\p{Nd}{1,3})*|[a-z]|[ivx]{2,4})",
    labels=ANY_ORTHOGRAPHY.note_labels,
)
# Set apart among words, a letter of the text's own script is a word that an editor put in.
_NOTE_LETTER = regex.compile(r"(?<![\p{L}\p{M}]\s+)\[\p{L}\]|\[\p{L}\](?!\s+\p{L})")
_BRACKETS = regex.compile(r"\[([^\[\]\r\n]{1,60})\]")
# The pages that follow a reference. After a word, a colon and a full space are the text's own.
_PAGES = regex.compile(
    r"""(?: : [\u200a\u2009\u202f]? | (?<= \p{P} \[ \p{Nd}+ \] ) : \h )
    \p{Nd}+ (?: (?: [–-] | ,\h? ) \p{Nd}+ (?= [\p{P}\u200a] | \s*$ ) | [–-] \p{Nd}+ )* \u200a?""",
    regex.VERBOSE,
)
# A dash is not a bullet: stories use it for speech. Nor are the stars between two scenes.
_BULLET = regex.compile(
    rf"(?<=(?:^|[\r\n])\h*)(?:[{BULLETS}]|\*+(?=\h+[^\s*]|[^\s*][^*\r\n]*(?:[\r\n]|\Z)))"
)
_SPACES = regex.compile(r"[ \t\xa0]*")
_LETTER = regex.compile(r"[\p{L}\p{M}\p{N}]")
# Markup of these kinds can stand inside a word: [[भारत]]ीय.
_INSIDE_WORD = regex.compile(r"\[\[[^\]]*|\]\]|'+|</?(?:[biu]|su[bp]|span|small|big)\b.*")


def find(content: str) -> list[Artifact]:
    """Lists the artifacts of a text in reading order. None overlap."""
    markup = [Artifact(Sort.WIKITEXT, span) for span in wikitext.markup(content)]
    bullets = [Artifact(Sort.BULLET, Span(*match.span())) for match in _BULLET.finditer(content)]
    found: list[Artifact] = []
    for artifact in sorted([*markup, *bullets, *_bracketed(content)], key=lambda a: a.span.start):
        if not found or artifact.span.start >= found[-1].span.end:
            found.append(artifact)
    return found


def _bracketed(content: str) -> Iterator[Artifact]:
    for match in _BRACKETS.finditer(content):
        inside = normalize(" ".join(match[1].split()))
        if (
            inside in ANY_ORTHOGRAPHY.remarks
            or _NUMBER.fullmatch(inside)
            or _NOTE_LETTER.match(content, match.start())
        ):
            end = (_PAGES.match(content, match.end()) or match).end()
            yield Artifact(Sort.REFERENCE, Span(match.start(), end))
        elif is_edit_link(match[1]):
            yield Artifact(Sort.EDIT_LINK, Span(*match.span()))


def remove(content: str, sorts: Collection[Sort]) -> str:
    """Returns the text without artifacts of these sorts."""
    return _removal(content, sorts).content


def clean(content: str, sorts: Collection[Sort], language: Language) -> Text:
    """Removes artifacts and cuts the rest. A heading or an item stays one without its mark."""
    shift = _removal(content, sorts)
    ends = [edit.end for edit in shift.edits]
    breaks = []
    for start in marked_starts(content, language):
        following = bisect_right(ends, start)
        at = min([start, *(edit.start for edit in shift.edits[following : following + 1])])
        place = shift.span(Span(at, at))
        assert isinstance(place, Span), "the offset is inside no edit"
        breaks.append(place.start)
    return segment(shift.content, language, breaks)


def _removal(content: str, sorts: Collection[Sort]) -> Shift:
    """Returns edits that leave no double space, and join no words."""
    edits, reached, last = [], 0, ""
    for sort, (start, end) in find(content):
        if sort in sorts:
            last = content[reached:start][-1:] or last
            new = ""
            if not last.strip() and (spaces := _SPACES.match(content, end)):
                end = spaces.end()
            elif _LETTER.match(last) and _LETTER.match(content, end):
                new = "" if _INSIDE_WORD.fullmatch(content, start, end) else " "
            edits.append(Edit(start, content[start:end], new))
            reached, last = end, new or last
    return Shift.of(content, edits)
