"""What comes along when a text is copied from Wikipedia, and is no part of it."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import regex

from coref.text import Span
from coref.text.normalization import normalize


class Sort(StrEnum):
    REFERENCE = "reference numbers"
    BULLET = "bullets"
    EDIT_LINK = "edit links"


class Artifact(NamedTuple):
    sort: Sort
    span: Span


def _phrases(listing: str) -> frozenset[str]:
    return frozenset(normalize(phrase.strip()) for phrase in listing.split(","))


_EDIT_LINKS = _phrases(
    """edit, edit source, संपादित करें, स्रोत संपादित करें, संपादन, सम्पादना,
    সম্পাদনা, উৎস সম্পাদনা"""
)
_REMARKS = _phrases(
    """citation needed, clarification needed, dead link, उद्धरण चाहिए, उद्धरण वांछित,
    कृपया उद्धरण जोड़ें, तथ्य वांछित, मृत कड़ियाँ, তথ্যসূত্র প্রয়োজন, স্পষ্টকরণ প্রয়োজন"""
)
# Four digits in brackets are a year.
_NUMBER = regex.compile(r"(?:(?:note|नोट|टिप्पणी|টীকা) )?\p{Nd}{1,3}(?:[,–-] ?\p{Nd}{1,3})*")
_BRACKETS = regex.compile(r"\[([^\[\]\r\n]{1,60})\]")
# A dash is not a bullet: stories use it for speech. Nor are the stars between two scenes.
_BULLET = regex.compile(r"(?<=(?:^|[\r\n])[ \t]*)(?:[•◦▪‣●○■]|\*+(?=[ \t]+[^\s*]))")
_SPACES = " \t\xa0"
_LETTER = regex.compile(r"[\p{L}\p{M}\p{N}]")


def find(content: str) -> list[Artifact]:
    """Lists the artifacts of a text in reading order."""
    found = [Artifact(Sort.BULLET, Span(*match.span())) for match in _BULLET.finditer(content)]
    for match in _BRACKETS.finditer(content):
        inside = normalize(" ".join(match[1].split()))
        if inside in _REMARKS or _NUMBER.fullmatch(inside):
            found.append(Artifact(Sort.REFERENCE, Span(*match.span())))
        elif all(part.strip() in _EDIT_LINKS for part in inside.split("|")):
            found.append(Artifact(Sort.EDIT_LINK, Span(*match.span())))
    return sorted(found, key=lambda artifact: artifact.span)


def remove(content: str, sorts: Collection[Sort]) -> str:
    """Returns the text without artifacts of these sorts.

    It leaves no double space, and joins no words.
    """
    spans = [artifact.span for artifact in find(content) if artifact.sort in sorts]
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(content)]
    first, *rest = (content[start:end] for start, end in zip(starts, ends, strict=True))
    kept = [first]
    for piece in rest:
        last = kept[-1][-1:]
        if last in ("", "\r", "\n", *_SPACES):
            piece = piece.lstrip(_SPACES)
        elif _LETTER.match(last) and _LETTER.match(piece):
            piece = f" {piece}"
        if piece:
            kept.append(piece)
    return "".join(kept)
