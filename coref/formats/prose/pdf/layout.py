"""Finds the paragraphs, headings and running heads of a PDF, from where its lines stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from coref.formats.notes import Notes, quoted
from coref.formats.prose import Block
from coref.formats.prose.pdf.lines import Line
from coref.translation import gettext

_EDGE_LINES = 2
_PAGE_NUMBER = regex.compile(
    r"""(?ix) [\s(\[|–—-]* (?: (?:page|पृष्ठ|पेज|পৃষ্ঠা) \W* )? (?: \d{1,4} | [ivx]{1,6} )
    (?: \s* (?:/|of) \s* \d{1,4} )? [\s)\]|–—-]*"""
)
_PRINTED = regex.compile(r"^(?:https?://|file://|about:).* \d+/\d+$|^\d+/\d+/\d+, \d+:\d\d\b")
_ENDED = regex.compile(r"(?:[\p{STerm}৷|:…—–]|--)[\s’”»)'\"]*$")
_ITEM = regex.compile(r"[•◦▪‣●]|\d{1,2}[.)] ")
_LARGER = 1.12


class _Placed(NamedTuple):
    """A line, with the space between it and each side of its column, in ems."""

    line: Line
    page: int
    indent: float
    room: float


def without_running_heads(pages: list[list[Line]], notes: Notes) -> list[list[Line]]:
    """Drops what stands apart at the top or foot of a page, if it recurs there or is a number."""
    size, leading = _body_size(pages), _leading(pages)
    edges = [list(_edges(lines, leading)) for lines in pages]
    places: dict[str, list[Line]] = defaultdict(list)
    heights = Counter(round(line.y) for lines in pages for line in lines)
    for lines in edges:
        for line in lines:
            places[_wording(line)].append(line)

    def is_running(line: Line) -> bool:
        if line.size > _LARGER * size:
            return False
        if _PRINTED.search(line.text):
            return True
        alike = sum(abs(other.y - line.y) < 3 for other in places[_wording(line)][:200])
        # Where the text of other pages starts at this height, it is a chapter's heading.
        alone = 2 * alike > sum(heights[round(line.y) + step] for step in (-1, 0, 1))
        if _PAGE_NUMBER.fullmatch(line.text):
            return line.y < min(body, default=lowest + 1) or (alike > 1 and alone)
        return alike > 1 and bool(_wording(line)) and (alone or round(line.y) not in body)

    body = {
        round(line.y) + step
        for lines, outer in zip(pages, edges, strict=True)
        for line in set(lines) - set(outer)
        for step in (-1, 0, 1)
    }
    lowest = min(heights, default=0)
    kept = []
    for lines, outer in zip(pages, edges, strict=True):
        running = [line for line in outer if is_running(line)]
        for line in running:
            notes.add(gettext("Running heads and page numbers were left out"), quoted(line.text))
        kept.append([line for line in lines if line not in running])
    return kept


def paragraphs_of(pages: list[list[Line]]) -> list[Block]:
    size, leading = _body_size(pages), _leading(pages)
    lines = list(_placed(pages))
    groups = [[first.line] for first in lines[:1]]
    for before, placed in pairwise(lines):
        if _starts_paragraph(before, placed, leading):
            groups.append([])
        groups[-1].append(placed.line)
    larger = {round(g[0].size) for g in groups if g[0].size > _LARGER * size and len(g) <= 3}
    levels = {each: level for level, each in enumerate(sorted(larger, reverse=True), start=1)}
    return [
        Block(_joined(group), levels.get(round(group[0].size), 0) if len(group) <= 3 else 0)
        for group in groups
    ]


def _body_size(pages: list[list[Line]]) -> float:
    sizes = Counter[float]()
    for line in (line for lines in pages for line in lines):
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0) or 1


def _leading(pages: list[list[Line]]) -> float:
    """Returns the distance between two lines of one paragraph, in ems."""
    pairs = [(a, b) for lines in pages for a, b in pairwise(lines) if a.y > b.y and a.size]
    wrapped = [(a, b) for a, b in pairs if a.size == b.size and not _ENDED.search(a.text)]
    steps = sorted((a.y - b.y) / a.size for a, b in wrapped or pairs)
    return min(steps[len(steps) // 3], 3 if wrapped else 1.6) if steps else 1.2


def _edges(lines: list[Line], leading: float) -> Iterator[Line]:
    """Yields the lines at the top and the foot that a gap parts from the rest."""
    ordered = sorted(lines, key=lambda line: line.y)
    found: dict[Line, None] = {}
    for side in (ordered, ordered[::-1]):
        for count in range(1, min(_EDGE_LINES, len(side)) + 1):
            last = side[count - 1]
            if count == len(side) or abs(side[count].y - last.y) > 1.25 * leading * last.size:
                found |= dict.fromkeys(side[:count])
    found |= dict.fromkeys(e for e in ordered[:1] + ordered[-1:] if _PRINTED.search(e.text))
    yield from found


def _wording(line: Line) -> str:
    return regex.sub(r"[\d\W]+", "", line.text)


def _placed(pages: list[list[Line]]) -> Iterator[_Placed]:
    """Measures each line against its column, which ends where the lines go up again."""
    columns: list[tuple[int, list[Line]]] = []
    for page, lines in enumerate(pages):
        for at, line in enumerate(lines):
            if at == 0 or line.y > lines[at - 1].y:
                columns.append((page, []))
            columns[-1][1].append(line)
    widths = sorted(line.right - line.left for lines in pages for line in lines)
    for page, column in columns:
        left = min(line.left for line in column)
        right = max(left + widths[len(widths) * 9 // 10], *(line.right for line in column))
        for line in column:
            em = line.size or 1
            yield _Placed(line, page, (line.left - left) / em, (right - line.right) / em)


def _starts_paragraph(before: _Placed, placed: _Placed, leading: float) -> bool:
    last, line = before.line, placed.line
    if max(last.size, line.size) > _LARGER * min(last.size, line.size):
        return True
    step = (last.y - line.y) / (line.size or 1)
    if before.page == placed.page and step > 1.2 * leading:
        return True
    word = line.text.split()[0]
    needed = (line.right - line.left) / (line.size or 1) * (len(word) + 1) / len(line.text)
    if _ENDED.search(last.text):
        indented = placed.indent - before.indent > 0.7
        return indented or before.room > 1.5 * needed + 1 or bool(_ITEM.match(line.text))
    return before.room > 2 * needed + 4


def _joined(lines: Iterable[Line]) -> str:
    """Joins lines with spaces, but for a word that was broken at a hyphen."""
    content = "\n".join(line.text for line in lines)
    content = regex.sub(
        r"\u00ad\n|(?<=[a-z])-\n(?=[a-z])|(?<=[^\s-][-‐—])\n|\n(?=—\S)", "", content
    )
    return content.replace("\n", " ")
