"""Writes each document as one line."""

import json
from collections.abc import Iterable
from typing import IO

from coref.document import Document
from coref.formats.io.output import UniqueNames
from coref.formats.notes import Notes


def write(documents: Iterable[Document], stream: IO[bytes], notes: Notes) -> None:
    unique = UniqueNames()
    for document in documents:
        text, annotation = document.text, document.annotation
        sentences = [text.words[tokens.start : tokens.stop] for tokens in text.sentence_tokens]
        chains = ([text.tokens_in(m.spans[0]) for m in c] for c in annotation.chains.values())
        record = {
            "doc_key": unique(document.name),
            "sentences": sentences,
            "speakers": [["-"] * len(sentence) for sentence in sentences],
            "clusters": [[(tokens[0], tokens[-1]) for tokens in chain] for chain in chains],
            "cluster_types": [annotation.entity[key].type for key in annotation.chains],
            "language": document.language,
            "metadata": document.metadata,
        }
        line = json.dumps(record, ensure_ascii=False)
        # Python's splitlines, which many trainers use, would break the line at these.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        stream.write(f"{line}\n".encode())
