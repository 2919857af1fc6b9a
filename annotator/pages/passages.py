"""Draws the text around an adjudicator's question, with what is already agreed."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from coref.adjudication import Outcome
from coref.annotation import Mention
from coref.metrics.counterparts import Spans
from coref.text import Span, wording
from coref.text.excerpts import marked_runs

_COLOURS = 8
_LONGEST_WHOLE, _AROUND = 20_000, 5000  # characters


class Run(NamedTuple):
    """Holds words, their CSS classes, and the name and class of each chain that they end in."""

    words: str
    marks: list[str]
    labels: list[tuple[str, str]]


def chain_name(chain: Sequence[Mention], outcome: Outcome, content: str) -> str | None:
    """Gives the words of the entity's canonical mention, if that is in this part of its chain."""
    canonical = outcome.annotation.entity[chain[0].entity].canonical
    return next((wording(content, one.spans) for one in chain if one.id == canonical), None)


def stretch_around(content: str, place: Spans) -> Span:
    """Gives the whole text or, of a long one, the part in which the place is."""
    if len(content) <= _LONGEST_WHOLE:
        return Span(0, len(content))
    start, end = max(0, place[0].start - _AROUND), place[-1].end + _AROUND
    space = content.find(" ", end)
    return Span(content.rfind(" ", 0, start) + 1, len(content) if space < 0 else space)


def passage(
    outcome: Outcome, content: str, marks: Mapping[str, Iterable[Spans]], shown: Span
) -> list[Run]:
    """Cuts the text into runs, with the agreed chains in colour and the question's own `marks`."""

    def within(places: Iterable[Spans]) -> list[Spans]:
        return [
            tuple(
                Span(*(min(max(at, shown.start), shown.end) - shown.start for at in s))
                for s in spans
            )
            for spans in places
            if spans[0].start <= shown.end and spans[-1].end >= shown.start
        ]

    agreed: dict[str, list[Spans]] = defaultdict(list)
    labels = defaultdict(list)
    starts: dict[str, list[int]] = {f"chain-{number}": [] for number in range(_COLOURS)}
    for chain in sorted(outcome.agreed, key=len, reverse=True):
        near = [one.spans for one in chain if shown.start <= one.spans[-1].end <= shown.end]
        if not near:
            continue
        name = chain_name(chain, outcome, content)
        colour = _farthest(near, starts) if len(chain) > 1 else "chain-alone"
        agreed[colour] += near
        for spans in near:
            if name and wording(content, spans) != name:
                labels[spans[-1].end].append((name, colour))
    runs, end = [], shown.start
    placed = {name: within(places) for name, places in {**agreed, **marks}.items()}
    for words, classes in marked_runs(shown.of(content), placed):
        end += len(words)
        runs.append(Run(words, classes, labels[end]))
    return runs


def _farthest(places: list[Spans], starts: dict[str, list[int]]) -> str:
    """Chooses the colour that is used farthest from the places, and adds them to its `starts`."""
    own = [spans[0].start for spans in places]

    def distance(colour: str) -> float:
        used = starts[colour]
        found = ((at, bisect(used, at)) for at in own)
        gaps = (abs(at - other) for at, i in found for other in used[max(0, i - 1) : i + 1])
        return min(gaps, default=inf)

    colour = max(starts, key=distance)
    starts[colour] = sorted(starts[colour] + own)
    return colour
