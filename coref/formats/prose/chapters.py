"""Splits a text into chapters at its headings: those that its file marks, or lines that say so."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import regex

from coref.document import Document
from coref.formats.io import limits
from coref.formats.io.output import UniqueNames
from coref.formats.prose import Heading
from coref.text import Span, Text

LONG_TEXT = 10_000  # in words, which is more than a short story has

_LONGEST_TITLE = 200
_SHORTEST_CHAPTER = 20  # in words, so that the lines of a table of contents are no chapters
_SHORTEST_PREFACE = 50
_LINE = regex.compile(r"(?<![^\r\n])[ \t\xa0\ufeff]*+(\S[^\r\n]{0,100}+)(?![^\r\n])")
_MARKED = regex.compile(r"(?<marks>#{1,6}) +\S.*|(?<marks>={1,6})[^=].*=")
_NUMBER = r"(?:\p{Nd}{1,3}|[IVXLC]{1,7})"
_WORD = r"[\p{L}\p{M}\u200c\u200d]+"
_PART = "भाग|खंड|खण्ड|पर्व|काण्ड|कांड|খণ্ড|ভাগ|পর্ব|part|book"
_CHAPTER = "अध्याय|परिच्छेद|प्रकरण|सर्ग|অধ্যা(?:\u09df|\u09af\u09bc)|পরিচ্ছেদ|সর্গ|chapter"
# "अध्याय 3 घर", "अध्याय तीन: घर" and "तीसरा अध्याय", but no sentence that starts so.
_NAMED = [
    regex.compile(
        rf"""(?ix) (?: (?:{kind}) [\s:–—-]* {_NUMBER} \b [^।৷?!]* [।৷]?
                     | (?: (?:{kind}) [\s:–—-]+ {_WORD} | (?:{_WORD}|{_NUMBER}\.?) \s+ (?:{kind}) )
                       (?: \s* [:.–—-] [^।৷?!]* )? )"""
    )
    for kind in (_PART, _CHAPTER)
]
_NUMBERED = regex.compile(rf"[\s(\[:–—-]*({_NUMBER})[\s)\]:.।–—-]*")


def split(document: Document, marked: Sequence[Heading] = ()) -> list[Document]:
    """Returns the chapters of a text with no annotation, or the text itself if it has none.

    Between them they have every token. A title page goes with the first chapter.
    """
    text = document.text
    cuts = _cuts(text, marked) or _cuts(text, _headings_in(text.content))
    if not cuts:
        return [document]
    limits.check_documents(len(cuts))
    starts = [start for start, _ in cuts]
    pieces: list[list[tuple[Span, ...]]] = [[] for _ in cuts]
    ends = {end for _, heading in cuts if heading for end in (heading.start, heading.end)}
    edges = sorted({*starts, *ends})
    for sentence in text.sentences:
        parts: dict[int, list[Span]] = {}
        for token in sentence:
            parts.setdefault(bisect_right(edges, token.start), []).append(token)
        for part in parts.values():
            at = bisect_right(starts, part[0].start) - 1
            pieces[at].append(tuple(Span(a - starts[at], b - starts[at]) for a, b in part))
    unique = UniqueNames()
    return [
        replace(
            document,
            name=unique(title_of(document.name, heading.of(text.content) if heading else "")),
            text=Text(text.content[start:end].rstrip(" \r\n"), tuple(sentences)),
        )
        for (start, heading), end, sentences in zip(
            cuts, [*starts[1:], len(text.content)], pieces, strict=True
        )
    ]


def title_of(book: str, heading: str) -> str:
    heading = " ".join(heading.strip("#= \t").split())
    return (f"{book}: {heading}" if heading and heading != book else book)[:_LONGEST_TITLE]


def _cuts(text: Text, headings: Sequence[Heading]) -> list[tuple[int, Heading | None]]:
    """Cuts at the highest level that gives chapters, or lower while those are long texts."""
    cuts: list[tuple[int, Heading | None]] = []
    for level in sorted({heading.level for heading in headings}):
        found = _cuts_at(text, [heading for heading in headings if heading.level <= level])
        if sum(heading is not None and heading.level == level for _, heading in found) > 1:
            cuts = found
            if len(text.tokens) < LONG_TEXT * len(cuts):
                break
    return cuts


def _cuts_at(text: Text, headings: Sequence[Heading]) -> list[tuple[int, Heading | None]]:
    """Returns where each chapter starts. A heading with little under it joins the next."""
    cuts: list[tuple[int, Heading | None]] = []
    start = 0
    if _size(text, 0, headings[0].start) >= _SHORTEST_PREFACE:
        cuts.append((0, None))
        start = headings[0].start
    last = Heading(len(text.content), len(text.content), 0)
    for heading, following in pairwise([*headings, last]):
        size = _size(text, heading.end, following.start)
        is_sibling = bool(cuts) and size > 0 and following.level <= heading.level
        if size >= _SHORTEST_CHAPTER or is_sibling:
            cuts.append((start, heading))
            start = following.start
    return cuts


def _size(text: Text, start: int, end: int) -> int:
    return len(text.tokens_in(Span(start, end)))


def _headings_in(content: str) -> list[Heading]:
    """Finds the lines that are headings by their marks or their words, or as a lone number."""
    headings, numbers = [], []
    for line in _LINE.finditer(content):
        words, start = line[1].rstrip(), line.start(1)
        level = next((n for n, named in enumerate(_NAMED, 1) if named.fullmatch(words)), 0)
        if marked := _MARKED.fullmatch(words):
            headings.append(Heading(start, start + len(words), len(marked["marks"])))
        elif level and (regex.search(r"\d", words) or _follows_an_end(content, start)):
            headings.append(Heading(start, start + len(words), level))
        elif _NUMBERED.fullmatch(words) and _follows_an_end(content, start):
            numbers.append(Heading(start, start + len(words), 7))
    return sorted(headings + numbers)


def _follows_an_end(content: str, start: int) -> bool:
    """Says whether a line can be a heading, and not the tail of a wrapped sentence."""
    before = content[max(0, start - 200) : start]
    gap = before[len(before.rstrip()) :]
    lines = before.rstrip().splitlines()
    if not lines or len(f".{gap}.".splitlines()) > 2:
        return True
    return len(lines[-1].split()) < 5 or not regex.search(r"[\p{L}\p{M},]$", lines[-1])
