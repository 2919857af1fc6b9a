"""Tags and a dependency tree for the tokens of a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coref.text.treebank import Block
from coref.translation import gettext_noop

OWN_PARSE = gettext_noop("the file's own parse")


class Word(NamedTuple):
    """A word's Universal Dependencies values. `head` indexes the text's tokens; a root has none.

    `name` is a name recogniser's tag, such as B-NEP, or "_" where none has run.
    """

    lemma: str
    upos: str
    feats: str
    head: int | None
    deprel: str
    name: str = "_"


@dataclass(frozen=True)
class Parse:
    """A word for each token. `analyser` finishes the sentence "Syntax came from …"."""

    analyser: str
    words: tuple[Word, ...]

    @classmethod
    def from_treebank(cls, blocks: Sequence[Block]) -> "Parse | None":
        """Reads a file's own parse, or returns None if it has no tags or only a flat tree."""
        words: list[Word] = []
        for block in blocks:
            rows = [row for row in block.rows if row.is_word]
            index = {row.id: len(words) + offset for offset, row in enumerate(rows)}
            words += [Word(r.lemma, r.upos, r.feats, index.get(r.head), r.deprel) for r in rows]
        if all(word.upos == "_" or word.deprel in ("_", "root", "dep") for word in words):
            return None
        return cls(OWN_PARSE, tuple(words))
