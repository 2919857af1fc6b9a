"""Long documents for benchmarks, made by joining those of a corpus under PAATRA_TEST_DATA."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from coref import formats
from coref.annotation import Annotation
from coref.document import Document
from coref.text import Span, Text

FOLDERS = {"hi": "hindi", "bn": "bengali"}


@cache
def corpus(language: str, split: str, kind: str = "") -> list[Document]:
    path = Path(
        os.environ["PAATRA_TEST_DATA"], "corpora", FOLDERS[language] + kind, f"{split}.conllu"
    )
    return formats.read(path.read_bytes(), formats.FORMATS["corefud"], split, language).documents


def joined(language: str, mention_count: int, first: int = 0) -> Document:
    """As many of the training documents as give that many mentions, with their gold entities."""
    content, sentences, mentions, entities = "", [], [], []
    for number, document in enumerate(corpus(language, "train")[first:]):
        if len(mentions) >= mention_count:
            break

        def moved(spans: tuple[Span, ...], by: int = len(content)) -> tuple[Span, ...]:
            return tuple(Span(start + by, end + by) for start, end in spans)

        content += document.text.content + "\n\n"
        sentences += map(moved, document.text.sentences)
        mentions += [
            replace(m, id=f"d{number}{m.id}", spans=moved(m.spans), head=None)
            for m in document.annotation.mentions
        ]
        entities += [
            replace(e, canonical=f"d{number}{e.canonical}") for e in document.annotation.entities
        ]
    text = Text(content, tuple(sentences))
    return Document("joined", text, Annotation.of(mentions, entities), language)
