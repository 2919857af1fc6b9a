"""Writes the twelve columns of CoNLL-2012, with nothing in those that Paatra has no values for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO

import regex

from coref.annotation import Mention
from coref.document import Document
from coref.formats.conversion.speakers import roles_by_token
from coref.formats.io.output import UniqueNames
from coref.formats.notes import Notes
from coref.translation import gettext

_PART = regex.compile(r"(.+)-part([1-9][0-9]{0,8})")
# Tag, parse, lemma, frameset, and sense.
_UNKNOWN = ("-", "*", "-", "-", "-")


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
    numbers = {entity.id: number for number, entity in enumerate(document.annotation.entities)}
    brackets, kept = _brackets(document, numbers, notes)
    if len(kept) < len(document.annotation.mentions):
        document = replace(document, annotation=document.annotation.with_mentions(kept))
    speakers, _addressees = roles_by_token(document, numbers, notes)
    if any(speech.addressee for speech in document.annotation.speeches):
        notes.add(gettext("This format has no place for addressees"), document.name)
    yield f"#begin document ({name}); part {part:03}"
    for tokens in text.sentence_tokens:
        for position, index in enumerate(tokens):
            word = "_".join(text.words[index].split()) or "_"
            if word != text.words[index]:
                what = gettext("A space inside a token was written as “_”")
                notes.about(what, document, [text.tokens[index]])
            column = "|".join(brackets.get(index, "-"))
            place = (name, str(part), str(position))
            yield "\t".join((*place, word, *_UNKNOWN, speakers[index], "*", column))
        yield ""
    yield f"#end document; title {title}" if title else "#end document"


def _brackets(
    document: Document, numbers: dict[str, int], notes: Notes
) -> tuple[dict[int, list[str]], list[Mention]]:
    """Returns each token's brackets, and their mentions. Outer ones open first and close last."""
    kept = []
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
            continue
        kept.append(mention)
        if first == last:
            opening[first].append(f"({number})")
        else:
            ends.append(last)
            opening[first].append(f"({number}")
            closing[last].insert(0, f"{number})")
    return {at: opening[at] + closing[at] for at in opening.keys() | closing.keys()}, kept
