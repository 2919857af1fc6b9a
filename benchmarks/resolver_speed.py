"""How long `mln` takes over a story and over a novel, without the database, and in what memory."""

import os
import resource
import time
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import numpy as np

import coref
from coref import encoder
from coref.annotation import Annotation
from coref.document import Document
from coref.encoder import SHIPPED, Embedding
from coref.resolvers.partitions import linked
from coref.suggesters import DEFAULT, SUGGESTERS
from coref.suggestions import Options, Progress, with_suggested
from coref.text import Span, Text

REPEATS = 9
COPIES_IN_A_NOVEL = 21


@dataclass
class Given:
    embedding: Embedding

    def parse(self) -> None:
        return None

    def embed(self, encoder: str) -> Embedding:
        return self.embedding


def measure(title: str, document: Document, embedding: Embedding) -> None:
    """A refresh follows the accepting of one more suggestion, with the first 40 accepted before."""
    began = time.perf_counter()
    options = Options(finds_mentions=True)
    prepared = SUGGESTERS[DEFAULT].prepare(document, Given(embedding), options)
    said = prepared.suggest(Annotation(), Progress(), 0)
    first, times = time.perf_counter() - began, []
    for count in range(40, 40 + REPEATS):
        decisions = linked(with_suggested(document, said.mentions[:count]), said.labels[:count])
        began = time.perf_counter()
        prepared.suggest(decisions.annotation, Progress(), 0)
        times.append(time.perf_counter() - began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(
        f"{title}: {len(document.text.tokens)} tokens, {len(said.mentions)} suggestions, first run "
        f"{first:.2f} s, refresh {1000 * median(times):.0f} ms, peak memory {peak:.1f} GB"
    )


def repeated(text: Text, times: int) -> Text:
    sentences = tuple(
        tuple(Span(start + shift, end + shift) for start, end in sentence)
        for shift in range(0, times * len(text.content), len(text.content))
        for sentence in text.sentences
    )
    return Text(text.content * times, sentences)


if __name__ == "__main__":
    path = Path(os.environ["PAATRA_TEST_DATA"], "texts", "hi-idgah.txt")
    [story] = coref.read(path, language="hi")
    encoder.fetch(SHIPPED)
    encoder.load(SHIPPED)
    began = time.perf_counter()
    vectors = encoder.embed(story.text, SHIPPED).vectors
    print(f"Embedding: {len(vectors) / (time.perf_counter() - began):.0f} tokens a second")
    measure("Idgah", story, Embedding(SHIPPED, vectors))
    novel = replace(story, text=repeated(story.text, COPIES_IN_A_NOVEL))
    measure("Novel", novel, Embedding(SHIPPED, np.tile(vectors, (COPIES_IN_A_NOVEL, 1))))
