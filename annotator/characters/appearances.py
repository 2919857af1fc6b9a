"""Lists which characters appear in a document, whenever its gold changes.

A named entity that is tied to no character gives rise to one. That says nothing of any other
document, so it is no change to the gold.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from annotator.accounts.services import lock_project
from annotator.characters.models import Appearance, Listing, Name
from annotator.corpus.models import Character, Document, TextRevision, new_key
from annotator.corrections.layers import annotation_at
from annotator.curation import gold
from annotator.curation.models import Gold
from annotator.layers.versions import versions_of
from annotator.locking import prepared
from annotator.statements import Insertion
from coref.annotation import Annotation, Entity
from coref.cast import names as library
from coref.languages import Language, language_for
from coref.languages.names import base_form
from coref.text.excerpts import Excerpt, excerpt

_FEWEST_WITHOUT_A_NAME = 5  # mentions, for someone like "the postmaster" to be a work's character
_FOLLOWED = ("work", "name", "type", "origin_entity", "origin_names")


class _Member(NamedTuple):
    """An entity of the gold that is a character. `earlier` are its names in the gold before."""

    entity: Entity
    names: list[library.Name]
    earlier: list[library.Name]
    mentions: int
    excerpt: Excerpt


def follow_gold(document: Document, *, again: bool = False) -> None:
    """Does nothing if the gold is listed already, unless `again`."""
    golds = document.golds.filter(current=True).values_list("pk")
    listings = Listing.objects.filter(document=document)
    if list(golds) == list(listings.values_list("gold")) and not again:
        return

    def place() -> object:
        own = Document.objects.filter(pk=document.pk)
        document.work_id, listing = own.values_list("work", "listing").get()
        return document.work_id, listing, list(golds.all())

    def compute() -> tuple[Gold | None, list[_Member]]:
        found = gold.current(document)
        return found, _members(document, found) if found else []

    with prepared(compute, versions_of(document, also=place)) as (found, members):
        lock_project(document.project)
        listings.delete()
        document.appearances.all().delete()
        if found:
            Listing.objects.create(document_id=document.pk, gold=found)
            _store(document, members, _characters(document, members))


def catch_up(golds: QuerySet[Gold]) -> None:
    """Lists any of this gold that is so new that it is not listed yet."""
    waiting = golds.filter(~Exists(Listing.objects.filter(gold=OuterRef("pk"))), current=True)
    for document in Document.objects.filter(pk__in=waiting.values("document")):
        follow_gold(document)


def roots(characters: Iterable[Character]) -> dict[int, int]:
    """Gives, by its id, the character that each has been merged into, or itself."""
    root = {one.pk: one.merged_into_id or one.pk for one in characters}
    merged = Character.objects.exclude(merged_into=None).values_list("pk", "merged_into")
    pending = {to for pk, to in root.items() if to != pk}
    while pending and (onward := dict(merged.filter(pk__in=pending))):
        root = {pk: onward.get(to, to) for pk, to in root.items()}
        pending = set(onward.values())
    return root


def _members(document: Document, found: Gold) -> list[_Member]:
    annotation = document.project.scheme.updated(found.snapshot.annotation)
    content, language = _content(found), language_for(document.project.language)
    earlier = _earlier_names(document, found, annotation, language)
    return [
        _Member(
            entity,
            names,
            earlier.get(entity.id, []),
            len(annotation.chains[entity.id]),
            excerpt(content, annotation.mention[entity.canonical].spans),
        )
        for entity in annotation.entities
        if (names := _names(document, annotation, entity, content, language)) or entity.character
    ]


def _content(found: Gold) -> str:
    revisions = TextRevision.objects.values_list("content", flat=True)
    return revisions.get(pk=found.snapshot.revision_id)


def _characters(document: Document, members: list[_Member]) -> list[Character]:
    """Gives each member's character, which it stores if that is new or has changed."""
    project = document.project
    tied = {one.entity.character for one in members if one.entity.character}
    by_key = {one.key: one for one in project.characters.filter(key__in=tied)}
    own = [one for one in document.characters.all() if one.key not in tied]
    stored = {one.pk: _followed(one) for one in (*by_key.values(), *own)}
    risen = _Risen(own)
    kept = {one.entity.id: risen.take(one.entity, one.earlier) for one in members}
    cast = []
    for entity, names, *_ in members:
        if entity.character:
            character = by_key.setdefault(entity.character, Character(key=entity.character))
        else:
            character = (
                kept[entity.id]
                or risen.take(entity, names)
                or Character(key=new_key(names[0].written))
            )
        if character.pk is None or (character.origin_id == document.pk and not character.edited):
            character.project, character.work_id = project, document.work_id
            character.name = entity.name or (names[0].written if names else character.label)
            character.type = entity.type or ""
        if character.pk is None or character.origin_id == document.pk:
            character.origin, character.origin_entity = document, entity.id
            character.origin_names = [" ".join(name.key) for name in names]
        cast.append(character)
    distinct = {id(one): one for one in cast}.values()
    changed = [one for one in distinct if one.pk and _followed(one) != stored[one.pk]]
    Character.objects.bulk_create([one for one in distinct if one.pk is None])
    Character.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=("id",), update_fields=_FOLLOWED
    )
    return cast


