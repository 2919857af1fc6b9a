"""Entities that lack a type, or that are known only by a pronoun."""

from collections.abc import Iterator

from coref.annotation import Kind
from coref.checks.base import DocumentIndex, Finding
from coref.editing.commands import Dismiss, SetCanonical, SetType
from coref.translation import gettext

ONLY_PRONOUNS = "only_pronouns"


def pronouns_as_canonical(index: DocumentIndex) -> Iterator[Finding]:
    for entity in index.annotation.entities:
        name = next(filter(index.is_name, index.annotation.chains[entity.id]), None)
        if name and index.kind[entity.canonical] is Kind.PRONOUN:
            spans = index.annotation.mention[entity.canonical].spans
            yield Finding(
                spans,
                gettext(
                    "This entity is listed as %(words)s, although it has a name.",
                    words=index.quoted(*spans),
                ),
                gettext("Use %(words)s", words=index.quoted(*name.spans)),
                SetCanonical(mention=name.id),
            )


def entities_of_pronouns(index: DocumentIndex) -> Iterator[Finding]:
    """Finds entities that have no name, noun or member.

    Only a reader can say who one is, so the fix is to let it stand, as for a narrator. That holds
    for the entity, whatever pronouns join it later.
    """
    annotation = index.annotation
    dismissed = {d.spans for d in annotation.dismissals if d.check == ONLY_PRONOUNS}
    for entity in annotation.entities:
        chain = annotation.chains[entity.id]
        if not (entity.members or entity.name) and all(
            index.kind[m.id] is Kind.PRONOUN and m.spans not in dismissed for m in chain
        ):
            spans = chain[0].spans
            yield Finding(
                spans,
                gettext("%(words)s is not linked to any name or noun.", words=index.quoted(*spans)),
                gettext("The text never says who"),
                Dismiss(check=ONLY_PRONOUNS, spans=spans),
            )


def untyped_entities(index: DocumentIndex) -> Iterator[Finding]:
    scheme = index.scheme
    for entity in index.annotation.entities:
        if entity.type is None:
            runs = (index.tokens.get(m.id) for m in index.annotation.chains[entity.id])
            guesses = (index.language.type_of_noun(index.words[run[-1]]) for run in runs if run)
            name = next(filter(None, map(scheme.standing_for, guesses)), scheme.offered[0])
            spans = index.annotation.mention[entity.canonical].spans
            message = gettext("The entity %(words)s has no type.", words=index.quoted(*spans))
            yield Finding(
                spans,
                message,
                gettext("Make it %(name)s", name=scheme.title(name)),
                SetType(entity=entity.id, type=name),
            )
