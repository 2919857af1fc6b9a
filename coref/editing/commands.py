"""The ways to change an annotation. Each is a value, so that it can be sent and logged."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from coref.annotation import Dismissal, Entity, Kind, Mention, Rejection, validate_spans
from coref.editing.descriptions import SetAttribute, SetCharacter, SetName, SetNote
from coref.editing.draft import Draft, NewId, Scope
from coref.editing.speech import AddSpeech, RemoveSpeech, SetRoles
from coref.errors import InputError
from coref.text import Span
from coref.translation import gettext

# Dismissing these says that some words are not a mention, or not speech, whatever suggests them.
NOT_A_MENTION = "not_a_mention"
NOT_SPEECH = "not_speech"

MentionIds = Annotated[tuple[str, ...], Field(min_length=1)]


@dataclass(frozen=True, kw_only=True)
class AddMention:
    """Tags `text`, in `entity` or in a new entity whose id is "e" and the mention's id."""

    op: Literal["add_mention"] = "add_mention"
    id: NewId
    spans: tuple[Span, ...]
    text: str
    type: str | None = None
    entity: str | None = None

    @property
    def scope(self) -> Scope:
        return Scope((self.id,), (self.entity or f"e{self.id}",), (self.spans,))

    def change(self, draft: Draft) -> None:
        draft.check_selection(self.spans, self.text)
        draft.context.scheme.check_type(self.type)
        if self.id in draft.mentions:
            raise InputError(gettext("There is already a mention with the id %(id)s.", id=self.id))
        if self.entity is None:
            entity = draft.start_entity(Entity(f"e{self.id}", self.id, self.type))
        else:
            entity = draft.entity(self.entity)
            if self.type not in (None, entity.type):
                label = draft.context.scheme.title
                raise InputError(
                    gettext(
                        "That entity's type is %(type)s, not %(given)s.",
                        type=label(entity.type or "–"),
                        given=label(self.type or "–"),
                    )
                )
        draft.put(Mention(self.id, self.spans, entity.id))
        draft.offer_canonical(draft.mentions[self.id])


@dataclass(frozen=True, kw_only=True)
class RemoveMention:
    op: Literal["remove_mention"] = "remove_mention"
    mention: str

    @property
    def scope(self) -> Scope:
        return Scope(mentions=(self.mention,))

    def change(self, draft: Draft) -> None:
        draft.remove(draft.mention(self.mention))


@dataclass(frozen=True, kw_only=True)
class SetSpans:
    """Moves a mention's boundaries. It keeps its id, its entity and its rejections."""

    op: Literal["set_spans"] = "set_spans"
    mention: str
    spans: tuple[Span, ...]
    text: str

    @property
    def scope(self) -> Scope:
        return Scope(mentions=(self.mention,), spans=(self.spans,))

    def change(self, draft: Draft) -> None:
        mention = draft.mention(self.mention)
        draft.check_selection(self.spans, self.text)
        head = mention.head
        if head and not any(s.start <= head.start and head.end <= s.end for s in self.spans):
            head = None
        draft.put(replace(mention, spans=self.spans, head=head))
        draft.offer_canonical(draft.mentions[mention.id])


@dataclass(frozen=True, kw_only=True)
class SetKind:
    op: Literal["set_kind"] = "set_kind"
    mention: str
    kind: Kind

    @property
    def scope(self) -> Scope:
        return Scope(mentions=(self.mention,))

    def change(self, draft: Draft) -> None:
        draft.mentions[self.mention] = replace(draft.mention(self.mention), kind=self.kind)
        draft.offer_canonical(draft.mentions[self.mention])


@dataclass(frozen=True, kw_only=True)
class SetCanonical:
    op: Literal["set_canonical"] = "set_canonical"
    mention: str

    @property
    def scope(self) -> Scope:
        return Scope(mentions=(self.mention,))

    def change(self, draft: Draft) -> None:
        draft.choose_canonical(draft.mention(self.mention))


@dataclass(frozen=True, kw_only=True)
class SetType:
    op: Literal["set_type"] = "set_type"
    entity: str
    type: str | None

    @property
    def scope(self) -> Scope:
        return Scope(entities=(self.entity,))

    def change(self, draft: Draft) -> None:
        draft.context.scheme.check_type(self.type)
        draft.entities[self.entity] = replace(draft.entity(self.entity), type=self.type)


@dataclass(frozen=True, kw_only=True)
class MoveMentions:
    op: Literal["move_mentions"] = "move_mentions"
    mentions: MentionIds
    entity: str

    @property
    def scope(self) -> Scope:
        return Scope(self.mentions, (self.entity,))

    def change(self, draft: Draft) -> None:
        draft.move(self.mentions, draft.entity(self.entity))


