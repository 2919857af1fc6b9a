"""Cuts a run of documents into parts, and counts an actor's mentions in each."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple


class Position(NamedTuple):
    """A document, by its place in the run, and one of its sentences. Both count from 0."""

    document: int
    sentence: int


class Part(NamedTuple):
    first: Position
    last: Position


class Presence(NamedTuple):
    """How often someone is mentioned in a part, and where first."""

    mentions: int
    first: Position


def parts_of(lengths: Sequence[int], most: int) -> list[Part]:
    """Cuts documents with these numbers of sentences into at most `most` parts.

    A part is a stretch of one document or, where there are too many, some whole documents.
    """
    ends = [Position(at, max(0, length - 1)) for at, length in enumerate(lengths)]
    if len(lengths) > most:
        step = ceil(len(lengths) / most)
        firsts = range(0, len(ends), step)
        return [Part(Position(at, 0), ends[at : at + step][-1]) for at in firsts]
    spare, total, parts = most - len(lengths), sum(lengths) or 1, []
    for at, end in enumerate(ends):
        length = end.sentence + 1
        pieces = min(length, 1 + spare * lengths[at] // total)
        cuts = [length * piece // pieces for piece in range(pieces + 1)]
        parts += [Part(Position(at, a), Position(at, b - 1)) for a, b in pairwise(cuts)]
    return parts


def presence(mentions: Iterable[tuple[int, int]], parts: Sequence[Part]) -> list[Presence | None]:
    """Each of the mentions is a position. A part without any gets None."""
    ordered, found, start = sorted(mentions), list[Presence | None](), 0
    for part in parts:
        end = bisect_right(ordered, part.last, start)
        found.append(Presence(end - start, Position(*ordered[start])) if end > start else None)
        start = end
    return found
