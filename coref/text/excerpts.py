"""Words among the words around them, as text that no longer needs its document."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from coref.text import Span, wording

_AROUND = 45
_AT_EACH_END = 3


class Excerpt(NamedTuple):
    before: str
    words: str
    after: str


def excerpt(content: str, spans: Sequence[Span]) -> Excerpt:
    start, end = spans[0].start, spans[-1].end
    before, after = content[max(0, start - _AROUND) : start], content[end : end + _AROUND]
    if start > _AROUND:
        before = regex.sub(r"^\S*", "…", before, count=1)
    if end + _AROUND < len(content):
        after = regex.sub(r"\S*\Z", "…", after, count=1)
    before, after = (regex.sub(r"\s+", " ", side) for side in (before, after))
    return Excerpt(before, wording(content, spans), after)


def abridged(content: str, spans: Sequence[Span]) -> str:
    """Gives the words, or of a long passage the first few and the last."""
    words = wording(content, spans).split()
    if len(words) > 2 * _AT_EACH_END + 1:
        words[_AT_EACH_END:-_AT_EACH_END] = "…"
    return " ".join(words)


def marked_runs(
    content: str, marks: Mapping[str, Iterable[Sequence[Span]]]
) -> list[tuple[str, list[str]]]:
    """Cuts the text wherever a mark starts or ends, and lists the marks on each run."""
    edges: dict[int, Counter[str]] = defaultdict(Counter)
    for name, places in marks.items():
        for span in (span for spans in places for span in spans):
            edges[span.start][name] += 1
            edges[span.end][name] -= 1
    depth: Counter[str] = Counter()
    runs = []
    for start, end in pairwise(sorted({0, len(content), *edges})):
        depth.update(edges[start])
        runs.append((content[start:end], sorted(+depth)))
    return runs
