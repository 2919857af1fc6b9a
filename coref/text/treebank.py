"""The lines of a CoNLL-U file, kept so that they can go back out as they came in."""

from dataclasses import dataclass

from coref.text import Span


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