@dataclass(frozen=True, kw_only=True)
class SplitEntity:
    """Moves mentions to a new entity, `id`, that has the first one's type."""

    op: Literal["split_entity"] = "split_entity"
    id: NewId
    mentions: MentionIds

    @property
    def scope(self) -> Scope:
        return Scope(self.mentions, (self.id,))

    def change(self, draft: Draft) -> None:
        canonical = draft.default_canonical(map(draft.mention, self.mentions))
        entity = Entity(self.id, canonical.id, draft.entity_of(self.mentions[0]).type)
        draft.move(self.mentions, draft.start_entity(entity))


@dataclass(frozen=True, kw_only=True)
class Link:
    """Says that two mentions corefer, which merges the entity of the first into the other's.

    `type` is that of the merged entity. It is needed if the two have different types.
    """

    op: Literal["link"] = "link"
    mention: str
    antecedent: str
    type: str | None = None

    @property
    def scope(self) -> Scope:
        return Scope(mentions=(self.mention, self.antecedent))

    def change(self, draft: Draft) -> None:
        source, target = draft.entity_of(self.mention), draft.entity_of(self.antecedent)
        if source == target:
            raise InputError(gettext("These two mentions are already in one entity."))
        draft.context.scheme.check_type(self.type)
        if not self.type and source.type and target.type and source.type != target.type:
            raise InputError(
                gettext(
                    "One entity is a %(one)s and the other a %(other)s. "
                    "Say which type the merged entity has.",
                    one=draft.context.scheme.title(source.type),
                    other=draft.context.scheme.title(target.type),
                )
            )
        draft.merge(source, target)
        if self.type:
            draft.entities[target.id] = replace(draft.entities[target.id], type=self.type)


@dataclass(frozen=True, kw_only=True)
class Reject:
    """Keeps a mention apart from `antecedent` or, without one, from every earlier mention."""

    op: Literal["reject"] = "reject"
    mention: str
    antecedent: str | None = None

    @property
    def scope(self) -> Scope:
        return Scope(mentions=tuple(key for key in (self.mention, self.antecedent) if key))

    def change(self, draft: Draft) -> None:
        draft.mention(self.mention)
        if self.antecedent is not None:
            draft.mention(self.antecedent)
        rejection = Rejection(self.mention, self.antecedent)
        if rejection.is_overruled_by(draft.before):
            raise InputError(
                gettext("That link has been made. Move the mention out of its entity first.")
            )
        draft.attachments.add(rejection)


@dataclass(frozen=True, kw_only=True)
class SetMembers:
    """Lists the entities that a plural one consists of."""

    op: Literal["set_members"] = "set_members"
    entity: str
    members: tuple[str, ...]

    @property
    def scope(self) -> Scope:
        return Scope(entities=(self.entity, *self.members))

    def change(self, draft: Draft) -> None:
        if self.entity in self.members:
            raise InputError(gettext("An entity cannot be a member of itself."))
        draft.set_members(draft.entity(self.entity), (draft.entity(key).id for key in self.members))


@dataclass(frozen=True, kw_only=True)
class Dismiss:
    """Says that a guideline check, or a detector of mentions, is wrong about these words."""

    op: Literal["dismiss"] = "dismiss"
    check: NewId
    spans: tuple[Span, ...]

    @property
    def scope(self) -> Scope:
        return Scope(spans=(self.spans,))

    def change(self, draft: Draft) -> None:
        validate_spans(self.spans, len(draft.context.content))
        draft.attachments.add(Dismissal(self.check, self.spans))


Step = (
    AddMention
    | RemoveMention
    | SetSpans
    | SetKind
    | SetCanonical
    | SetType
    | SetMembers
    | MoveMentions
    | SplitEntity
    | Link
    | Reject
    | Dismiss
    | SetName
    | SetCharacter
    | SetAttribute
    | SetNote
    | AddSpeech
    | SetRoles
    | RemoveSpeech
)


@dataclass(frozen=True, kw_only=True)
class Batch:
    """Several commands as one step: all are followed, in order, or none."""

    op: Literal["batch"] = "batch"
    commands: Annotated[
        tuple[Annotated[Step, Field(discriminator="op")], ...], Field(max_length=10_000)
    ]

    @property
    def scope(self) -> Scope:
        scopes = [command.scope for command in self.commands]
        return Scope(
            tuple({key for scope in scopes for key in scope.mentions}),
            tuple({key for scope in scopes for key in scope.entities}),
            tuple({spans for scope in scopes for spans in scope.spans}),
            tuple({key for scope in scopes for key in scope.speeches}),
        )

    def change(self, draft: Draft) -> None:
        for command in self.commands:
            command.change(draft)


Command = Step | Batch
