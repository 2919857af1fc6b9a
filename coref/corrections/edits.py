"""Replacements in a text, and where they take its spans."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate, takewhile

import regex

from coref.text import Span


class Loss(StrEnum):
    """The reason why a mention has no place in a corrected text."""

    DELETED = "deleted"
    EDGE = "edge"
    COLLIDED = "collided"


@dataclass(frozen=True)
class Edit:
    """One replacement in a text.

    `old`, which stood at `start`, became `new`. Either may be empty.
    """

    start: int
    old: str
    new: str

    @property
    def end(self) -> int:
        return self.start + len(self.old)

    def inside(self, offset: int, *, opening: bool) -> int | None:
        """Maps an offset in `old` to `new`, if the text before it or after it is unchanged."""
        if not self.new:
            return 0
        head, tail = shared_ends(self.old, self.new)
        places = [offset] if offset <= head else []
        if len(self.old) - offset <= tail:
            places.append(offset + len(self.new) - len(self.old))
        # An imported mention may already end inside a letter, but no other may come to.
        if offset in _letter_edges(self.old):
            places = [place for place in places if place in _letter_edges(self.new)]
        return places[-1 if opening else 0] if places else None


@dataclass(frozen=True)
class Shift:
    """Edits, in order and not overlapping, and the text that they made."""

    edits: tuple[Edit, ...]
    content: str

    @classmethod
    def of(cls, old: str, edits: Iterable[Edit]) -> "Shift":
        edits = tuple(edits)
        pieces, reached = [], 0
        for edit in edits:
            pieces += [old[reached : edit.start], edit.new]
            reached = edit.end
        return cls(edits, "".join(pieces) + old[reached:])

    def span(self, span: Span) -> Span | Loss:
        """Moves a span to the new text. Words put in at either edge of a span stay outside it."""
        if span.start < span.end and (by := self.growth_before(span)) is not None:
            return Span(span.start + by, span.end + by)
        end = self._offset(span.end, opening=False)
        start = end if span.start == span.end else self._offset(span.start, opening=True)
        if start is None or end is None:
            return Loss.EDGE
        if span.start == span.end:
            return Span(start, end)
        if self.touches(span):
            words = self.content[start:end]
            start += len(words) - len(words.lstrip())
            end = start + len(words.strip())
        return Span(start, end) if start < end else Loss.DELETED

    def growth_before(self, span: Span) -> int | None:
        """Gives how far the span moves, if no edit is in it or at its end."""
        passed = bisect_right(self._ends, span.start)
        is_clear = passed == len(self.edits) or self.edits[passed].start > span.end
        return self._growth[passed] if is_clear else None

    def around(self, span: Span) -> Span:
        """Gives where the span now is, widened to hold all of an edit that it only partly had."""
        overlapping = [e for e in self.edits if e.start < span.end and e.end > span.start]
        start = min([span.start, *(edit.start for edit in overlapping)])
        end = max([span.end, *(edit.end for edit in overlapping)])
        return Span(*(at + self._growth[bisect_right(self._ends, at)] for at in (start, end)))

    def touches(self, span: Span) -> bool:
        following = bisect_right(self._ends, span.start)
        return following < len(self.edits) and self.edits[following].start < span.end

    def _offset(self, offset: int, *, opening: bool) -> int | None:
        passed = bisect_right(self._ends, offset)
        while not opening and passed and self.edits[passed - 1].start == offset:
            passed -= 1
        growth = self._growth[passed]
        if passed == len(self.edits) or offset <= self.edits[passed].start:
            return offset + growth
        edit = self.edits[passed]
        place = edit.inside(offset - edit.start, opening=opening)
        return None if place is None else edit.start + growth + place

    @cached_property
    def _ends(self) -> list[int]:
        return [edit.end for edit in self.edits]

    @cached_property
    def _growth(self) -> list[int]:
        return list(accumulate((len(e.new) - len(e.old) for e in self.edits), initial=0))


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """Counts the items that the two share at the start and, of the rest, at the end."""
    head = _shared(old, new)
    return head, _shared(old[head:][::-1], new[head:][::-1])


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(old, new, strict=False))))


def _letter_edges(words: str) -> set[int]:
    return {0, *(letter.end() for letter in regex.finditer(r"\X", words))}
