"""Adds, changes and retires a project's entity types."""

from dataclasses import replace
from itertools import count
from string import ascii_uppercase
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.accounts import audit
from annotator.accounts.models import Project, User
from annotator.corpus.models import Document
from annotator.curation import gold
from annotator.errors import ConflictError
from annotator.layers import operations
from annotator.layers import store as layer_store
from annotator.layers.access import layers_for
from annotator.layers.models import Entity, Layer, Operation
from annotator.layers.operations import Rewrite
from annotator.layers.signals import work_changed
from annotator.layers.snapshots import Contents, contents_after
from annotator.layers.versions import versions_of_all
from annotator.locking import prepared
from annotator.schemes.storing import checked_word, locked_scheme, store
from coref.annotation.entity_types import ENTITY_TYPES
from coref.annotation.scheme import Scheme, Type
from coref.errors import InputError
from coref.messages import message

# The editor leaves these keys to types.
KEYS = (*"PLOFIQYZ", *(f"Shift+{key}" for key in ascii_uppercase if key not in "AHJRS"))
COLOURS = {
    "red": gettext_lazy("Red"),
    "orange": gettext_lazy("Orange"),
    "yellow": gettext_lazy("Yellow"),
    "green": gettext_lazy("Green"),
    "teal": gettext_lazy("Teal"),
    "blue": gettext_lazy("Blue"),
    "violet": gettext_lazy("Violet"),
    "pink": gettext_lazy("Pink"),
}
KEEP, UNTYPE, REPLACE = FATES = ("keep", "untype", "replace")


class Use(NamedTuple):
    """How many documents have a type in some layer, and how many of those have gold."""

    documents: int
    gold: int


def uses(project: Project, user: User) -> dict[str, Use]:
    """Gives the use of each type, in the scheme or not, in the layers that the user may see."""
    layers = layers_for(user).filter(document__project=project).values("pk")
    entities = Entity.objects.filter(layer__in=layers).exclude(type="")
    is_gold = Q(layer__document__golds__current=True)
    rows = entities.values_list("type").annotate(
        documents=Count("layer__document", distinct=True),
        gold=Count("layer__document", distinct=True, filter=is_gold),
    )
    return {name: Use(documents, golds) for name, documents, golds in rows.order_by("type")}


@transaction.atomic
def add(*, project: Project, user: User, label: str, name: str = "", **fields: Any) -> Type:
    """Adds a type, with a free key unless one is given. `name` adopts one that came by import."""
    scheme, label = locked_scheme(project, user), checked_word(label)
    if name and (name in scheme.type or not _is_used(project, name)):
        raise InputError(_("No type “%(name)s” is waiting to be adopted.") % {"name": name})
    names = (f"{label}{number if number > 1 else ''}" for number in count(1))
    new = Type(name or next(one for one in names if one not in scheme.type), label, **fields)
    new = new if "key" in fields else replace(new, key=_free_key(scheme, label))
    _put(project, new)
    audit.record(project, user, "changed_the_scheme.type_added", type=label)
    return new


@transaction.atomic
def change(*, project: Project, user: User, name: str, **fields: Any) -> Type:
    """Changes any of a type's label, key, colour and `like`, and offers it again if retired."""
    scheme = locked_scheme(project, user)
    old = scheme.type.get(name)
    if old is None or old.replaced:
        raise InputError(_("There is no type “%(name)s”.") % {"name": name})
    new = replace(old, retired=False, **fields)
    new = replace(new, label=checked_word(new.label))
    if old.retired and "key" not in fields:
        new = replace(new, key=_free_key(scheme, new.label))
    _put(project, new)
    if new.label != old.label:
        audit.record(
            project, user, "changed_the_scheme.type_renamed", old=old.label, type=new.label
        )
    if replace(new, label=old.label) != old:
        audit.record(project, user, "changed_the_scheme.type", type=new.label)
    return new


