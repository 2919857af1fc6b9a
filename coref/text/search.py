"""Finds words in a text however they are spelled, as far as `normalize` can tell."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import regex

from coref.text import Span, Text
from coref.text.normalization import normalize

_INVISIBLE = regex.compile(r"\p{Cf}")


class Hit(NamedTuple):
    """A match.

    `span` takes in whole tokens, because a normalized word has no offsets of its own.
    """

    span: Span
    sentence: int


def normalized_query(query: str) -> str:
    """Also makes the two apostrophes one, which rules must tell apart as quotation marks."""
    plain = _INVISIBLE.sub("", query).replace("’", "'")
    return " ".join(map(normalize, plain.split())).strip()


def normalized_copy(text: Text) -> str:
    """Returns the text in a form that contains a normalized query just where `hits` finds it."""
    return "".join(_pieces(text))


def hits(text: Text, query: str) -> list[Hit]:
    wanted = normalized_query(query)
    if not wanted:
        return []
    pieces = _pieces(text)
    ends = list(accumulate(map(len, pieces)))
    found = []
    for match in regex.finditer(regex.escape(wanted), "".join(pieces)):
        first, last = bisect_right(ends, match.start()), bisect_right(ends, match.end() - 1)
        span = Span(text.tokens[first].start, text.tokens[last].end)
        found.append(Hit(span, text.sentence_of[first]))
    return list(dict.fromkeys(found))


def _pieces(text: Text) -> list[str]:
    """Returns each token, normalized, after a space if it has any before it."""
    content, pieces, reached = text.content, [], 0
    for start, end in text.tokens:
        pieces.append(_piece(content[reached:end], start - reached))
        reached = end
    return pieces


@lru_cache(maxsize=1 << 16)
def _piece(written: str, gap: int) -> str:
    return " " * any(map(str.isspace, written[:gap])) + normalized_query(written[gap:])
