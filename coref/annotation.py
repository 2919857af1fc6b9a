"""Mentions, the entities that they form, and what a person has kept apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from coref.errors import InputError
from coref.text import Span, wording


class Kind(StrEnum):
    """The three kinds of mention, from the most telling to the least."""

    NAME = "name"
    GENERIC = "generic"
    PRONOUN = "pronoun"


@dataclass(frozen=True)
class Mention:
    """One or more spans that refer to an entity. A zero mention has one empty span.

    `kind` is set only where a person or a file said so; see `coref.kinds` for the guess.
    `fields` holds what an imported file had and Paatra does not interpret, for export.
    """

    id: str
    spans: tuple[Span, ...]
    entity: str
    kind: Kind | None = None
    head: Span | None = None
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def position(self) -> tuple[int, int, tuple[Span, ...]]:
        """Sorts mentions into reading order, an outer mention before those inside it."""
        return self.spans[0].start, -self.spans[-1].end, self.spans


@dataclass(frozen=True)
class Entity:
    """What a set of mentions refers to. A plural entity may list other entities as members."""

    id: str
    canonical: str
    type: str | None = None
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rejection:
    """A mention is not the same as `other` or, without one, as any earlier mention."""

    mention: str
    other: str | None = None


@dataclass(frozen=True, order=True)
class Dismissal:
    """A guideline check, by its name, was wrong about these words."""

    check: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Annotation:
    """One reading of a text, or the part of one that an edit touches.

    Mentions are in reading order: build one with `of`.
    """

    mentions: tuple[Mention, ...] = ()
    entities: tuple[Entity, ...] = ()
    rejections: tuple[Rejection, ...] = ()
    dismissals: tuple[Dismissal, ...] = ()

    @classmethod
    def of(
        cls,
        mentions: Iterable[Mention],
        entities: Iterable[Entity],
        rejections: Iterable[Rejection] = (),
        dismissals: Iterable[Dismissal] = (),
    ) -> "Annotation":
        """Puts everything in reading order, so that equal annotations compare equal."""
        ordered = tuple(sorted(mentions, key=lambda mention: mention.position))
        rank = {key: n for n, key in enumerate(dict.fromkeys(m.entity for m in ordered))}
        return cls(
            ordered,
            tuple(sorted(entities, key=lambda entity: (rank.get(entity.id, -1), entity.id))),
            tuple(sorted(set(rejections), key=lambda r: (r.mention, r.other or ""))),
            tuple(sorted(set(dismissals))),
        )

    @cached_property
    def mention(self) -> dict[str, Mention]:
        return {mention.id: mention for mention in self.mentions}

    @cached_property
    def entity(self) -> dict[str, Entity]:
        return {entity.id: entity for entity in self.entities}

    @cached_property
    def chains(self) -> dict[str, list[Mention]]:
        """The mentions of each entity, by its id."""
        chains = defaultdict(list)
        for mention in self.mentions:
            chains[mention.entity].append(mention)
        return dict(chains)

    def type_of(self, mention: Mention) -> str | None:
        return self.entity[mention.entity].type

    def name_of(self, entity: str, content: str) -> str:
        """Gives the words of an entity's canonical mention."""
        return wording(content, self.mention[self.entity[entity].canonical].spans)

    def repaired(self, **records: Iterable[Any]) -> "Annotation":
        """Replaces these kinds of record, and drops whatever then refers to something missing."""
        draft = replace(self, **{kind: tuple(given) for kind, given in records.items()})
        draft = Annotation.of(draft.mentions, draft.entities, draft.rejections, draft.dismissals)
        entities = []
        for key, chain in draft.chains.items():
            entity, own = draft.entity[key], [mention.id for mention in chain]
            canonical = entity.canonical if entity.canonical in own else own[0]
            members = tuple(member for member in entity.members if member in draft.chains)
            entities.append(replace(entity, canonical=canonical, members=members))
        rejections = (
            rejection
            for rejection in draft.rejections
            if {rejection.mention, rejection.other} - {None} <= draft.mention.keys()
            and not draft.contradicts(rejection)
        )
        return replace(draft, entities=tuple(entities), rejections=tuple(rejections))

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
        return self.repaired(mentions=(*self.mentions, *mentions), entities=entities.values())

    def validate(self, text_length: int) -> None:
        """Raises InputError unless this is a whole, consistent annotation of such a text."""
        _require_distinct("mention id", (mention.id for mention in self.mentions))
        _require_distinct("entity id", (entity.id for entity in self.entities))
        _require_distinct("span", (_show(mention.spans) for mention in self.mentions))
        for mention in self.mentions:
            validate_spans(mention.spans, text_length)
            if mention.entity not in self.entity:
                raise InputError(f"Mention {mention.id} is in an entity that is not listed.")
        for entity in self.entities:
            if entity.canonical not in (m.id for m in self.chains.get(entity.id, ())):
                raise InputError(f"The canonical mention of {entity.id} is not one of its own.")
            if any(key == entity.id or key not in self.entity for key in entity.members):
                raise InputError(f"The members of {entity.id} must be other, listed entities.")
        for dismissal in self.dismissals:
            validate_spans(dismissal.spans, text_length)
        for rejection in self.rejections:
            if not {rejection.mention, rejection.other} <= self.mention.keys() | {None}:
                raise InputError("A rejection names a mention that is not listed.")
            if self.contradicts(rejection):
                raise InputError(f"Mention {rejection.mention} has a link that is also rejected.")

    def contradicts(self, rejection: Rejection) -> bool:
        """Whether the mentions are linked in the way that the rejection forbids."""
        mention = self.mention.get(rejection.mention)
        if mention is None:
            return False
        chain = self.chains[mention.entity]
        if rejection.other is None:
            return any(other.position < mention.position for other in chain)
        return any(other.id == rejection.other for other in chain)


def validate_spans(spans: tuple[Span, ...], text_length: int) -> None:
    if not spans:
        raise InputError("A mention needs at least one span.")
    reached = 0
    for span in spans:
        if span.start > span.end:
            raise InputError(f"The span {list(span)} ends before it starts.")
        if span.start < 0 or span.end > text_length:
            raise InputError(
                f"The span {list(span)} is outside the text, which has {text_length} characters."
            )
        if span.start < reached:
            raise InputError(f"The spans {_show(spans)} overlap or are out of order.")
        reached = span.end


def _show(spans: tuple[Span, ...]) -> str:
    return ", ".join(str(list(span)) for span in spans)


def _require_distinct(what: str, values: Iterable[str]) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise InputError(f"The {what} {value} is used {count} times.")
