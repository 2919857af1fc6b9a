"""Varies gold documents, so that the heads also learn what they will meet outside a corpus."""

from dataclasses import replace
from random import Random

from coref.document import Document
from coref.text import Span, Text


def thinned(document: Document, random: Random) -> Document:
    """Takes out some mentions, and sometimes the types, as a tagger or a person at work would."""
    annotation, share = document.annotation, random.choice((0.05, 0.1, 0.1, 0.3))
    annotation = annotation.with_mentions(m for m in annotation.mentions if random.random() > share)
    if random.random() < 0.25:
        untyped = (replace(entity, type=None) for entity in annotation.entities)
        annotation = annotation.updated(entities=untyped)
    return replace(document, annotation=annotation)


def excerpts(document: Document, count: int, random: Random) -> list[Document]:
    """Cuts out a sentence or two. There a pronoun often starts its entity."""
    sentences = document.text.sentences
    starts = random.sample(range(len(sentences)), min(count, len(sentences)))
    cut = (excerpt(document, sentences[n : n + random.choice((1, 1, 2))]) for n in starts)
    return [one for one in cut if len(one.annotation.mentions) > 1]


def excerpt(document: Document, sentences: tuple[tuple[Span, ...], ...]) -> Document:
    """Makes a document of some sentences in a row, with their mentions."""
    start, end = sentences[0][0].start, sentences[-1][-1].end

    def moved(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple(Span(span.start - start, span.end - start) for span in spans)

    annotation = document.annotation.updated(speeches=()).with_mentions(
        replace(mention, spans=moved(mention.spans))
        for mention in document.annotation.mentions
        if start <= mention.spans[0].start and mention.spans[-1].end <= end
    )
    text = Text(document.text.content[start:end], tuple(map(moved, sentences)))
    return replace(document, text=text, annotation=annotation, treebank=())
