"""Takes a document's links away before resolving, and puts a resolver's in their place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from coref.annotation import Annotation, Entity
from coref.document import Document
from coref.languages import language_for
from coref.languages.kinds import default_canonical


def unlinked(document: Document) -> Document:
    """Keeps only the mentions' spans and types, with each mention in an entity of its own."""
    given = document.annotation
    annotation = Annotation.of(
        (replace(m, entity=f"e{m.id}", kind=None, fields={}) for m in given.mentions),
        (Entity(f"e{m.id}", m.id, given.type_of(m)) for m in given.mentions),
    )
    return replace(document, annotation=annotation)


def linked(document: Document, labels: Sequence[int]) -> Document:
    """Returns the document with an entity for each label."""
    given, language = document.annotation, language_for(document.language)
    chains = defaultdict(list)
    for mention, label in zip(given.mentions, labels, strict=True):
        chains[label].append(mention)
    mentions, entities = [], []
    for number, chain in enumerate(chains.values(), start=1):
        mentions += [replace(mention, entity=f"e{number}") for mention in chain]
        canonical = default_canonical(chain, document.text.content, language)
        type = next(filter(None, map(given.type_of, chain)), None)
        entities.append(Entity(f"e{number}", canonical.id, type))
    return replace(document, annotation=Annotation.of(mentions, entities))
