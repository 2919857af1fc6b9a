"""Reads the lines of a CoNLL-U file into blocks, and gives their words a text to stand in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

import regex

from coref.errors import InputError
from coref.formats.io.source import numbered_lines
from coref.text import Span, Text
from coref.text.treebank import Block, Row
from coref.translation import gettext, ngettext

_ID = regex.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")


@dataclass
class Lines:
    """One sentence of the file: its comments, and each row's line number and columns."""

    comments: list[str] = field(default_factory=list)
    rows: list[tuple[int, list[str]]] = field(default_factory=list)


def sentences(content: str) -> Iterator[Lines]:
    sentence = Lines()
    for number, line in chain(numbered_lines(content), [(0, "")]):
        if line.startswith("#"):
            sentence.comments.append(line[1:].strip())
        elif line.strip():
            sentence.rows.append((number, _columns(line, number)))
        elif sentence.rows:
            ids = [columns[0] for _, columns in sentence.rows if columns[0].isdecimal()]
            if not ids or ids != [str(n + 1) for n in range(len(ids))]:
                raise InputError.at_line(
                    sentence.rows[0][0],
                    gettext(
                        "this sentence's words are not numbered 1, 2, 3… Is a blank line missing?"
                    ),
                )
            yield sentence
            sentence = Lines()


def _columns(line: str, number: int) -> list[str]:
    columns = line.rstrip().split("\t")
    if len(columns) != 10:
        raise InputError.at_line(
            number,
            ngettext(
                "CoNLL-U has 10 columns with tabs between them, but this has %(count)s.",
                "CoNLL-U has 10 columns with tabs between them, but this has %(count)s.",
                len(columns),
                count=len(columns),
            ),
        )
    if not _ID.fullmatch(columns[0]) or not columns[1].strip():
        raise InputError.at_line(
            number, gettext("a row must start with the word's number and its form.")
        )
    return columns


def lay_out(document: list[Lines]) -> tuple[Text, tuple[Block, ...]]:
    """Builds a text that is spaced as the file says, and gives each row its span in it."""
    pieces: list[str] = []
    length = 0
    blocks = []
    for sentence in document:
        new_paragraph = any(comment.startswith("newpar") for comment in sentence.comments)
        gap = "" if not pieces else "\n\n" if new_paragraph else "\n"
        joined = _joined_words(sentence)
        rows: list[Row] = []
        after_empty_node = False
        for _, (key, form, *middle, misc) in sentence.rows:
            span = None
            if "-" not in key:
                word = form if key.isdecimal() else ""
                # An empty node stays at the end of the word before it, unless one is there.
                lead = gap if word or not rows else " " if after_empty_node else ""
                pieces.append(lead + word)
                length += len(lead + word)
                span = Span(length - len(word), length)
                after_empty_node = not word
                if word or lead:
                    gap = " " if word and key not in joined else ""
            lemma, upos, xpos, feats, head, deprel, deps = middle
            items = tuple(misc.split("|")) if misc != "_" else ()
            rows.append(Row(span, key, form, lemma, upos, xpos, feats, head, deprel, deps, items))
        blocks.append(Block(tuple(sentence.comments), tuple(rows)))
    tokens = (tuple(row.span for row in b.rows if row.span and row.is_word) for b in blocks)
    return Text("".join(pieces), tuple(tokens)), tuple(blocks)


def _joined_words(sentence: Lines) -> set[str]:
    """Returns the ids of the words that no space follows."""
    forms = {columns[0]: columns[1] for _, columns in sentence.rows}
    joined = set()
    for _, (key, form, *_, misc) in sentence.rows:
        first, _, last = key.partition("-")
        if "SpaceAfter=No" in misc.split("|"):
            joined.add(last or first)
        if last and int(last) - int(first) < len(form):
            parts = [str(n) for n in range(int(first), min(int(last), len(forms)) + 1)]
            if "".join(forms.get(part, "") for part in parts) == form:
                joined.update(part for part, _ in pairwise(parts))
    return joined
