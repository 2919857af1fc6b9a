"""What the readers of unannotated text share: paragraphs and headings, made into documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from coref.document import Document
from coref.formats.io import limits
from coref.formats.io.source import Source
from coref.formats.plain import document_of

_BREAK = "\n\n"


class Block(NamedTuple):
    """A paragraph or a list item, or a heading if it has a `level`, where 1 is the highest.

    `anchors` are the ids by which a table of contents can point at it.
    """

    text: str
    level: int = 0
    anchors: tuple[str, ...] = ()


class Heading(NamedTuple):
    """The characters of a text that are a heading."""

    start: int
    end: int
    level: int

    def of(self, content: str) -> str:
        return content[self.start : self.end]


@dataclass(frozen=True)
class Prose:
    """What a reader gives when it knows more than the documents.

    That is the `headings` of its one document, or the `book` whose chapters they are, in order.
    """

    documents: list[Document]
    headings: list[Heading] = field(default_factory=list)
    book: str = ""


def prose_of(blocks: Sequence[Block], source: Source, /, **metadata: str) -> Prose:
    """Makes one document, with a blank line between its blocks."""
    headings, start = [], 0
    for block in blocks:
        if block.level:
            headings.append(Heading(start, start + len(block.text), block.level))
        start += len(block.text) + len(_BREAK)
    limits.check_length(start - len(_BREAK))
    document = document_of(_BREAK.join(block.text for block in blocks), source)
    return Prose([replace(document, metadata=stated(metadata.items()))], headings)


def stated(metadata: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Returns the values that are not blank, each on one line."""
    return {key: " ".join(text.split()) for key, text in metadata if text.strip()}


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
