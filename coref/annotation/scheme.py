"""What a project's annotations may say: its entity types and its attributes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from coref.annotation import Annotation
from coref.annotation.entity_types import ENTITY_TYPES
from coref.errors import InputError
from coref.messages.terms import type_title
from coref.translation import gettext

YES, NO = "yes", "no"


@dataclass(frozen=True)
class Type:
    """An entity type. Records hold its `name`, which never changes, and people see its `label`.

    Suggesters take it for the paper's type that it is `like`. A `retired` type cannot be chosen.
    Its entities keep it, unless it is `replaced`: then they have its `successor`, or no type.
    """

    name: str
    label: str
    key: str = ""
    colour: str = ""
    like: str | None = None
    retired: bool = False
    replaced: bool = False
    successor: str | None = None


class Holder(StrEnum):
    ENTITY = "entity"
    MENTION = "mention"


class Form(StrEnum):
    CHOICE = "choice"
    YES_NO = "yes_no"
    TEXT = "text"


@dataclass(frozen=True)
class Attribute:
    """Something to record `of` each entity or mention. A `retired` one keeps its values."""

    name: str
    of: Holder
    form: Form
    choices: tuple[str, ...] = ()
    retired: bool = False

    @property
    def values(self) -> tuple[str, ...]:
        """Gives the values that it takes. Text takes any."""
        return (YES, NO) if self.form is Form.YES_NO else self.choices


@dataclass(frozen=True)
class Scheme:
    """By default, the paper's."""

    types: tuple[Type, ...] = tuple(
        Type(row.name, row.name, row.initial, like=row.name) for row in ENTITY_TYPES
    )
    attributes: tuple[Attribute, ...] = ()

    @cached_property
    def type(self) -> dict[str, Type]:
        return {one.name: one for one in self.types}

    @cached_property
    def attribute(self) -> dict[str, Attribute]:
        return {one.name: one for one in self.attributes}

    @cached_property
    def offered(self) -> tuple[str, ...]:
        """Gives the names of the types that can be chosen."""
        return tuple(one.name for one in self.types if not one.retired)

    def label(self, name: str) -> str:
        return self.type[name].label if name in self.type else name

    def title(self, name: str) -> str:
        """Gives the label in the reader's language, for a sentence that is not stored."""
        return type_title(self.label(name))

    def in_force(self, name: str | None) -> str | None:
        """Gives the type that stands for this one, which is itself unless it was replaced."""
        while name in self.type and self.type[name].replaced:
            name = self.type[name].successor
        return name

    def like(self, name: str | None) -> str | None:
        """Gives the paper's type that this one is like, or else itself."""
        name = self.in_force(name)
        return self.type[name].like or name if name in self.type else name

    def check_type(self, name: str | None) -> None:
        """Lets a replaced type by, as an editor that was open meanwhile still sends it."""
        if self.in_force(name) not in (None, *self.offered):
            raise InputError(
                gettext(
                    "%(name)s is not a type here. Use %(types)s.",
                    name=name,
                    types=", ".join(self.offered),
                )
            )

    def check_value(self, of: Holder, name: str, value: str) -> None:
        one = self.attribute.get(name)
        if one is None or one.of is not of or one.retired:
            raise InputError(
                gettext("Entities have no attribute “%(name)s” here.", name=name)
                if of is Holder.ENTITY
                else gettext("Mentions have no attribute “%(name)s” here.", name=name)
            )
        if one.values and value not in one.values:
            raise InputError(
                gettext(
                    "“%(value)s” is not a value of %(name)s. Use %(values)s.",
                    value=value,
                    name=name,
                    values=", ".join(one.values),
                )
            )

    def updated(self, annotation: Annotation) -> Annotation:
        """Gives each entity whose type was replaced the one in force."""
        return _retyped(annotation, {name: self.in_force(name) for name in self.type})

    def with_labels(self, annotation: Annotation) -> Annotation:
        """Writes types as people know them, for a file."""
        labels = {name: one.label for name, one in self.type.items()}
        return _retyped(self.updated(annotation), labels)

    def with_names(self, annotation: Annotation) -> Annotation:
        """Gives a file's types the names that they have here."""
        given = {entity.type for entity in annotation.entities if entity.type}
        return _retyped(annotation, {written: self.name_of(written) for written in given})

    def name_of(self, written: str) -> str | None:
        """Reads a file's type, by its label or else its name, in capitals or not."""
        names = {one.name.casefold(): one.name for one in self.types}
        for one in sorted(self.types, key=lambda one: not one.replaced):
            names[one.label.casefold()] = one.name
        return self.in_force(names.get(written.casefold(), written))

    def as_in_the_paper(self, annotation: Annotation) -> Annotation:
        """Gives each entity the paper's type that its own is like, for a suggester."""
        return _retyped(annotation, {name: self.like(name) for name in self.type})

    def standing_for(self, suggested: str | None) -> str | None:
        """Gives the type to offer where a suggester says this one."""
        alike = (name for name in self.offered if suggested and self.type[name].like == suggested)
        name = self.in_force(suggested)
        return name if name in self.offered else next(alike, None)


PAPER = Scheme()


def _retyped(annotation: Annotation, types: Mapping[str, str | None]) -> Annotation:
    changed = {old: new for old, new in types.items() if old != new}
    if not changed:
        return annotation
    entities = (
        replace(entity, type=changed[entity.type]) if entity.type in changed else entity
        for entity in annotation.entities
    )
    return replace(annotation, entities=tuple(entities))
