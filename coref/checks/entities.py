"""Entities that lack a type or a telling canonical mention."""

from collections.abc import Iterator

from coref.annotation import Kind
from coref.checks.base import DocumentIndex, Finding
from coref.editing.commands import SetCanonical, SetType


def pronouns_as_canonical(index: DocumentIndex) -> Iterator[Finding]:
    for entity in index.annotation.entities:
        name = next(filter(index.is_name, index.annotation.chains[entity.id]), None)
        if name and index.kind[entity.canonical] is Kind.PRONOUN:
            spans = index.annotation.mention[entity.canonical].spans
            yield Finding(
                spans,
                f"The pronoun {index.quoted(*spans)} is canonical, although this actor has a name.",
                f"Use {index.quoted(*name.spans)}",
                SetCanonical(mention=name.id),
            )


def untyped_entities(index: DocumentIndex) -> Iterator[Finding]:
    for entity in index.annotation.entities:
        if entity.type is None:
            runs = (index.tokens.get(m.id) for m in index.annotation.chains[entity.id])
            guesses = (index.language.type_of_noun(index.words[run[-1]]) for run in runs if run)
            name = next(
                (guess for guess in guesses if guess and guess in index.types), index.types[0]
            )
            spans = index.annotation.mention[entity.canonical].spans
            message = f"The entity {index.quoted(*spans)} has no type."
            yield Finding(spans, message, f"Make it {name}", SetType(entity=entity.id, type=name))
