"""Says who the actors of some gold are, across its documents.

A key is `c` and a character's id or, for an entity that is no character, `a` and its actor's.
"""

from collections.abc import Iterable

from django.db.models import OuterRef, QuerySet, Subquery, Sum

from annotator.accounts.models import Project
from annotator.characters.models import Appearance
from annotator.exploring.access import Scope
from annotator.exploring.models import Actor
from coref.exploring.networks import Node

KEY = r"^[ac][0-9]{1,18}\Z"

# A document's id, and that of an entity in it.
Entity = tuple[int, str]


def character_in(key: str) -> int | None:
    return int(key[1:]) if key.startswith("c") else None


def actors_with(key: str) -> QuerySet[Actor]:
    """Gives the actors that have the key, whoever may see them."""
    if (character := character_in(key)) is None:
        return Actor.objects.filter(pk=int(key[1:]))
    same = Actor.objects.filter(document=OuterRef("document"), entity=OuterRef("entity"))
    appearances = Appearance.objects.filter(character=character)
    return Actor.objects.filter(pk__in=appearances.values(actor=Subquery(same.values("pk"))))


def actors_in(scope: Scope, key: str) -> QuerySet[Actor]:
    return actors_with(key).filter(document__in=scope.documents.values("pk"))


def characters_in(documents: Iterable[int]) -> dict[int, dict[str, int]]:
    """Gives each document's characters, by the ids of their entities."""
    found: dict[int, dict[str, int]] = {document: {} for document in documents}
    rows = Appearance.objects.filter(document__in=found).order_by()
    for document, entity, pk in rows.values_list("document", "entity", "character"):
        found[document][entity] = pk
    return found


def type_label(project: Project, name: str) -> str:
    in_force = project.scheme.in_force(name or None)
    return project.scheme.label(in_force) if in_force else ""


def nodes_for(project: Project, mentions: dict[str, int]) -> dict[str, Node]:
    """Names each of these keys. They must come from gold that the reader may see."""
    nodes = {}
    for prefix, rows in (("c", project.characters.all()), ("a", Actor.objects.all())):
        ids = [int(key[1:]) for key in mentions if key.startswith(prefix)]
        for pk, name, type_ in rows.filter(pk__in=ids).values_list("pk", "name", "type"):
            key = f"{prefix}{pk}"
            nodes[key] = Node(key, name, type_label(project, type_), mentions[key])
    return {key: nodes[key] for key in mentions if key in nodes}


def most_mentioned(scope: Scope, most: int, also: str | None = None) -> list[Node]:
    """Lists the main characters, and the actor with the key `also` if it is in this gold."""
    seen = Appearance.objects.filter(document__in=scope.documents.values("pk"))
    counted = seen.values_list("character").annotate(n=Sum("mentions")).order_by("-n", "character")
    mentions = {f"c{pk}": n for pk, n in counted[:most]}
    if also and (total := actors_in(scope, also).aggregate(n=Sum("mentions"))["n"]):
        mentions[also] = total
    return list(nodes_for(scope.project, mentions).values())
