"""An annotation: mentions, the entities that they form, and the records attached to them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, get_args, get_type_hints

from coref.annotation.records import (
    Attachment,
    Dismissal,
    Entity,
    Kind,
    Mention,
    Rejection,
    Spans,
    show_spans,
    validate_spans,
)
from coref.errors import InputError
from coref.text import wording
from coref.translation import gettext, ngettext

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
    def chains(self) -> dict[str, list[Mention]]:
        """Returns the mentions of each entity, by its id."""
        chains = defaultdict(list)
        for mention in self.mentions:
            chains[mention.entity].append(mention)
        return dict(chains)

    def type_of(self, mention: Mention) -> str | None:
        return self.entity[mention.entity].type

    def name_of(self, entity: str, content: str) -> str:
        """Gives the words of an entity's canonical mention."""
        return wording(content, self.mention[self.entity[entity].canonical].spans)

    def with_mentions(
        self, mentions: Iterable[Mention], choose: Callable[[list[Mention]], Mention] | None = None
    ) -> "Annotation":
        """Replaces the mentions, and drops whatever needed one that is gone or is overruled.

        An entity that loses its canonical mention gets the one that `choose` picks, or its first.
        """
        linked = Annotation.of(mentions, ())
        gone = self.mention.keys() - linked.mention.keys()
        emptied = self.entity.keys() - linked.chains.keys()
        entities = []
        for key, chain in linked.chains.items():
            entity = self.entity[key]
            if all(mention.id != entity.canonical for mention in chain):
                entity = replace(entity, canonical=(choose(chain) if choose else chain[0]).id)
            members = (m for m in dict.fromkeys(entity.members) if m != key and m not in emptied)
            entities.append(replace(entity, members=tuple(members)))
        attached = self._with_attachments(
            lambda one: (
                one
                if gone.isdisjoint(one.mention_ids) and not one.is_overruled_by(linked)
                else None
            )
        )
        return attached.updated(mentions=linked.mentions, entities=entities)

    def with_attachments_moved(self, move: Callable[[Spans], Spans]) -> "Annotation":
        """Moves those that are on words, and drops any for which `move` gives no spans."""
        return self._with_attachments(lambda one: one.moved(move))

    def _with_attachments(self, change: Callable[[Attachment], Attachment | None]) -> "Annotation":
        changed: dict[str, Any] = {
            kind: tuple(filter(None, map(change, getattr(self, kind)))) for kind in ATTACHMENT_KINDS
        }
        return replace(self, **changed)

    def with_mentions_from(self, source: "Annotation", mentions: list[Mention]) -> "Annotation":
        """Puts back mentions of an earlier version, as canonical and as members where they were."""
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
        return self.updated(entities=entities.values()).with_mentions((*kept, *mentions))

    def validate(self, text_length: int) -> None:
        """Raises InputError unless this is a whole, consistent annotation of such a text."""
        for key, count in _repeated(mention.id for mention in self.mentions):
            raise InputError(
                ngettext(
                    "The mention id %(key)s is used %(count)s time.",
                    "The mention id %(key)s is used %(count)s times.",
                    count,
                    key=key,
                    count=count,
                )
            )
        for key, count in _repeated(entity.id for entity in self.entities):
            raise InputError(
                ngettext(
                    "The entity id %(key)s is used %(count)s time.",
                    "The entity id %(key)s is used %(count)s times.",
                    count,
                    key=key,
                    count=count,
                )
            )
        for span, count in _repeated(show_spans(mention.spans) for mention in self.mentions):
            raise InputError(
                ngettext(
                    "The span %(span)s is used %(count)s time.",
                    "The span %(span)s is used %(count)s times.",
                    count,
                    span=span,
                    count=count,
                )
            )
        for mention in self.mentions:
            validate_spans(mention.spans, text_length)
            if mention.entity not in self.entity:
                raise InputError(
                    gettext("Mention %(id)s is in an entity that is not listed.", id=mention.id)
                )
        for entity in self.entities:
            if entity.canonical not in (m.id for m in self.chains.get(entity.id, ())):
                raise InputError(
                    gettext("The canonical mention of %(id)s is not one of its own.", id=entity.id)
                )
            if any(key == entity.id or key not in self.entity for key in entity.members):
                raise InputError(
                    gettext("The members of %(id)s must be other, listed entities.", id=entity.id)
                )
        for record in self.attachments:
            name = type(record).__name__.lower()
            if hasattr(record, "spans"):
                validate_spans(record.spans, text_length)
            if not record.mention_ids <= self.mention.keys():
                raise InputError(
                    gettext("A %(name)s names a mention that is not listed.", name=name)
                )
            if record.is_overruled_by(self):
                raise InputError(
                    gettext(
                        "Mention %(id)s has a link that is also rejected.",
                        id=min(record.mention_ids),
                    )
                )


# The class of each kind of record, by its field. The delta, the store and the API all read this.
RECORD_KINDS: dict[str, Any] = {
    kind: get_args(hint)[0] for kind, hint in get_type_hints(Annotation).items()
}
ATTACHMENT_KINDS = {kind: cls for kind, cls in RECORD_KINDS.items() if issubclass(cls, Attachment)}


def _repeated(values: Iterable[str]) -> list[tuple[str, int]]:
    return [(value, count) for value, count in Counter(values).items() if count > 1]
