"""Puts each mention on the nodes of a CoNLL-U document, as far as brackets can say it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from coref.annotation import Mention
from coref.document import Document
from coref.formats.notes import Notes
from coref.text import Span
from coref.text.treebank import Block, Row
from coref.translation import gettext


class Node(NamedTuple):
    sentence: int
    row: Row
    span: Span


@dataclass(frozen=True)
class Placed:
    """A mention on the nodes of a file.

    `parts` are runs of node indices, and `head` counts from 1 across them.
    """

    mention: Mention
    parts: tuple[range, ...]
    head: int


def nodes_of(blocks: Sequence[Block]) -> list[Node]:
    return [
        Node(index, row, row.span)
        for index, block in enumerate(blocks)
        for row in block.rows
        if row.span
    ]


def place(document: Document, nodes: list[Node], notes: Notes) -> list[Placed]:
    placed = []
    taken: set[tuple[range, ...]] = set()
    earlier: dict[str, list[tuple[range, ...]]] = defaultdict(list)
    for mention in document.annotation.mentions:
        note = partial(notes.about, document=document, spans=mention.spans)
        covered = [_covered(span, nodes) for span in mention.spans]
        if not all(covered):
            note(gettext("A mention was left out, as it has no word or empty node to stand on"))
            continue
        sentence = nodes[covered[0][0]].sentence
        indices = sorted({i for run in covered for i in run if nodes[i].sentence == sentence})
        parts = _runs(indices)
        near = earlier[mention.entity] = [
            other for other in earlier[mention.entity] if other[-1][-1] >= indices[0]
        ]
        if parts in taken:
            note(gettext("A mention was left out, as it would have the same words as another"))
        elif any(_brackets_clash(parts, other) for other in near):
            note(gettext("A mention was left out, as it crosses another of its own entity"))
        else:
            if nodes[covered[-1][-1]].sentence != sentence:
                note(gettext("A mention was cut at the end of its first sentence"))
            extents = (Span(nodes[run[0]].span.start, nodes[run[-1]].span.end) for run in covered)
            if tuple(extents) != mention.spans:
                note(
                    gettext("A mention was fitted to whole words, as the rows of its file are kept")
                )
            taken.add(parts)
            near.append(parts)
            placed.append(Placed(mention, parts, _head(mention, [nodes[i] for i in indices])))
    return placed


def _brackets_clash(one: tuple[range, ...], other: tuple[range, ...]) -> bool:
    """Says whether brackets with one entity's id could not tell these two mentions apart."""
    if len(one) > 1 and len(other) > 1:
        return True
    return any(
        a[0] < b[0] < a[-1] < b[-1] or b[0] < a[0] < b[-1] < a[-1] for a in one for b in other
    )


def _covered(span: Span, nodes: list[Node]) -> range:
    if span.start == span.end:
        at = bisect_left(nodes, span, key=lambda node: node.span)
        return range(at, at + (at < len(nodes) and nodes[at].span == span))
    first = bisect_right(nodes, span.start, key=lambda node: node.span.end)
    return range(first, bisect_left(nodes, span.end, key=lambda node: node.span.start))


def _runs(indices: list[int]) -> tuple[range, ...]:
    members = set(indices)
    starts = (index for index in indices if index - 1 not in members)
    stops = (index + 1 for index in indices if index + 1 not in members)
    return tuple(map(range, starts, stops))


def _head(mention: Mention, nodes: list[Node]) -> int:
    """Returns the given head, or else the last word that depends on none of the others."""
    spans = [node.span for node in nodes]
    if mention.head in spans:
        return spans.index(mention.head) + 1
    ids = {node.row.id for node in nodes}
    tops = (n for n, node in enumerate(nodes, 1) if node.row.is_word and node.row.head not in ids)
    return max(tops, default=1)
