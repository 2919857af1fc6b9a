"""Finds out how a file's offsets count its text.

Tools in Java and JavaScript count UTF-16 units, so that an emoji is two. A byte-order mark may
have been counted, and the line endings may have been changed since.
"""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import regex

from coref.errors import InputError
from coref.formats.notes import Notes, on_line, quoted
from coref.text import Span
from coref.translation import gettext

_WIDE = regex.compile(r"[\U00010000-\U0010ffff]")


@dataclass(frozen=True)
class Counting:
    """A text, and a way to count it. `wide` has the offset of each character that counts twice."""

    content: str
    wide: tuple[int, ...] = ()
    shift: int = 0

    def span(self, given: Span) -> Span | None:
        """Returns the span in code points, or None if it is not within the text."""
        if not 0 <= given.start <= given.end:
            return None
        unshifted = (max(0, at - self.shift) for at in given)
        span = Span(*(at - bisect_left(self.wide, at) for at in unshifted))
        return span if span.end <= len(self.content) else None

    def words(self, given: Sequence[Span]) -> str:
        return " ".join(span.of(self.content) for span in filter(None, map(self.span, given)))

    def fits(self, given: Sequence[Span], quote: str) -> bool:
        """Says whether the spans hold the quoted words, which may stop at the end of a line."""
        if not all(map(self.span, given)):
            return False
        there, said = self.words(given), _plain(quote)
        return not said or said in (_plain(there), _plain(there.partition("\n")[0]))


def best_counting(content: str, faults: Callable[[Counting], int], *, utf16: bool) -> Counting:
    """Returns the counting with the fewest faults. `utf16` says which to prefer among equals."""
    tried = []
    for counting in _countings(content, utf16):
        if not (count := faults(counting)):
            return counting
        tried.append((count, counting))
    return min(tried, key=lambda pair: pair[0])[1]


def report_misfits(misfits: list[tuple[int, str, str]], spans: int, notes: Notes) -> None:
    """Notes each span that is not in the text, given as its line, its words and the words there.

    Raises InputError if that is most of them, as the fault is then the text's.
    """
    if len(misfits) > max(1, spans / 2):
        line, words, there = misfits[0]
        raise InputError.at_line(
            line,
            gettext(
                "the span says %(words)s, but the text has %(there)s there, and most others do "
                "not fit either. Was the text edited or normalised after it was annotated?",
                words=quoted(words),
                there=quoted(there),
            ),
        )
    for line, words, _ in misfits:
        what = gettext("A span was left out, as the text does not have its words there")
        notes.add(what, on_line(line, words))


def trimmed(span: Span, content: str) -> Span | None:
    """Returns the span without space at its edges, or None if it is all space."""
    words = span.of(content)
    start = span.start + len(words) - len(words.lstrip())
    return Span(start, start + len(words.strip())) if words.strip() or not words else None


def _countings(content: str, utf16: bool) -> Iterator[Counting]:
    unix = content.replace("\r\n", "\n")
    for text in dict.fromkeys((content, unix, unix.replace("\n", "\r\n"))):
        wide = tuple(found.start() + n for n, found in enumerate(_WIDE.finditer(text)))
        for shift in (0, 1):
            for doubled in dict.fromkeys((wide, ()) if utf16 else ((), wide)):
                yield Counting(text, doubled, shift)


def _plain(words: str) -> list[str]:
    return unicodedata.normalize("NFC", words).split()
