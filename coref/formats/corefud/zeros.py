"""Gives zero mentions empty nodes among the rows of an imported file.

An empty node can hang only from the enhanced graph, and UD's validator wants that graph in every
sentence of a file or in none.
"""

from bisect import bisect_right
from dataclasses import replace

from coref.document import Document
from coref.text import Span
from coref.text.treebank import Block, Row


def zeros_without_nodes(document: Document) -> list[Span]:
    spans = (span for mention in document.annotation.mentions for span in mention.spans)
    zeros = {span for span in spans if span.start == span.end}
    return sorted(zeros.difference(row.span for block in document.treebank for row in block.rows))


def with_empty_nodes(document: Document, zeros: list[Span]) -> list[Block]:
    blocks = list(document.treebank)
    starts = [sentence[0].start for sentence in document.text.sentences]
    for zero in zeros:
        number = max(0, bisect_right(starts, zero.start) - 1)
        blocks[number] = _with_node(blocks[number], zero)
    return blocks


def enhanced(line: bytes) -> bytes:
    """Gives a word's line the basic dependency as its enhanced one, if it has none."""
    columns = line.split(b"\t")
    if columns[0].isdigit() and columns[8] == b"_":
        columns[8] = columns[6] + b":" + columns[7]
    return b"\t".join(columns)


def _with_node(block: Block, zero: Span) -> Block:
    """Adds a node, unless it would be inside a word or change the ids of other empty nodes."""
    nodes = [(at, row, row.span) for at, row in enumerate(block.rows) if row.span]
    before = [(at, row) for at, row, span in nodes if span.end <= zero.start]
    if any(span.start < zero.start or not row.is_word for _, row, span in nodes[len(before) :][:1]):
        return block
    at, last = (before[-1][0] + 1, before[-1][1].id) if before else (0, "0")
    word, _, count = last.partition(".")
    head = min(int(word) + 1, sum(row.is_word for row in block.rows))
    node = Row(zero, f"{word}.{int(count or 0) + 1}", "_", deps=f"{head}:dep")
    return replace(block, rows=(*block.rows[:at], node, *block.rows[at:]))
