"""Writes the twelve columns of CoNLL-2012, with nothing in those that Paatra has no values for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO

import regex

from coref.document import Document
from coref.formats.io.output import UniqueNames
from coref.formats.notes import Notes
from coref.translation import gettext

_PART = regex.compile(r"(.+)-part([1-9][0-9]{0,8})")
# Tag, parse, lemma, frameset, sense, speaker and named entities.
_UNKNOWN = ("-", "*", "-", "-", "-", "-", "*")


def write(documents: Iterable[Document], stream: IO[bytes], notes: Notes) -> None:
    unique = UniqueNames()
    for document in documents:
        name = unique(regex.sub(r"^#|[\s\x1c-\x1f]+", "_", document.name) or "document")
        stream.write("".join(f"{line}\n" for line in _lines(document, name, notes)).encode())


def _lines(document: Document, name: str, notes: Notes) -> Iterator[str]:
    text = document.text
    # Other readers take any other comment for a token, and want the name without spaces.
    title = "" if name == document.name else " ".join(document.name.split())
    later = _PART.fullmatch(name)
    name, part = (later[1], int(later[2])) if later else (name, 0)
    brackets = _brackets(document, notes)
    yield f"#begin document ({name}); part {part:03}"
    for tokens in text.sentence_tokens:
        for position, index in enumerate(tokens):
            word = "_".join(text.words[index].split()) or "_"
            if word != text.words[index]:
                what = gettext("A space inside a token was written as “_”")
                notes.about(what, document, [text.tokens[index]])
            column = "|".join(brackets.get(index, "-"))
            yield "\t".join((name, str(part), str(position), word, *_UNKNOWN, column))
        yield ""
    yield f"#end document; title {title}" if title else "#end document"


def _brackets(document: Document, notes: Notes) -> dict[int, list[str]]:
    """Returns each token's brackets. Outer mentions open first and close last."""
    numbers = {entity.id: number for number, entity in enumerate(document.annotation.entities)}
    opening: dict[int, list[str]] = defaultdict(list)
    closing: dict[int, list[str]] = defaultdict(list)
    open_until: dict[str, list[int]] = defaultdict(list)
    for mention in document.annotation.mentions:
        tokens = document.text.tokens_in(mention.spans[0])
        first, last, number = tokens[0], tokens[-1], numbers[mention.entity]
        ends = open_until[mention.entity] = [e for e in open_until[mention.entity] if e >= first]
        if any(end < last for end in ends):
            what = gettext("A mention was left out, as it crosses another of its own entity")
            notes.about(what, document, mention.spans)
        elif first == last:
            opening[first].append(f"({number})")
        else:
            ends.append(last)
            opening[first].append(f"({number}")
            closing[last].insert(0, f"{number})")
    return {index: opening[index] + closing[index] for index in opening.keys() | closing.keys()}
