"""Writes each document as one line."""

import json
from collections.abc import Iterable, Sequence
from typing import IO

from coref.document import Document
from coref.formats.conversion.details import details_of
from coref.formats.conversion.speakers import roles_by_token
from coref.formats.io.output import UniqueNames
from coref.formats.notes import Notes
from coref.text import Text


def write(documents: Iterable[Document], stream: IO[bytes], notes: Notes) -> None:
    unique = UniqueNames()
    for document in documents:
        text, annotation = document.text, document.annotation
        numbers = {key: number for number, key in enumerate(annotation.chains)}
        speakers, addressees = roles_by_token(document, numbers, notes)
        chains = ([text.tokens_in(m.spans[0]) for m in c] for c in annotation.chains.values())
        record: dict[str, object] = {
            "doc_key": unique(document.name),
            "sentences": _by_sentence(text.words, text),
            "speakers": _by_sentence(speakers, text),
            "clusters": [[(tokens[0], tokens[-1]) for tokens in chain] for chain in chains],
            "cluster_types": [annotation.entity[key].type for key in annotation.chains],
            "language": document.language,
            "metadata": document.metadata,
        }
        if any(speech.addressee for speech in annotation.speeches):
            record["addressees"] = _by_sentence(addressees, text)
        details = [[details_of(m, annotation) for m in c] for c in annotation.chains.values()]
        if any(map(any, details)):
            record["mention_details"] = details
        line = json.dumps(record, ensure_ascii=False)
        # Python's splitlines, which many trainers use, would break the line at these.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        stream.write(f"{line}\n".encode())


def _by_sentence(values: Sequence[str], text: Text) -> list[Sequence[str]]:
    return [values[tokens.start : tokens.stop] for tokens in text.sentence_tokens]
