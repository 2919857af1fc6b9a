"""Lets a reviewer describe characters, and merge, split or keep them apart."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict, Unpack

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.access import require_reviewer
from annotator.accounts.models import Project, User
from annotator.accounts.services import lock_project
from annotator.characters.access import appearances_for, characters_for, documents_for
from annotator.characters.appearances import roots
from annotator.characters.models import Appearance, Step
from annotator.corpus.models import Character, Document, new_key
from annotator.curation import gold
from annotator.errors import ConflictError
from annotator.layers import operations, selectors, store
from annotator.layers.models import Layer, Operation
from annotator.layers.operations import Rewrite
from annotator.layers.signals import work_changed
from annotator.layers.snapshots import Contents, contents_after
from annotator.locking import prepared
from coref.errors import InputError
from coref.messages import Message, message

LONGEST_NAME = 200
LONGEST_DESCRIPTION = 2000
MOST_NAMES = 50


class Description(TypedDict, total=False):
    name: str
    other_names: Sequence[str]
    type: str
    description: str
    identifier: str
    work: int | None


@transaction.atomic
def describe(
    *,
    project: Project,
    user: User,
    character: Character | None = None,
    **given: Unpack[Description],
) -> Character:
    """Adds a character, or changes one. From then on every member can see its description."""
    require_reviewer(project, user)
    lock_project(project)
    one = Character.objects.get(pk=character.pk) if character else Character(project=project)
    one.name = " ".join(given.get("name", one.name).split())
    names = (" ".join(name.split()) for name in given.get("other_names", one.other_names))
    one.other_names = [name for name in dict.fromkeys(names) if name and name != one.name]
    if not one.name or max(map(len, [one.name, *one.other_names])) > LONGEST_NAME:
        raise InputError(_("A name has 1 to %(limit)s characters.") % {"limit": LONGEST_NAME})
    if len(one.other_names) > MOST_NAMES:
        raise InputError(
            _("A character has at most %(limit)s other names.") % {"limit": MOST_NAMES}
        )
    if given.get("type", one.type) != one.type:
        one.type = given["type"]
        project.scheme.check_type(one.type or None)
    one.work_id = given.get("work", one.work_id)
    if one.work_id is not None and not project.works.filter(pk=one.work_id).exists():
        raise InputError(_("This project has no such work."))
    one.description = given.get("description", one.description).strip()
    one.identifier = given.get("identifier", one.identifier).strip()
    one.key, one.edited = one.key or new_key(one.name), True
    one.save()
    return one


@transaction.atomic
def remove(*, character: Character, user: User) -> None:
    """Takes a character that is in no gold out of the cast. A tie to it would bring it back."""
    require_reviewer(character.project, user)
    lock_project(character.project)
    if character.appearances.exists():
        raise ConflictError(_("A character that is in the gold cannot be removed."))
    character.edited = False
    character.save(update_fields=("edited", "changed_at"))


@transaction.atomic
def merge(*, project: Project, user: User, characters: Sequence[int]) -> Step:
    """Makes several characters one: that which is described, has a name, or is mentioned most."""
    chosen = _chosen(project, user, characters)
    seen = appearances_for(user, project).filter(character__in=chosen).order_by()
    mentions = dict(seen.values_list("character").annotate(Sum("mentions")))
    named = set(seen.filter(names__proper=True).values_list("character", flat=True))
    kept, *others = sorted(
        chosen, key=lambda one: (not one.edited, one.pk not in named, -mentions.get(one.pk, 0))
    )
    if len({one.identifier for one in (kept, *others)} - {""}) > 1:
        raise ConflictError(_("These characters have different identifiers. Correct those first."))
    _point(others, kept)
    said = message("cast.merged", count=len(others), name=kept.name)
    return _record(project, user, Step.Action.MERGED, [kept, *others], said)


@transaction.atomic
def keep_apart(*, project: Project, user: User, characters: Sequence[int]) -> Step:
    """Says that these are all different, so that the queue does not ask again."""
    chosen = _chosen(project, user, characters)
    said = message("cast.kept_apart", name=chosen[0].name)
    return _record(project, user, Step.Action.KEPT_APART, chosen, said)


def split(*, character: Character, user: User, document: int, entity: str) -> Step:
    """Ties one entity of the gold to a new character in place of this one."""
    project = character.project
    require_reviewer(project, user)
    here = appearances_for(user, project).filter(
        character=character, document=document, entity=entity
    )
    here = here.filter(document__listing__gold__current=True)
    origin = Operation.Origin.CAST

    def require_shared() -> Document:
        first = here.select_related("document__project").first()
        if first is None:
            raise ConflictError(_("That entity is not this character in the present gold."))
        if character.appearances.count() == 1 and not character.edited:
            raise ConflictError(_("It is a character of its own already."))
        return first.document

    def compute() -> tuple[Layer, Character, Rewrite, Contents]:
        layer = gold.require_current(require_shared()).snapshot.layer
        annotation = store.load(layer)
        name = annotation.name_of(entity, selectors.context(layer).content)
        new = Character(project=project, key=new_key(name), name=name, origin=story)
        tied = replace(annotation.entity[entity], character=new.key)
        changed = annotation.updated(entities=(annotation.entity | {entity: tied}).values())
        change = Rewrite(annotation, changed, project.scheme)
        return layer, new, change, contents_after(layer, change, origin)

    story = require_shared()
    with prepared(compute, gold.versions_of(story)) as (layer, new, change, contents):
        operations.lock(layer)
        lock_project(project)
        require_shared()
        new.save()
        summary = message("layer.split", entity=new.name)
        operations.rewrite(layer, user, change, origin=origin, summary=summary)
        gold.follow_layer(story, user, {layer.pk: contents})
        work_changed.send(story)
        said = message("cast.split", name=new.name, title=story.title)
        return _record(project, user, Step.Action.SPLIT, [character, new], said)


@transaction.atomic
def undo(*, project: Project, user: User, step: int) -> Step:
    require_reviewer(project, user)
    lock_project(project)
    found = steps_for(user, project).filter(pk=step).first()
    if found is None:
        raise ConflictError(_("There is no such step to undo. It may have just been undone."))
    first, *others = map(project.characters.in_bulk(found.characters).__getitem__, found.characters)
    if found.action == Step.Action.MERGED:
        _point(others, None)
    elif found.action == Step.Action.SPLIT:
        if others[0].merged_into_id or roots([first])[first.pk] == others[0].pk:
            raise ConflictError(_("That character has been merged since. Undo that first."))
        _point(others, first)
    found.undone = True
    found.save(update_fields=("undone",))
    audit.record(project, user, "changed_the_cast", step=message("edit.undone", step=found.summary))
    return found


def steps_for(user: User, project: Project) -> QuerySet[Step]:
    """Gives the steps that can be undone, the latest first, less those about hidden characters."""
    appearances = Appearance.objects.filter(character=OuterRef("subject"))
    seen = documents_for(user, project).filter(pk=OuterRef("document"))
    visible = Exists(appearances.filter(Exists(seen)))
    steps = project.cast_steps.filter(undone=False).select_related("created_by")
    return steps.filter(Q(subject__edited=True) | ~Exists(appearances) | visible)


def _chosen(project: Project, user: User, ids: Sequence[int]) -> list[Character]:
    require_reviewer(project, user)
    lock_project(project)
    wanted = list(dict.fromkeys(ids))
    if len(wanted) < 2:
        raise InputError(_("Choose at least two characters."))
    found = characters_for(user, project).in_bulk(wanted)
    if len(found) < len(wanted):
        raise ConflictError(_("The cast has changed since you saw it. Look again."))
    return [found[pk] for pk in wanted]


def _point(characters: Sequence[Character], at: Character | None) -> None:
    """Merges the characters into one, or frees them, and takes their appearances along."""
    before = set(roots(characters).values())
    rows = Character.objects.filter(pk__in=[one.pk for one in characters])
    rows.update(merged_into=at, changed_at=timezone.now())
    affected = Appearance.objects.filter(character__in=before)
    after: dict[int, list[int]] = {}
    for tied, root in roots(Character.objects.filter(pk__in=affected.values("tied"))).items():
        after.setdefault(root, []).append(tied)
    for root, tied_ones in after.items():
        Appearance.objects.filter(tied__in=tied_ones).update(character=root)


def _record(
    project: Project, user: User, action: str, characters: Sequence[Character], summary: Message
) -> Step:
    audit.record(project, user, "changed_the_cast", step=summary)
    return project.cast_steps.create(
        action=action,
        subject=characters[0],
        characters=[one.pk for one in characters],
        summary=summary,
        created_by=user,
    )
