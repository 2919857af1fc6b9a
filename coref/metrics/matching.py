"""Matches mentions by their heads or in part, as the official CorefUD scorer does.

First, zero mentions of one sentence are paired by their enhanced dependencies. Then equal mentions
are paired, and then the rest, so that the most words of the key's are covered.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from coref.annotation import Mention
from coref.document import Document
from coref.text import Span


class Match(StrEnum):
    EXACT = "exact"
    PARTIAL = "partial"  # the response lies within the key's mention, and has its head
    HEAD = "head"


# A node's place in any copy of its text: the number of words up to it, whether it is an empty node
# that starts a sentence, and its number among the empty nodes there.
_Place = tuple[int, bool, int]


class _Node(NamedTuple):
    span: Span
    place: _Place
    sentence: int
    dependencies: frozenset[tuple[str, str]] = frozenset()

    @property
    def is_empty(self) -> bool:
        return self.span.start == self.span.end


@dataclass(frozen=True)
class Matchable:
    """A mention among the nodes. `margins` are the characters that it leaves out of its words."""

    places: tuple[_Place, ...]
    margins: tuple[int, int]
    telling_head: _Place | None  # the head, where that tells two mentions apart
    head: _Node = field(compare=False)


def entities_of(document: Document, match: Match) -> list[list[Matchable]]:
    nodes = list(_rows(document) if document.treebank else _tokens(document))
    # The official scorer takes the first word where CoNLL-U names no head. Paatra writes the last.
    usual = 0 if document.treebank else -1
    entities = (
        list(dict.fromkeys(filter(None, (_matchable(m, nodes, usual, match) for m in chain))))
        for chain in document.annotation.chains.values()
    )
    return list(filter(None, entities))


def matches(
    key: Iterable[Matchable], response: Iterable[Matchable], match: Match
) -> dict[Hashable, Hashable]:
    """Returns each mention's match, for those that are matched with an unequal one.

    The official scorer has one table for both sides, in which the response's entries prevail. So a
    key's zero is lost if another of the response's has moved to its place, and that is kept here.
    """
    ours, theirs = set(key), set(response)
    our_zeros, their_zeros = ([m for m in side if m.head.is_empty] for side in (ours, theirs))
    pairs = _paired(our_zeros, their_zeros, lambda m: [m.head.sentence], _alike_as_zeros)
    ours -= {one for one, _ in pairs}
    theirs -= {other for _, other in pairs}
    similarity = _same_head if match is Match.HEAD else _within
    pairs += _paired(ours - theirs, theirs - ours, lambda m: m.places, similarity)
    unequal = [(one, other) for one, other in pairs if one != other]
    return dict([*unequal, *((other, one) for one, other in unequal)])


def _paired(
    key: Collection[Matchable],
    response: Collection[Matchable],
    neighbourhoods: Callable[[Matchable], Iterable[Hashable]],
    similarity: Callable[[Matchable, Matchable], float],
) -> list[tuple[Matchable, Matchable]]:
    """Returns the best pairs. Among equals, the order of the whole table decides."""
    from scipy.optimize import linear_sum_assignment  # slow to import

    rows, columns = (
        sorted(side, key=lambda m: (m.places[0], m.places[-1], len(m.places), m.places, m.margins))
        for side in (key, response)
    )
    near = defaultdict(list)
    for column, mention in enumerate(columns):
        for neighbourhood in neighbourhoods(mention):
            near[neighbourhood].append(column)
    costs = np.zeros((len(rows), len(columns)))
    for row, mention in enumerate(rows):
        for column in {at for where in neighbourhoods(mention) for at in near[where]}:
            costs[row, column] = -similarity(mention, columns[column])
    best = zip(*linear_sum_assignment(costs), strict=True)
    return [(rows[row], columns[column]) for row, column in best if costs[row, column]]


def _same_head(key: Matchable, response: Matchable) -> float:
    return _covered(key, response) if key.head.place == response.head.place else 0


def _within(key: Matchable, response: Matchable) -> float:
    inside = key.head.place in response.places and set(response.places) <= set(key.places)
    return _covered(key, response) if inside else 0


def _covered(key: Matchable, response: Matchable) -> float:
    return len(set(key.places) & set(response.places)) / len(key.places)


def _alike_as_zeros(key: Matchable, response: Matchable) -> float:
    ours, theirs = key.head.dependencies, response.head.dependencies
    parents = ({parent for parent, _ in side} for side in (ours, theirs))
    return 10 * _f1(ours, theirs) + _f1(*parents)


def _f1(ours: Collection[Hashable], theirs: Collection[Hashable]) -> float:
    if not (shared := len(set(ours) & set(theirs))):
        return 0
    recall, precision = shared / len(ours), shared / len(theirs)
    return 2 * recall * precision / (recall + precision)


def _rows(document: Document) -> Iterator[_Node]:
    for block, tokens in zip(document.treebank, document.text.sentence_tokens, strict=True):
        for row in block.rows:
            if row.span:
                word, _, empty = row.id.partition(".")
                place = (tokens.start + int(word), not int(word), int(empty or 0))
                edges = (edge.partition(":")[::2] for edge in row.deps.split("|") if ":" in edge)
                yield _Node(row.span, place, tokens.start, frozenset(edges))


def _tokens(document: Document) -> list[_Node]:
    """Returns the nodes that the document would have in CoNLL-U."""
    text = document.text
    sentences = [text.sentence_tokens[index] for index in text.sentence_of]
    nodes = [
        _Node(token, (at + 1, False, 0), sentences[at].start)
        for at, token in enumerate(text.tokens)
    ]
    spans = {span for mention in document.annotation.mentions for span in mention.spans}
    counts: Counter[tuple[int, bool]] = Counter()
    for zero in sorted(span for span in spans if span.start == span.end):
        before = bisect_left(text.tokens, zero)
        leads = not before or any(t.start == zero.start for t in text.tokens[before : before + 1])
        sentence = sentences[before if leads else before - 1]
        where = (before, before == sentence.start)
        counts[where] += 1
        parent = min(before + 1, sentence.stop) - sentence.start
        edges = frozenset([(str(parent), "dep")])
        nodes.append(_Node(zero, (*where, counts[where]), sentence.start, edges))
    return sorted(nodes, key=lambda node: node.span)


def _matchable(mention: Mention, nodes: list[_Node], usual: int, match: Match) -> Matchable | None:
    covered = list(dict.fromkeys(node for span in mention.spans for node in _on(span, nodes)))
    if not covered:
        return None
    words = [node for node in covered if not node.is_empty] if usual else covered
    named = _on(mention.head, nodes) if mention.head else []
    head = named[-1] if named else (words or covered)[usual]
    margins = (
        mention.spans[0].start - covered[0].span.start,
        covered[-1].span.end - mention.spans[-1].end,
    )
    places = tuple(node.place for node in covered)
    return Matchable(places, margins, head.place if match is Match.HEAD else None, head)


def _on(span: Span, nodes: list[_Node]) -> list[_Node]:
    """Returns the nodes of a span. An empty node at its edge is not one of them."""
    if span.start == span.end:
        at = bisect_left(nodes, span, key=lambda node: node.span)
        return [node for node in nodes[at : at + 1] if node.span == span]
    first = max(0, bisect_right(nodes, span.start, key=lambda node: node.span.start) - 2)
    near = nodes[first : bisect_left(nodes, span.end, key=lambda node: node.span.start)]
    return [node for node in near if node.span.end > span.start]
