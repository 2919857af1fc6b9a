"""Lists which characters appear in a document, whenever its gold changes.

A named entity that is tied to no character gives rise to one. That says nothing of any other
document, so it is no change to the gold.
"""

from collections.abc import Iterable

from annotator.accounts.services import lock_project
from annotator.characters.models import Appearance, Listing, Name
from annotator.corpus.models import Character, Document, new_key
from annotator.corrections.layers import annotation_at
from annotator.curation import gold
from annotator.curation.models import Gold
from coref.annotation import Annotation, Entity
from coref.cast import names as library
from coref.languages import Language, language_for
from coref.text.excerpts import excerpt

_FEWEST_WITHOUT_A_NAME = 5  # mentions, for someone like "the postmaster" to be a work's character


def follow_gold(document: Document, *, again: bool = False) -> None:
    """Does nothing if the gold is listed already, unless `again`. Call it with the text locked."""
    found = gold.current(document)
    listed = Listing.objects.filter(document=document).values_list("gold", flat=True).first()
    if listed == (found and found.pk) and not again:
        return
    lock_project(document.project)
    if listed:
        Listing.objects.filter(document=document).delete()
        document.appearances.all().delete()
    if found:
        Listing.objects.create(document=document, gold=found)
        _list(document, found)


def roots(characters: Iterable[Character]) -> dict[int, int]:
    """Gives, by its id, the character that each has been merged into, or itself."""
    root = {one.pk: one.merged_into_id or one.pk for one in characters}
    merged = Character.objects.exclude(merged_into=None).values_list("pk", "merged_into")
    pending = {to for pk, to in root.items() if to != pk}
    while pending and (onward := dict(merged.filter(pk__in=pending))):
        root = {pk: onward.get(to, to) for pk, to in root.items()}
        pending = set(onward.values())
    return root


def _list(document: Document, found: Gold) -> None:
    project = document.project
    annotation = project.scheme.updated(found.snapshot.annotation)
    content, language = found.snapshot.revision.content, language_for(project.language)
    tied = {entity.character for entity in annotation.entities if entity.character}
    by_key = {one.key: one for one in project.characters.filter(key__in=tied)}
    risen = [one for one in document.characters.all() if one.key not in tied]
    kept = _kept(document, found, annotation, risen, language)
    cast = []
    for entity in annotation.entities:
        names = _names(document, annotation, entity, content, language)
        if entity.character:
            character = by_key.setdefault(entity.character, Character(key=entity.character))
        elif names:
            character = (
                kept.get(entity.id)
                or _risen_from(entity, names, risen)
                or Character(key=new_key(names[0].written))
            )
        else:
            continue
        if character.pk is None or (character.origin_id == document.pk and not character.edited):
            character.project, character.work_id = project, document.work_id
            character.name = entity.name or (names[0].written if names else character.label)
            character.type = entity.type or ""
        if character.pk is None or character.origin_id == document.pk:
            character.origin, character.origin_entity = document, entity.id
            character.origin_names = [" ".join(name.key) for name in names]
        cast.append((entity, character, names))
    _store(document, cast, annotation, content)


def _names(
    document: Document, annotation: Annotation, entity: Entity, content: str, language: Language
) -> list[library.Name]:
    """Gives an entity's proper names or, for a character without any, its commonest noun."""
    names = library.names_of(annotation, entity.id, content, language)
    major = document.work_id and len(annotation.chains[entity.id]) >= _FEWEST_WITHOUT_A_NAME
    return [name for name in names if name.proper] or (
        names[:1] if major or entity.character else []
    )


def _kept(
    document: Document,
    found: Gold,
    annotation: Annotation,
    risen: list[Character],
    language: Language,
) -> dict[str, Character]:
    """Takes from the list the characters of the entities that the gold before had in one place.

    They are found by the names that they had then, which a correction may have changed.
    """
    earlier = document.golds.filter(pk__lt=found.pk).order_by("pk").last() if risen else None
    if earlier is None:
        return {}
    before, content = earlier.snapshot.annotation, earlier.snapshot.revision.content
    carried = annotation_at(earlier.snapshot, found.snapshot.revision_id, document.project.scheme)
    kept = {}
    for entity in carried.entities:
        place = carried.mention[entity.canonical].spans
        stays = any(one.spans == place for one in annotation.chains.get(entity.id, ()))
        if stays and not annotation.entity[entity.id].character:
            names = _names(document, before, before.entity[entity.id], content, language)
            if character := _risen_from(entity, names, risen):
                kept[entity.id] = character
    return kept


def _risen_from(
    entity: Entity, names: list[library.Name], risen: list[Character]
) -> Character | None:
    """Takes from the list the character that an earlier gold of this entity gave rise to.

    An id alone does not tell, as a file that replaces the gold may use it for someone else.
    """
    keys = {" ".join(name.key) for name in names}
    alike = [one for one in risen if not keys.isdisjoint(one.origin_names)]
    same = min(alike, key=lambda one: one.origin_entity != entity.id, default=None)
    if same:
        risen.remove(same)
    return same


def _store(
    document: Document,
    cast: list[tuple[Entity, Character, list[library.Name]]],
    annotation: Annotation,
    content: str,
) -> None:
    characters = list({id(one): one for _entity, one, *_ in cast}.values())
    followed = [one for one in characters if one.pk and one.origin_id == document.pk]
    Character.objects.bulk_create([one for one in characters if one.pk is None])
    Character.objects.bulk_update(
        followed, ("work", "name", "type", "origin_entity", "origin_names")
    )
    root = roots(characters)
    appearances = Appearance.objects.bulk_create(
        Appearance(
            document=document,
            entity=entity.id,
            tied=character,
            character_id=root[character.pk],
            mentions=len(annotation.chains[entity.id]),
            excerpt=excerpt(content, annotation.mention[entity.canonical].spans),
        )
        for entity, character, *_ in cast
    )
    Name.objects.bulk_create(
        Name(
            project_id=document.project_id,
            appearance=appearance,
            type=entity.type or "",
            key=" ".join(name.key),
            written=name.written,
            uses=name.uses,
            proper=name.proper,
        )
        for appearance, (entity, _character, names) in zip(appearances, cast, strict=True)
        for name in names
    )
