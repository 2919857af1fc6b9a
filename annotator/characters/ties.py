"""Writes into exported gold which character each entity is."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from django.db.models import Exists, OuterRef, QuerySet

from annotator.characters.models import Appearance
from annotator.curation.models import Gold
from coref.document import Document

# The key of each entity's character, by the entity's id.
Ties = Mapping[str, str]


def ties_in(golds: QuerySet[Gold]) -> Mapping[int, Ties]:
    """Gives each gold's ties, by its id, as merges have left them.

    A character that has only the entity that it rose from is left out: it says nothing yet.
    """
    others = Appearance.objects.filter(character=OuterRef("character")).exclude(pk=OuterRef("pk"))
    found = Appearance.objects.filter(document__listing__gold__in=golds.values("pk"))
    telling = found.filter(Exists(others)) | found.filter(character__edited=True)
    ties: dict[int, dict[str, str]] = defaultdict(dict)
    for gold, entity, key in telling.values_list(
        "document__listing__gold", "entity", "character__key"
    ):
        ties[gold][entity] = key
    return ties


def with_ties(document: Document, ties: Ties) -> Document:
    entities = (
        replace(entity, character=ties.get(entity.id, entity.character))
        for entity in document.annotation.entities
    )
    return replace(document, annotation=replace(document.annotation, entities=tuple(entities)))