def retire(
    *, project: Project, user: User, name: str, entities: str = "", successor: str | None = None
) -> None:
    """Stops offering a type. Its `entities` keep it, lose it, or get the `successor`.

    That holds for all snapshots and exports at once. Layers follow one document at a time, so
    that nobody's save waits for them all, and calling this again takes up any that are left.
    """
    label = _mark_retired(project, user, name, entities, successor)
    if project.scheme.type[name].replaced:
        for document in project.documents.filter(layers__entities__type=name).distinct():
            _retype(document, user, name, label)


@transaction.atomic
def _mark_retired(
    project: Project, user: User, name: str, entities: str, successor: str | None
) -> str:
    scheme = locked_scheme(project, user)
    in_use = _is_used(project, name)
    if name not in scheme.type and not in_use:
        raise InputError(_("There is no type “%(name)s”.") % {"name": name})
    old = scheme.type.get(name) or Type(name, name)
    if in_use and not entities:
        raise ConflictError(
            _("The type %(type)s is in use. Say what becomes of its entities.")
            % {"type": scheme.title(old.name)}
        )
    others = [other for other in scheme.offered if other != name]
    if not others:
        raise ConflictError(_("A project needs a type. Add another one first."))
    if (entities == REPLACE) != (successor is not None) or successor not in (None, *others):
        raise InputError(_("Choose the type that replaces it from the project’s other types."))
    replaced = entities in (UNTYPE, REPLACE)
    new = replace(old, key="", retired=True, replaced=replaced, successor=successor)
    if old.replaced and new != old:
        raise ConflictError(
            _("The type %(type)s has been replaced already.") % {"type": scheme.title(old.name)}
        )
    if new != old:
        store(project, types=tuple((scheme.type | {name: new}).values()))
        if replaced:
            heir = scheme.label(successor) if successor else message("type.none")
            event = "changed_the_scheme.type_replaced"
            audit.record(project, user, event, type=old.label, successor=heir)
        else:
            audit.record(project, user, "changed_the_scheme.type_retired", type=old.label)
    return old.label


def _retype(document: Document, user: User, name: str, label: str) -> None:
    origin, summary = Operation.Origin.SCHEME, message("layer.retyped", type=label)

    def compute() -> tuple[dict[Layer, Rewrite], dict[int, Contents]]:
        changes, found = {}, gold.current(document)
        for layer in document.layers.filter(entities__type=name).distinct():
            annotation = layer_store.load(layer)
            changes[layer] = Rewrite(annotation, annotation, document.project.scheme)
        own = [layer for layer in changes if found and found.snapshot.layer_id == layer.pk]
        return changes, {layer.pk: contents_after(layer, changes[layer], origin) for layer in own}

    with prepared(compute, versions_of_all(document)) as (changes, contents):
        for layer, change in changes.items():
            operations.rewrite(layer, user, change, origin=origin, summary=summary)
        gold.follow_layer(document, user, contents)
        work_changed.send(document)


def _is_used(project: Project, name: str) -> bool:
    return Layer.objects.filter(document__project=project, entities__type=name).exists()


def _free_key(scheme: Scheme, label: str) -> str:
    """Prefers the label's first letter."""
    free = [key for key in KEYS if all(one.key != key for one in scheme.types)]
    return min(free, key=lambda key: key[-1] != label[0].upper(), default="")


def _put(project: Project, new: Type) -> None:
    """Stores a type, unless its key or its label could be taken for another's."""
    scheme, label = project.scheme, new.label.casefold()
    others = [one for one in scheme.types if one.name != new.name and not one.replaced]
    if same := next((one for one in others if new.key and one.key == new.key), None):
        raise InputError(
            _("The key %(key)s is that of %(type)s. Choose another.")
            % {"key": new.key, "type": scheme.title(same.name)}
        )
    waiting = new.label != new.name and new.label not in scheme.type
    if any(one.label.casefold() == label for one in others) or (
        waiting and _is_used(project, new.label)
    ):
        raise InputError(_("There is already a type “%(label)s”.") % {"label": new.label})
    for row in ENTITY_TYPES:
        if label in row.labels and row.name != new.name:
            raise InputError(
                _("Files use “%(label)s” for the type %(type)s. Choose another name.")
                % {"label": new.label, "type": scheme.title(row.name)}
            )
    store(project, types=tuple((scheme.type | {new.name: new}).values()))
