"""A text for a format that gives only words, and spans for its mentions."""

from bisect import bisect_left
from collections.abc import Sequence

from coref.errors import InputError
from coref.text import Span, Text
from coref.translation import gettext


class Words:
    """The words of a document, by their index in it. Blank ones are counted, but are not tokens."""

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        kept = ([word.strip() for word in sentence if word.strip()] for sentence in sentences)
        self.text = Text.from_words(filter(None, kept))
        if not self.text.sentences:
            raise InputError(gettext("The document has no words."))
        given = (word for sentence in sentences for word in sentence)
        self._indices = [index for index, word in enumerate(given) if word.strip()]

    def span(self, first: int, last: int) -> Span | None:
        """Returns the span from one word to another, both included, or None if all are blank."""
        start, stop = bisect_left(self._indices, first), bisect_left(self._indices, last + 1)
        tokens = self.text.tokens
        return Span(tokens[start].start, tokens[stop - 1].end) if start < stop else None


def merged(spans: Sequence[Span], content: str) -> tuple[Span, ...]:
    """Sorts the spans, and joins those that overlap or have only space between them."""
    result: list[Span] = []
    for span in sorted(set(spans)):
        last = result[-1] if result else None
        if last and span.start < last.end:
            result[-1] = Span(last.start, max(last.end, span.end))
        elif last and _touch(last, span, content):
            result[-1] = Span(last.start, span.end)
        else:
            result.append(span)
    return tuple(result)


def _touch(one: Span, other: Span, content: str) -> bool:
    """Says whether only space separates two spans. An empty span never touches another."""
    between = range(one.end, other.start)
    filled = one.start < one.end and other.start < other.end
    return filled and all(content[at].isspace() for at in between)
