"""A text, cut into sentences and tokens. Every offset counts code points."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from coref.errors import InputError
from coref.text.normalization import normalize
from coref.translation import gettext


class Span(NamedTuple):
    """The characters from `start` up to, but not including, `end`."""

    start: int
    end: int

    def of(self, content: str) -> str:
        return content[self.start : self.end]


@dataclass(frozen=True)
class Text:
    """The characters exactly as they came, and each sentence as the spans of its tokens."""

    content: str
    sentences: tuple[tuple[Span, ...], ...]

    @classmethod
    def from_words(cls, sentences: Iterable[Sequence[str]]) -> "Text":
        """Builds a text from tokens, with a space between words and a line for each sentence."""
        lines, spans, offset = [], [], 0
        for sentence in sentences:
            starts = list(accumulate((len(word) + 1 for word in sentence), initial=offset))
            spans.append(
                tuple(Span(at, at + len(word)) for at, word in zip(starts, sentence, strict=False))
            )
            lines.append(" ".join(sentence))
            offset = starts[-1]
        return cls("\n".join(lines), tuple(spans))

    @cached_property
    def tokens(self) -> tuple[Span, ...]:
        return tuple(token for sentence in self.sentences for token in sentence)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(token.of(self.content) for token in self.tokens)

    @cached_property
    def sentence_of(self) -> tuple[int, ...]:
        """Gives the index of each token's sentence."""
        return tuple(index for index, sentence in enumerate(self.sentences) for _ in sentence)

    @cached_property
    def sentence_tokens(self) -> tuple[range, ...]:
        """Gives the indices of each sentence's tokens."""
        ends = accumulate(map(len, self.sentences))
        return tuple(range(end - len(s), end) for end, s in zip(ends, self.sentences, strict=True))

    @cached_property
    def normalized(self) -> tuple[str, ...]:
        """Gives the words in their normalized form."""
        return tuple(map(normalize, self.words))

    @cached_property
    def _edges(self) -> tuple[list[int], list[int]]:
        return [start for start, _ in self.tokens], [end for _, end in self.tokens]

    def tokens_in(self, span: Span) -> range:
        """Returns the indices of the tokens that share a character with the span."""
        starts, ends = self._edges
        first = bisect_right(ends, span.start)
        if span.start == span.end:
            return range(first, first)
        return range(first, bisect_left(starts, span.end))

    def gap_after(self, token: int) -> str:
        """Returns what stands between a token and the next, with any white space as one space."""
        if token + 1 == len(self.tokens):
            return ""
        gap = self.content[self.tokens[token].end : self.tokens[token + 1].start]
        return " " if any(map(str.isspace, gap)) else gap

    def starts_paragraph(self, sentence: int) -> bool:
        if sentence == 0:
            return True
        gap = Span(self.sentences[sentence - 1][-1].end, self.sentences[sentence][0].start)
        return len(f".{gap.of(self.content)}.".splitlines()) > 2

    def validate(self) -> None:
        if not self.sentences or not all(self.sentences):
            raise InputError(gettext("The text, or one of its sentences, has no words."))
        reached = 0
        for token in self.tokens:
            if not reached <= token.start < token.end <= len(self.content):
                raise InputError(
                    gettext(
                        "The token %(token)s is empty, out of order or outside the text.",
                        token=list(token),
                    )
                )
            reached = token.end


def wording(content: str, spans: Iterable[Span]) -> str:
    """Returns the words that spans cover, on one line, with an ellipsis for each gap."""
    return " … ".join(" ".join(span.of(content).split()) or "∅" for span in spans)
