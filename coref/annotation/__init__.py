"""An annotation: mentions, the entities that they form, and the records attached to them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, get_args, get_type_hints

from coref.annotation import validation
from coref.annotation.records import (
    Attachment,
    Dismissal,
    Entity,
    Kind,
    Mention,
    Rejection,
    Spans,
    Speech,
    validate_spans,
)
from coref.text import wording

__all__ = [
    "ATTACHMENT_KINDS",
    "RECORD_KINDS",
    "Annotation",
    "Attachment",
    "Dismissal",
    "Entity",
    "Kind",
    "Mention",
    "Rejection",
    "Spans",
    "Speech",
    "validate_spans",
]


@dataclass(frozen=True)
class Annotation:
    """One person's annotation of a text, or the part of one that an edit touches.

    Each field is a kind of record. Make a new annotation with `of` and change one with `updated`,
    which put the records in order, so that equal annotations compare equal.
    """

    mentions: tuple[Mention, ...] = ()
    entities: tuple[Entity, ...] = ()
    rejections: tuple[Rejection, ...] = ()
    dismissals: tuple[Dismissal, ...] = ()
    speeches: tuple[Speech, ...] = ()

    @classmethod
    def of(
        cls, mentions: Iterable[Mention], entities: Iterable[Entity], **attachments: Iterable[Any]
    ) -> "Annotation":
        ordered = tuple(sorted(mentions, key=lambda mention: mention.position))
        rank = {key: n for n, key in enumerate(dict.fromkeys(m.entity for m in ordered))}
        return cls(
            ordered,
            tuple(sorted(entities, key=lambda entity: (rank.get(entity.id, -1), entity.id))),
            **{
                kind: tuple(sorted(set(records), key=lambda record: record.order))
                for kind, records in attachments.items()
            },
        )

    def updated(self, **records: Iterable[Any]) -> "Annotation":
        """Replaces the records of the kinds that are given, and keeps all others."""
        return Annotation.of(**(self.records | records))

    @property
    def records(self) -> dict[str, Any]:
        return {kind: getattr(self, kind) for kind in RECORD_KINDS}

    @property
    def attachments(self) -> Iterator[Attachment]:
        return (record for kind in ATTACHMENT_KINDS for record in getattr(self, kind))

    @cached_property
    def mention(self) -> dict[str, Mention]:
        return {mention.id: mention for mention in self.mentions}

    @cached_property
    def entity(self) -> dict[str, Entity]:
        return {entity.id: entity for entity in self.entities}

    @cached_property
    def speech(self) -> dict[str, Speech]:
        return {speech.id: speech for speech in self.speeches}

    @cached_property
    def chains(self) -> dict[str, list[Mention]]:
        """Returns the mentions of each entity, by its id."""
        chains = defaultdict(list)
        for mention in self.mentions:
            chains[mention.entity].append(mention)
        return dict(chains)

    def type_of(self, mention: Mention) -> str | None:
        return self.entity[mention.entity].type

    def name_of(self, entity: str, content: str) -> str:
        """Gives the name that an entity was given, or else the words of its canonical mention."""
        found = self.entity[entity]
        return found.name or wording(content, self.mention[found.canonical].spans)

    def with_mentions(
        self, mentions: Iterable[Mention], choose: Callable[[list[Mention]], Mention] | None = None
    ) -> "Annotation":
        """Replaces the mentions, and drops whatever needed one that is gone or is overruled.

        An entity that loses its canonical mention gets the one that `choose` picks, or its first.
        """
        linked = Annotation.of(mentions, ())
        gone = self.mention.keys() - linked.mention.keys()
        emptied = dict.fromkeys(self.entity.keys() - linked.chains.keys())
        entities = []
        for key, chain in linked.chains.items():
            entity = self.entity[key]
            if all(mention.id != entity.canonical for mention in chain):
                entity = replace(entity, canonical=(choose(chain) if choose else chain[0]).id)
            members = (m for m in dict.fromkeys(entity.members) if m != key and m not in emptied)
            entities.append(replace(entity, members=tuple(members)))
        attached = self._with_attachments(
            lambda one: (
                one.with_entities(emptied)
                if gone.isdisjoint(one.mention_ids) and not one.is_overruled_by(linked)
                else None
            )
        )
        return attached.updated(mentions=linked.mentions, entities=entities)

    def with_attachments_moved(
        self, move: Callable[[Spans], Spans], stretch: Callable[[Spans], Spans] | None = None
    ) -> "Annotation":
        """Moves those that are on words, and drops any that get no spans.

        `stretch` moves those that may grow.
        """
        return self._with_attachments(
            lambda one: one.moved(stretch if stretch and one.stretches else move)
        )

    def _with_attachments(self, change: Callable[[Attachment], Attachment | None]) -> "Annotation":
        changed: dict[str, Any] = {
            kind: tuple(filter(None, map(change, getattr(self, kind)))) for kind in ATTACHMENT_KINDS
        }
        return replace(self, **changed)

    def with_mentions_from(self, source: "Annotation", mentions: list[Mention]) -> "Annotation":
        """Puts back mentions of an earlier version, with the parts that their entities played."""
        entities = dict(self.entity)
        for mention in mentions:
            before = source.entity.get(mention.entity) or entities[mention.entity]
            if before.id not in entities:
                entities[before.id] = before
                for plural in source.entities:
                    if before.id in plural.members and (now := entities.get(plural.id)):
                        members = tuple(dict.fromkeys((*now.members, before.id)))
                        same = set(members) == set(plural.members)
                        entities[now.id] = replace(now, members=plural.members if same else members)
            elif before.canonical == mention.id:
                entities[before.id] = replace(entities[before.id], canonical=mention.id)
        for key, entity in entities.items():
            entities[key] = replace(
                entity, members=tuple(m for m in entity.members if m in entities)
            )
        back = {mention.id for mention in mentions}
        kept = (mention for mention in self.mentions if mention.id not in back)
        returned = entities.keys() - self.entity.keys()
        speeches = (
            _with_roles_from(one, source.speech.get(one.id), returned) for one in self.speeches
        )
        whole = self.updated(entities=entities.values(), speeches=speeches)
        return whole.with_mentions((*kept, *mentions))

    def validate(self, text_length: int) -> None:
        """Raises InputError unless this is a whole, consistent annotation of such a text."""
        validation.validate(self, text_length)


# The class of each kind of record, by its field. The delta, the store and the API all read this.
RECORD_KINDS: dict[str, Any] = {
    kind: get_args(hint)[0] for kind, hint in get_type_hints(Annotation).items()
}
ATTACHMENT_KINDS = {kind: cls for kind, cls in RECORD_KINDS.items() if issubclass(cls, Attachment)}


def _with_roles_from(speech: Speech, earlier: Speech | None, entities: set[str]) -> Speech:
    """Gives the entities the roles that they had in the earlier speech, where those are empty."""
    roles = {role: getattr(earlier, role, None) for role in Speech.entity_fields}
    regained = {r: key for r, key in roles.items() if key in entities and not getattr(speech, r)}
    return replace(speech, **regained)
