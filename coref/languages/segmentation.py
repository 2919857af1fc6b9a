"""Cuts raw text into sentences and tokens, without changing a character of it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import regex

from coref.languages import Language, quotations
from coref.languages.layout import block_starts
from coref.languages.tokens import DANDAS, MARKS, TERMINATORS, terminators, tokenize
from coref.text import Span, Text

_UNSPACED = regex.compile(r"[^\s\x1c-\x1f]+")
_BRACKETS = frozenset(")]}）")
_PAUSES = frozenset(",;،؛")
_CLOSERS = _BRACKETS | _PAUSES | frozenset("’”»」』")
_LINE_BREAK = regex.compile(r"[\n\r\u2028\u2029\x85]")
_ITEM_NUMBER = regex.compile(r"\p{Nd}+(?:\.\p{Nd}+)*")
_LONGEST_ASIDE = 12  # tokens
# What trails a sentence's last mark and is no sentence itself.
_TRAILER = regex.compile(
    r"""
      (?<= DOUBLE ) \h* (?&verse) \h* (?: MARK+ | (?= [\r\n] | \Z ) )   # ॥ १ ॥
    | (?<= DOUBLE ) [\p{L}\p{M}]{1,8} DOUBLE                          # a refrain: ॥टेक॥
    | (?<= MARK ) (?: (?&verse) MARK+ | \h* (?&verse) \h* DOUBLE )    # ।१।
    | \[ [^\[\]\r\n]{1,60} \] (?: : \h? \p{Nd}+ (?: [-–] \p{Nd}+ )? )?  # a reference
    (?(DEFINE) (?<verse> \(? \p{Nd}+ (?: [-–.,/] \p{Nd}+ )* \)? (?: \h? \(? \p{L} \)? )? ))
    """.replace("DOUBLE", "(?:॥|MARK{2})").replace("MARK", f"[{MARKS}]"),
    regex.VERBOSE,
)


def segment(content: str, language: Language, breaks: Iterable[int] = ()) -> Text:
    """Cuts a text. A sentence also starts with the first token from each offset in `breaks`."""
    splitter = _Splitter(content, language, breaks)
    spans = splitter.tokens.spans
    edges = pairwise([*splitter.starts(), len(spans)])
    return Text(content, tuple(tuple(spans[first:stop]) for first, stop in edges))


def as_tokenised(text: Text) -> Text:
    """Splits only at spaces and line ends, if a tool has already tokenised the text."""
    content = text.content
    punctuation = TERMINATORS | {","}
    marks = [token for token in text.tokens if token.of(content) in punctuation]
    apart = sum(content[mark.start - 1].isspace() for mark in marks)
    lines = [
        tokens
        for line in regex.finditer(r"[^\r\n]+", content)
        if (tokens := [Span(*w.span()) for w in _UNSPACED.finditer(content, *line.span())])
    ]
    ended = sum(not line[-1].of(content)[0].isalnum() for line in lines)
    # Many people type a space before a danda, but few do before a comma too.
    commas = any(token.of(content) == "," for line in lines for token in line)
    if not commas or apart < 0.9 * len(marks) or ended < 0.8 * len(lines):
        return text
    return Text(content, tuple(map(tuple, lines)))


def in_sentences(tokens: Sequence[str]) -> list[list[str]]:
    """Groups tokens into sentences, for a file that marks none."""
    sentences: list[list[str]] = [[]]
    ended = False
    for word in tokens:
        if ended and word not in _CLOSERS | TERMINATORS:
            ended = False
            sentences.append([])
        sentences[-1].append(word)
        ended = ended or word in TERMINATORS
    return sentences


class _Splitter:
    def __init__(self, content: str, language: Language, breaks: Iterable[int]) -> None:
        self.tokens, self._language = tokenize(content, language), language
        self._offsets = [span.start for span in self.tokens.spans]
        offsets = (*block_starts(content, language), *breaks)
        self._blocks = {bisect_left(self._offsets, at) for at in offsets} | {len(self._offsets)}
        self._ends = terminators(self.tokens, language)
        self._closing = quotations.closing_marks(self.tokens, self._blocks)
        self._stops = sorted(self._ends | self._blocks)

    def starts(self) -> Iterator[int]:
        """Yields the index of each sentence's first token."""
        first = 0
        while first < len(self._offsets):
            yield first
            first = self._next_start(first)

    def _next_start(self, first: int) -> int:
        at = first
        while at == first or at not in self._blocks:
            if at in self._ends and not self._numbers_item(first, at):
                mark, at = at, self._past_closers(at)
                if at in self._blocks or not self._carries_on(first, mark, at):
                    break
            else:
                at += 1
        return at

    def _numbers_item(self, first: int, at: int) -> bool:
        word = self.tokens.word
        return at == first + 1 and word(at) == "." and bool(_ITEM_NUMBER.fullmatch(word(first)))

    def _past_closers(self, mark: int) -> int:
        """Returns the first token that does not belong with the mark before it."""
        tokens, at = self.tokens, mark + 1
        while at not in self._blocks:
            same_line = not _LINE_BREAK.search(tokens.gap(at))
            if trailer := _TRAILER.match(tokens.content, tokens.spans[at - 1].end):
                at = max(at + 1, bisect_left(self._offsets, trailer.end()))
            elif (at in self._closing and (same_line or self._closing[at] is not None)) or (
                same_line and (at in self._ends or tokens.word(at) in _BRACKETS)
            ):
                at += 1
            else:
                break
        return at

    def _lacks_capital(self, first: int, mark: int, following: int) -> bool:
        """Says whether a small letter follows, in a sentence that began with a capital."""
        written = self.tokens.written
        if written[mark] in DANDAS or not written[following].islower():
            return False
        letters = (written[at][0] for at in range(first, mark) if written[at][0].isalpha())
        return next(letters, "").isupper()

    def _carries_on(self, first: int, mark: int, following: int) -> bool:
        """Says whether the sentence goes on after a mark and the closers that belong with it."""
        tokens, language = self.tokens, self._language
        word, last = tokens.word(following), following - 1
        if word in _PAUSES or self._lacks_capital(first, mark, following):
            return True
        exclaims = tokens.written[mark] not in DANDAS and tokens.word(mark) != "."
        if tokens.word(last) == ")":  # an aside (like this!) inside a sentence
            return exclaims and "(" in tokens.written[max(first + 1, mark - _LONGEST_ASIDE) : mark]
        if last not in self._closing:
            return False
        if word in language.genitives | language.datives | language.ergatives:
            return True
        opening = self._closing[last]
        if opening is not None:
            joins = word in language.conjunctions and word not in language.pronouns
            if exclaims and opening > first and joins:
                return True
            if opening not in self._blocks and quotations.is_introduced(tokens, opening, language):
                return False
            if opening > first and word in language.case_markers:
                return True
        stop = self._stops[bisect_left(self._stops, following)]
        between = exclaims and opening == first and not _LINE_BREAK.search(tokens.gap(following))
        return quotations.starts_speech_tag(tokens, following, stop, language, between=between)
