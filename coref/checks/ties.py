"""Entities that have the name of a character in the cast, and are not tied to it."""

from collections.abc import Iterator

from coref.annotation.records import character_label
from coref.checks.base import DocumentIndex, Finding
from coref.editing.descriptions import SetCharacter
from coref.translation import gettext


def untied_entities(index: DocumentIndex) -> Iterator[Finding]:
    if index.cast is None or not index.cast.known:
        return
    annotation = index.annotation
    typed = index.scheme.as_in_the_paper(annotation)
    for entity, character in index.cast.identify(typed, index.text.content).items():
        if not annotation.entity[entity].character:
            spans = annotation.mention[annotation.entity[entity].canonical].spans
            yield Finding(
                spans,
                gettext(
                    "%(words)s has the name of someone in the cast.", words=index.quoted(*spans)
                ),
                gettext("It is “%(character)s”", character=character_label(character)),
                SetCharacter(entity=entity, character=character),
            )
