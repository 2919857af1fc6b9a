"""Gives a layer the characters that its text may name.

Nothing comes from a document that the owner is blind to, or from a copy of the layer's own. A work
shares its cast among those who tag its documents: from one that the owner is not expected to tag,
they learn that a name in their own text is a character's, and no more.
"""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import TypedDict

from django.db.models import Max, Q

from annotator.accounts.models import Project
from annotator.characters.access import characters_for
from annotator.characters.appearances import roots
from annotator.characters.models import Listing, Name
from annotator.corpus.copies import copies_among, sketches_of
from annotator.corpus.models import Character, TextRevision
from annotator.layers.access import blind_to, yet_to_submit
from annotator.layers.models import Layer
from coref.cast import Cast, Known
from coref.cast.names import Key, key_of, stems_in
from coref.languages import language_for


class Offered(TypedDict):
    """A character that an entity can be tied to. A tie to any of `merged` is one to it too."""

    key: str
    merged: list[str]
    name: str
    type: str | None
    description: str


def cast_for(layer: Layer) -> Cast:
    document = layer.document
    listings = Listing.objects.filter(
        ~(yet_to_submit if document.work_id else blind_to)(layer.owner),
        document__project=document.project_id,
        document__work=document.work_id,
        document__archived=False,
    )
    sources = tuple(
        listings.exclude(document=document).order_by("pk").values_list("pk", "document")
    )
    changed = document.project.characters.aggregate(at=Max("changed_at"))["at"]
    if changed is None:
        return Cast((), "", language_for(document.project.language))
    return _cast(layer.revision_id, document.work_id, sources, changed)


def offered_to(layer: Layer) -> list[Offered]:
    """Lists those that the text names, those of its work, and those that have been described."""
    project, work = layer.document.project, layer.document.work_id
    named = Q(key__in={one.character for one in cast_for(layer).known})
    wanted = named | Q(edited=True, work=None) | (Q(work=work) if work else Q())
    seen = set(characters_for(layer.owner, project).filter(wanted))
    listed = seen | set(project.characters.filter(named))
    merged = project.characters.exclude(merged_into=None).only("key", "merged_into")
    keys: dict[int, list[str]] = {}
    for one, root in zip(merged, roots(merged).values(), strict=True):
        keys.setdefault(root, []).append(one.key)
    return [
        Offered(
            key=one.key,
            merged=keys.get(one.pk, []),
            name=one.name if one in seen else one.label,
            type=project.scheme.in_force(one.type or None),
            description=one.description if one in seen else "",
        )
        for one in sorted(listed, key=lambda one: one.pk)
    ]


def typed_names(project: Project) -> Iterator[tuple[Character, int, str, Key]]:
    """Yields each name that a reviewer gave a character, with the one that it is merged into."""
    described, language = project.characters.filter(edited=True), language_for(project.language)
    root = roots(described)
    for one in described:
        for written in (one.name, *one.other_names):
            if key := key_of(written, language):
                yield one, root[one.pk], written, key


# The listings' ids and the time stand for the state of the cast.
@lru_cache(maxsize=64)
def _cast(
    revision_id: int, work: int | None, sources: tuple[tuple[int, int], ...], _changed: datetime
) -> Cast:
    revision = TextRevision.objects.select_related("document__project").get(pk=revision_id)
    project = revision.document.project
    language, documents = language_for(project.language), {pk for _listing, pk in sources}
    stems = stems_in(revision.content, language)
    rows = Name.objects.filter(project=project).values_list(
        "appearance__document", "appearance__character", "key", "uses", "proper"
    )
    rows_here = [r for r in rows if r[0] in documents and not stems.isdisjoint(r[2].split())]
    own = sketches_of([revision.document_id])
    copies = set().union(*copies_among(own, sketches_of({r[0] for r in rows_here})).values())
    names = [
        (character, tuple(key.split()), uses, proper, False)
        for document, character, key, uses, proper in rows_here
        if document not in copies
    ]
    names += [
        (root, key, 1, True, True)
        for one, root, _written, key in typed_names(project)
        if one.work_id in (None, work) and not stems.isdisjoint(key)
    ]
    characters = project.characters.in_bulk({pk for pk, *_ in names})
    known = (
        Known(
            key,
            characters[pk].key,
            project.scheme.like(characters[pk].type or None),
            uses,
            proper,
            typed=typed,
            sure=proper and (work is not None or characters[pk].edited),
        )
        for pk, key, uses, proper, typed in names
    )
    return Cast(tuple(known), revision.content, language)
