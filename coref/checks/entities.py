"""Entities that lack a type, or have a pronoun as canonical mention."""

from collections.abc import Iterator

from coref.annotation import Kind
from coref.checks.base import DocumentIndex, Finding
from coref.editing.commands import SetCanonical, SetType
from coref.translation import gettext


def pronouns_as_canonical(index: DocumentIndex) -> Iterator[Finding]:
    for entity in index.annotation.entities:
        name = next(filter(index.is_name, index.annotation.chains[entity.id]), None)
        if name and index.kind[entity.canonical] is Kind.PRONOUN:
            spans = index.annotation.mention[entity.canonical].spans
            yield Finding(
                spans,
                gettext(
                    "The pronoun %(words)s is canonical, although this actor has a name.",
                    words=index.quoted(*spans),
                ),
                gettext("Use %(words)s", words=index.quoted(*name.spans)),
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
            message = gettext("The entity %(words)s has no type.", words=index.quoted(*spans))
            yield Finding(
                spans,
                message,
                gettext("Make it %(name)s", name=name),
                SetType(entity=entity.id, type=name),
            )
