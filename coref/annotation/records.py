"""The kinds of record that an annotation holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Self

from coref.errors import InputError
from coref.text import Span
from coref.translation import gettext, ngettext

if TYPE_CHECKING:
    from coref.annotation import Annotation

Spans = tuple[Span, ...]


class Kind(StrEnum):
    """The three kinds of mention, in the order in which they are preferred as canonical."""

    NAME = "name"
    GENERIC = "generic"
    PRONOUN = "pronoun"


@dataclass(frozen=True)
class Mention:
    """One or more spans that refer to an entity. A zero mention has one empty span.

    `kind` is set only where a person or a file said so; see `coref.languages.kinds` for the guess.
    `fields` holds what an imported file had and Paatra does not interpret, for export.
    A `note`, or being `unsure`, brings it to the verifier first.
    """

    id: str
    spans: tuple[Span, ...]
    entity: str
    kind: Kind | None = None
    head: Span | None = None
    fields: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    note: str = ""
    unsure: bool = False

    @property
    def position(self) -> tuple[int, int, tuple[Span, ...]]:
        """Sorts mentions into reading order, an outer mention before those inside it."""
        return self.spans[0].start, -self.spans[-1].end, self.spans


@dataclass(frozen=True)
class Entity:
    """What a set of mentions refers to. A plural entity may list other entities as members.

    `name` is set only where a person or a file gave one; see `coref.languages.names` for the rest.
    `character` ties it to entities of other documents: it is a key in the project's cast.
    """

    id: str
    canonical: str
    type: str | None = None
    members: tuple[str, ...] = ()
    name: str | None = None
    attributes: dict[str, str] = field(default_factory=dict, hash=False)
    character: str | None = None


class Attachment:
    """A record that is attached to mentions or to words, and whose value is its identity.

    A subclass is a frozen dataclass. Its `mention_fields` hold the ids of mentions. It goes when
    one of those does. Its `entity_fields` hold the ids of entities. They follow a merge, and are
    emptied when the entity goes. A field named `spans` follows the text.
    """

    mention_fields: ClassVar[tuple[str, ...]] = ()
    entity_fields: ClassVar[tuple[str, ...]] = ()
    # Whether its spans grow to hold a correction that crosses their edge, where others are dropped.
    stretches: ClassVar[bool] = False

    @property
    def mention_ids(self) -> set[str]:
        return {key for name in self.mention_fields if (key := getattr(self, name))}

    @property
    def entity_ids(self) -> set[str]:
        return {key for name in self.entity_fields if (key := getattr(self, name))}

    def with_entities(self, ids: Mapping[str, str | None]) -> Self:
        """Gives it with these entities' ids replaced."""
        given = {name: getattr(self, name) for name in self.entity_fields}
        changed = {name: ids[key] for name, key in given.items() if key in ids}
        return replace(self, **changed) if changed else self  # type: ignore[type-var]

    @property
    def order(self) -> tuple[Any, ...]:
        return tuple((value is not None, value) for value in vars(self).values())

    def is_overruled_by(self, annotation: "Annotation") -> bool:
        """Says whether the annotation's links contradict it."""
        return False

    def moved(self, move: Callable[[Spans], Spans]) -> Self | None:
        """Gives it on another copy of the text, unless `move` finds no spans for it there."""
        if (spans := getattr(self, "spans", None)) is None:
            return self
        return replace(self, spans=new) if (new := move(spans)) else None  # type: ignore[type-var]


@dataclass(frozen=True)
class Rejection(Attachment):
    """A mention is not the same as `other` or, without one, as any earlier mention."""

    mention_fields: ClassVar = ("mention", "other")

    mention: str
    other: str | None = None

    def is_overruled_by(self, annotation: "Annotation") -> bool:
        mention = annotation.mention.get(self.mention)
        if mention is None:
            return False
        if self.other is None:
            return any(one.position < mention.position for one in annotation.chains[mention.entity])
        other = annotation.mention.get(self.other)
        return other is not None and other.entity == mention.entity


@dataclass(frozen=True)
class Dismissal(Attachment):
    """A guideline check, by its name, was wrong about these words."""

    check: str
    spans: Spans


@dataclass(frozen=True)
class Speech(Attachment):
    """Direct speech, with the entities that speak it and hear it, as far as they are known."""

    entity_fields: ClassVar = ("speaker", "addressee")
    stretches: ClassVar = True

    id: str
    spans: Spans
    speaker: str | None = None
    addressee: str | None = None

    @property
    def position(self) -> tuple[int, int, Spans]:
        return self.spans[0].start, -self.spans[-1].end, self.spans

    @property
    def order(self) -> tuple[Any, ...]:
        return *self.position, self.id


def character_label(key: str) -> str:
    """Gives the part of a character's key that people can read: राम of राम#7f3k."""
    return (key.rpartition("#")[0] or key).replace("_", " ")


def validate_spans(spans: tuple[Span, ...], text_length: int) -> None:
    if not spans:
        raise InputError(gettext("A mention needs at least one span."))
    reached = 0
    for span in spans:
        if span.start > span.end:
            raise InputError(gettext("The span %(span)s ends before it starts.", span=list(span)))
        if span.start < 0 or span.end > text_length:
            raise InputError(
                ngettext(
                    "The span %(span)s is outside the text, which has %(count)s character.",
                    "The span %(span)s is outside the text, which has %(count)s characters.",
                    text_length,
                    span=list(span),
                    count=text_length,
                )
            )
        if span.start < reached:
            raise InputError(
                gettext("The spans %(spans)s overlap or are out of order.", spans=show_spans(spans))
            )
        reached = span.end


def show_spans(spans: Spans) -> str:
    return ", ".join(str(list(span)) for span in spans)
