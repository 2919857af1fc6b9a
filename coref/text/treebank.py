"""The lines of a CoNLL-U file, kept so that they can go back out as they came in."""

from dataclasses import dataclass, replace

import regex

from coref.text import Span

ROLE = regex.compile(r"(speaker|addressee)\s*=\s*(.*?)\s*")


@dataclass(frozen=True)
class Row:
    """A word, an empty node (with an empty span) or a multiword token (with none)."""

    span: Span | None
    id: str
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: tuple[str, ...] = ()

    @property
    def is_word(self) -> bool:
        return self.id.isdecimal()


@dataclass(frozen=True)
class Block:
    """One sentence: its comments, without the hash, and its rows."""

    comments: tuple[str, ...]
    rows: tuple[Row, ...]


def without_roles(block: Block) -> Block:
    """Takes out the comments that say who speaks, and to whom."""
    return replace(block, comments=tuple(c for c in block.comments if not ROLE.fullmatch(c)))
