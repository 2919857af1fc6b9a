"""Keeps a CoNLL-U file's rows through a correction that replaces word for word.

Anything else would need a new tree, which only a person can give, so it is refused.
"""

from collections.abc import Sequence
from dataclasses import replace

from coref.corrections.edits import Shift
from coref.errors import InputError
from coref.text import Span, Text
from coref.text.treebank import Block, Row
from coref.translation import gettext


def carry_rows(blocks: Sequence[Block], old: Text, new: Text, shift: Shift) -> tuple[Block, ...]:
    if not blocks:
        return ()
    if len(old.tokens) != len(new.tokens):
        raise _refusal(
            gettext(
                "This document came from CoNLL-U, and its tags and trees would not survive adding "
                "or deleting a word."
            )
        )
    if old.sentence_tokens != new.sentence_tokens:
        raise _refusal(
            gettext(
                "This document came from CoNLL-U, and its tags and trees would not survive "
                "splitting or joining sentences."
            )
        )
    if tuple(map(shift.span, old.tokens)) != new.tokens or _spacing(old) != _spacing(new):
        raise _refusal(
            gettext(
                "This document came from CoNLL-U, and its tags and trees would not survive moving "
                "words, or the spaces between them."
            )
        )
    return tuple(_block(block, shift) for block in blocks)


def _refusal(cause: str) -> InputError:
    rule = gettext("Here a word can only be replaced by one other word. Nothing was changed.")
    return InputError(f"{cause} {rule}")


def _spacing(text: Text) -> list[bool]:
    return [a.end == b.start for a, b in zip(text.tokens, text.tokens[1:], strict=False)]


def _block(block: Block, shift: Shift) -> Block:
    rows = [_row(row, shift) for row in block.rows]
    if all(row.form == was.form for row, was in zip(rows, block.rows, strict=True)):
        return replace(block, rows=tuple(rows))
    for index, row in enumerate(rows):
        was, now = ("".join(r.form for r in _parts(row, side)) for side in (block.rows, rows))
        if was != now:
            if was != row.form:
                raise _refusal(
                    gettext(
                        "This document came from CoNLL-U, and its tags and trees would not survive "
                        "changing a part of the token “%(token)s”.",
                        token=row.form,
                    )
                )
            rows[index] = replace(row, form=now)
    comments = (
        f"text = {_line(rows)}" if comment.partition("=")[0].strip() == "text" else comment
        for comment in block.comments
    )
    return Block(tuple(comments), tuple(rows))


def _row(row: Row, shift: Shift) -> Row:
    if row.span is None:
        return row
    span = shift.span(row.span)
    if not isinstance(span, Span):
        raise _refusal(
            gettext(
                "This document came from CoNLL-U, and its tags and trees would not survive "
                "changing a word that has an empty node inside it."
            )
        )
    if not (row.is_word and shift.touches(row.span)):
        return replace(row, span=span)
    form = span.of(shift.content)
    return replace(row, span=span, form=form, lemma=form if row.lemma == row.form else row.lemma)


def _parts(token: Row, rows: Sequence[Row]) -> list[Row]:
    """Returns the words of a multiword token. Any other row has none."""
    first, _, last = token.id.partition("-")
    if not (first.isdecimal() and last.isdecimal()):
        return []
    return [row for row in rows if row.is_word and int(first) <= int(row.id) <= int(last)]


def _line(rows: Sequence[Row]) -> str:
    parts = {part.id for row in rows for part in _parts(row, rows)}
    tokens = (row for row in rows if "." not in row.id and row.id not in parts)
    return "".join(t.form + ("" if "SpaceAfter=No" in t.misc else " ") for t in tokens).strip()
