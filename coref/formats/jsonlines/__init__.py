"""jsonlines, as e2e-coref and its successors use it: one JSON object a line, each a document.

`sentences` are lists of words. Each mention in `clusters` is `[first, last]`: both are included,
and both count words from the start of the document. PreCo's `[sentence, start, end]` counts within
a sentence and excludes the end. With a `subtoken_map`, the words are a tokeniser's pieces.
`speakers` and `addressees` have the shape of `sentences`, and `mention_details` that of `clusters`.
"""

from coref.document import Document
from coref.formats.conversion.capabilities import DETAILS, Holds
from coref.formats.io.source import Source
from coref.formats.jsonlines.writer import write
from coref.formats.notes import Notes

__all__ = ["HOLDS", "read", "write"]

HOLDS = Holds.TOKENS | Holds.TYPES | Holds.METADATA | Holds.SPEECH | DETAILS


def read(source: Source, notes: Notes) -> list[Document]:
    from coref.formats.jsonlines import reader  # whose pydantic is slow to import

    return reader.read(source, notes)
