"""Notes what a CoNLL-U file may mean as mentions, in a notation that Paatra does not read."""

from collections.abc import Iterator

import regex

from coref.document import Document
from coref.formats.notes import Notes, quoted
from coref.translation import gettext

_ABOUT_MENTIONS = regex.compile(
    r"(?i)[ck]o_?ref|cluster|chain|mention|entit|markable|anaph|antec|referent|^split|^bridging"
    r"|^(?:ner?|eid|ref|identity)$"
)
_BRACKETS = regex.compile(r"\(\w+\)?|\w+\)")
# Universal Dependencies' own attributes, and what its parsers and Indian treebanks add.
_ABOUT_WORDS = regex.compile(
    r"Space.*|Correct.*|L?Translit|M?Gloss|MSeg|Lang|LId|LDeriv|TokenRange|(?:start|end)_char"
    r"|Chunk(?:Id|Type)|Vib|Tam|AltTag|Stype|NewPar|Cxn.*|_|"
)


def note_unread(documents: list[Document], notes: Notes) -> None:
    """Notes any item that is named like coreference and, in a file with no mentions, any other."""
    annotated = any(document.annotation.mentions for document in documents)
    for key in dict.fromkeys(key for one in documents for key in _keys(one, annotated)):
        what = gettext("Annotation was not read as mentions, and is kept only for CoNLL-U export")
        notes.add(what, quoted(key))


def _keys(document: Document, annotated: bool) -> Iterator[str]:
    for block in document.treebank:
        for comment in block.comments:
            key, equals, _ = comment.partition("=")
            if equals and _ABOUT_MENTIONS.search(key):
                yield f"# {key.strip()}"
    items = {item: None for block in document.treebank for row in block.rows for item in row.misc}
    for item in items:
        key, _, value = item.partition("=")
        if _ABOUT_WORDS.fullmatch(key):
            continue
        if not annotated or _ABOUT_MENTIONS.search(key) or _BRACKETS.fullmatch(value or key):
            yield key
