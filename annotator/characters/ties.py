"""Writes into exported gold which character each entity is."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotator.characters.appearances import catch_up
from annotator.characters.models import Appearance
from annotator.curation.models import Gold
from coref.document import Document

# The key of each entity's character, by the entity's id.
Ties = Mapping[str, str]


def appearances_in(golds: QuerySet[Gold]) -> QuerySet[Appearance]:
    return Appearance.objects.filter(document__listing__gold__in=golds.values("pk"))


def ties_in(golds: QuerySet[Gold], *, whole: bool = False) -> Mapping[int, Ties]:
    """Gives each gold's ties, by its id, as merges have left them.

    A character that has only the entity that it rose from says nothing yet. It is left out, unless
    the `whole` cast is wanted.
    """
    catch_up(golds)
    return listed_ties(golds, whole=whole)


def listed_ties(golds: QuerySet[Gold], *, whole: bool) -> Mapping[int, Ties]:
    others = Appearance.objects.filter(character=OuterRef("character")).exclude(pk=OuterRef("pk"))
    found = appearances_in(golds)
    if not whole:
        found = found.filter(Exists(others) | Q(character__edited=True) | ~Q(tied=F("character")))
    ties: dict[int, dict[str, str]] = defaultdict(dict)
    rows = found.values_list("document__listing__gold", "entity", "character__key")
    for gold, entity, key in rows.iterator():
        ties[gold][entity] = key
    return ties


def with_ties(document: Document, ties: Ties) -> Document:
    entities = (
        replace(entity, character=ties.get(entity.id, entity.character))
        for entity in document.annotation.entities
    )
    return replace(document, annotation=replace(document.annotation, entities=tuple(entities)))
