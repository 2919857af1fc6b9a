"""The commands that describe an entity or a mention: names, ties, attributes and notes."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import StringConstraints

from coref.annotation.scheme import Holder
from coref.editing.draft import Draft, Scope
from coref.errors import InputError
from coref.translation import gettext

Line = Annotated[str, StringConstraints(max_length=200)]
Note = Annotated[str, StringConstraints(max_length=1000)]


@dataclass(frozen=True, kw_only=True)
class SetName:
    """Names an entity. Without a name, it goes by its canonical mention's base form."""

    op: Literal["set_name"] = "set_name"
    entity: str
    name: Line | None

    @property
    def scope(self) -> Scope:
        return Scope(entities=(self.entity,))

    def change(self, draft: Draft) -> None:
        name = _on_one_line(self.name) or None
        draft.entities[self.entity] = replace(draft.entity(self.entity), name=name)


@dataclass(frozen=True, kw_only=True)
class SetCharacter:
    """Ties an entity to the character with this key, or to none."""

    op: Literal["set_character"] = "set_character"
    entity: str
    character: Line | None

    @property
    def scope(self) -> Scope:
        return Scope(entities=(self.entity,))

    def change(self, draft: Draft) -> None:
        entity = draft.entity(self.entity)
        draft.entities[entity.id] = replace(entity, character=self.character or None)


@dataclass(frozen=True, kw_only=True)
class SetAttribute:
    """Sets an attribute of an `entity` or of a `mention`. Without a value, it is cleared."""

    op: Literal["set_attribute"] = "set_attribute"
    entity: str | None = None
    mention: str | None = None
    attribute: str
    value: Line | None

    @property
    def scope(self) -> Scope:
        return Scope((self.mention or "",), (self.entity or "",))

    def change(self, draft: Draft) -> None:
        if self.entity is not None and self.mention is None:
            entity = draft.entity(self.entity)
            attributes = self._changed(entity.attributes, Holder.ENTITY, draft)
            draft.entities[entity.id] = replace(entity, attributes=attributes)
        elif self.mention is not None and self.entity is None:
            mention = draft.mention(self.mention)
            attributes = self._changed(mention.attributes, Holder.MENTION, draft)
            draft.mentions[mention.id] = replace(mention, attributes=attributes)
        else:
            raise InputError(gettext("An attribute is set on either an entity or a mention."))

    def _changed(self, attributes: dict[str, str], of: Holder, draft: Draft) -> dict[str, str]:
        if value := _on_one_line(self.value):
            draft.context.scheme.check_value(of, self.attribute, value)
            return attributes | {self.attribute: value}
        return {name: value for name, value in attributes.items() if name != self.attribute}


@dataclass(frozen=True, kw_only=True)
class SetNote:
    """Sets a mention's `note`, whether it is `unsure`, or both. What is left out stays."""

    op: Literal["set_note"] = "set_note"
    mention: str
    note: Note | None = None
    unsure: bool | None = None

    @property
    def scope(self) -> Scope:
        return Scope(mentions=(self.mention,))

    def change(self, draft: Draft) -> None:
        mention = draft.mention(self.mention)
        draft.mentions[mention.id] = replace(
            mention,
            note=mention.note if self.note is None else _on_one_line(self.note),
            unsure=mention.unsure if self.unsure is None else self.unsure,
        )


def _on_one_line(text: str | None) -> str:
    return " ".join((text or "").split())