def _followed(character: Character) -> list[object]:
    return [character.serializable_value(name) for name in _FOLLOWED]


def _names(
    document: Document, annotation: Annotation, entity: Entity, content: str, language: Language
) -> list[library.Name]:
    """Gives an entity's proper names or, for a character without any, its commonest noun.

    A noun comes before the names if the entity goes by it, and is called so more often.
    """
    names = library.names_of(annotation, entity.id, content, language)
    if proper := [name for name in names if name.proper]:
        canonical = base_form(annotation.mention[entity.canonical], content, language)
        key = library.key_of(canonical, language)
        return [name for name in names if name.key == key and name.uses > proper[0].uses] + proper
    major = document.work_id and len(annotation.chains[entity.id]) >= _FEWEST_WITHOUT_A_NAME
    return names[:1] if major or entity.character else []


def _earlier_names(
    document: Document, found: Gold, annotation: Annotation, language: Language
) -> dict[str, list[library.Name]]:
    """Gives the names that the entities had which the gold before had in the same place.

    Their characters are found by those, which a correction may have changed.
    """
    before_it = document.golds.filter(pk__lt=found.pk).order_by("pk")
    listed = before_it.filter(document__listing__gold=F("pk"))
    earlier = (listed.last() or before_it.last()) if document.characters.exists() else None
    if earlier is None:
        return {}
    before, content = earlier.snapshot.annotation, _content(earlier)
    carried = annotation_at(earlier.snapshot, found.snapshot.revision_id, document.project.scheme)
    names = {}
    for entity in carried.entities:
        place = carried.mention[entity.canonical].spans
        stays = any(one.spans == place for one in annotation.chains.get(entity.id, ()))
        if stays and not annotation.entity[entity.id].character:
            names[entity.id] = _names(document, before, before.entity[entity.id], content, language)
    return names


class _Risen:
    """The characters that earlier gold of a document gave rise to."""

    def __init__(self, characters: list[Character]) -> None:
        self._named: dict[str, dict[int, Character]] = defaultdict(dict)
        for one in characters:
            for name in one.origin_names:
                self._named[name][one.pk] = one

    def take(self, entity: Entity, names: list[library.Name]) -> Character | None:
        """Gives that of this entity, once.

        An id alone does not tell, as a file that replaces the gold may use it for someone else.
        """
        alike = (one for name in names for one in self._named[" ".join(name.key)].values())
        same = min(alike, key=lambda one: (one.origin_entity != entity.id, one.pk), default=None)
        if same:
            for name in same.origin_names:
                self._named[name].pop(same.pk, None)
        return same


def _store(document: Document, members: list[_Member], cast: list[Character]) -> None:
    root = roots(cast)
    appearances = [
        Appearance(
            document_id=document.pk,
            entity=one.entity.id,
            tied_id=character.pk,
            character_id=root[character.pk],
            mentions=one.mentions,
            excerpt=one.excerpt,
        )
        for one, character in zip(members, cast, strict=True)
    ]
    Insertion(Appearance, appearances).run()
    ids = dict(document.appearances.values_list("entity", "pk"))
    names = [
        Name(
            project_id=document.project_id,
            appearance_id=ids[one.entity.id],
            type=one.entity.type or "",
            key=" ".join(name.key),
            written=name.written,
            uses=name.uses,
            proper=name.proper,
        )
        for one in members
        for name in one.names
    ]
    Insertion(Name, names).run()
