"""The working copy that a command changes, and the rules that every change must keep."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

import regex
from pydantic import StringConstraints

from coref.annotation import (
    ATTACHMENT_KINDS,
    Annotation,
    Entity,
    Kind,
    Mention,
    Spans,
    Speech,
    validate_spans,
)
from coref.annotation.scheme import PAPER, Scheme
from coref.errors import InputError
from coref.languages import Language
from coref.languages.kinds import default_canonical, kind_of
from coref.text import Span, wording
from coref.translation import gettext

NewId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_]{1,40}$")]


@dataclass(frozen=True)
class Scope:
    """The part that a command reads: these records, and those of these mentions and spans."""

    mentions: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    spans: tuple[tuple[Span, ...], ...] = ()
    speeches: tuple[str, ...] = ()


@dataclass(frozen=True)
class Context:
    """The text and the scheme that edits are checked against."""

    content: str
    language: Language
    scheme: Scheme = PAPER


class Draft:
    """An annotation while one command changes it."""

    def __init__(self, before: Annotation, context: Context) -> None:
        self.before = before
        self.context = context
        self.mentions = dict(before.mention)
        self.entities = dict(before.entity)
        self._seen = dict(before.mention)  # with those that have been removed since
        self.speeches = dict(before.speech)
        self.attachments = set(before.attachments) - set(before.speeches)
        self._spans = {mention.spans for mention in before.mentions}
        self._chains = defaultdict[str, dict[str, None]](dict)
        for mention in before.mentions:
            self._chains[mention.entity][mention.id] = None
        # The plurals and speeches that have named each entity. Some may not do so any more.
        self._plurals = defaultdict[str, set[str]](set)
        for entity in before.entities:
            for member in entity.members:
                self._plurals[member].add(entity.id)
        self._roles = defaultdict[str, set[str]](set)
        self.spoken: set[Spans] = set()
        for speech in before.speeches:
            self.put_speech(speech)
        self._chosen: dict[str, bool] = {}

    def mention(self, key: str) -> Mention:
        if key not in self.mentions:
            raise InputError(gettext("There is no mention %(key)s in this layer.", key=key))
        return self.mentions[key]

    def entity(self, key: str) -> Entity:
        if key not in self.entities:
            raise InputError(gettext("There is no entity %(key)s in this layer.", key=key))
        return self.entities[key]

    def entity_of(self, mention: str) -> Entity:
        return self.entities[self.mention(mention).entity]

    def default_canonical(self, mentions: Iterable[Mention]) -> Mention:
        return default_canonical(mentions, self.context.content, self.context.language)

    def speech(self, key: str) -> Speech:
        if key not in self.speeches:
            raise InputError(gettext("There is no speech %(key)s in this layer.", key=key))
        return self.speeches[key]

    def check_selection(self, spans: tuple[Span, ...], text: str) -> None:
        """Refuses spans that cannot be a mention, or are one already."""
        self.check_words(spans, text)
        if spans in self._spans:
            words = wording(self.context.content, spans)
            raise InputError(gettext("“%(words)s” is already a mention here.", words=words))

    def check_words(self, spans: tuple[Span, ...], text: str) -> None:
        """Refuses spans that cannot be tagged, or that miss the `text` that the sender saw."""
        content = self.context.content
        if spans and spans[-1].end > len(content):
            raise InputError(
                gettext(
                    "“%(text)s” would lie outside the text. If the text was corrected, select the "
                    "words again.",
                    text=text,
                )
            )
        validate_spans(spans, len(content))
        found = " ".join(span.of(content) for span in spans)
        if found.split() != text.split():
            raise InputError(
                gettext(
                    "The text there is “%(found)s”, not “%(text)s”. If the text was corrected, "
                    "select the words again.",
                    found=found,
                    text=text,
                )
            )
        for span in spans:
            if span.of(content) != span.of(content).strip():
                raise InputError(gettext("A mention cannot start or end with a space."))
            if any(_cuts_letter(content, offset) for offset in span):
                raise InputError(
                    gettext(
                        "The span %(span)s cuts through a letter or a conjunct.", span=list(span)
                    )
                )

    def start_entity(self, entity: Entity) -> Entity:
        if entity.id in self.entities:
            raise InputError(
                gettext("There is already an entity with the id %(id)s.", id=entity.id)
            )
        self.entities[entity.id] = entity
        return entity

    def put(self, mention: Mention) -> None:
        """Adds a mention, or gives one other spans or another entity."""
        if old := self.mentions.get(mention.id):
            self._spans.discard(old.spans)
            if old.entity != mention.entity:
                del self._chains[old.entity][old.id]
        self.mentions[mention.id] = self._seen[mention.id] = mention
        self._spans.add(mention.spans)
        self._chains[mention.entity][mention.id] = None

    def remove(self, mention: Mention) -> None:
        del self.mentions[mention.id], self._chains[mention.entity][mention.id]
        self._spans.discard(mention.spans)

    def put_speech(self, speech: Speech) -> None:
        self.speeches[speech.id] = speech
        self.spoken.add(speech.spans)
        for key in speech.entity_ids:
            self._roles[key].add(speech.id)

    def remove_speech(self, speech: Speech) -> None:
        del self.speeches[speech.id]
        self.spoken.discard(speech.spans)

    def choose_canonical(self, mention: Mention) -> None:
        self.entities[mention.entity] = replace(self.entities[mention.entity], canonical=mention.id)
        self._chosen[mention.entity] = True

    def offer_canonical(self, mention: Mention, *, over_name: bool = False) -> None:
        """Makes the mention canonical if it is a better default than the present one."""
        if present := self._replaceable(self.entities[mention.entity], over_name):
            best = self.default_canonical([present, mention])
            self.entities[best.entity] = replace(self.entities[best.entity], canonical=best.id)

    def _replaceable(self, entity: Entity, over_name: bool) -> Mention | None:
        """Returns the canonical mention, unless it is a name or a person chose it."""
        present = self.mentions.get(entity.canonical)
        if present is None or present.entity != entity.id:
            return None
        is_name = kind_of(present, self.context.content, self.context.language) is Kind.NAME
        return None if (is_name and not over_name) or self._is_chosen(entity.id) else present

    def _is_chosen(self, key: str) -> bool:
        """Says whether a person chose the canonical mention, which is then not the default."""
        if key not in self._chosen:
            chain = self.before.chains.get(key, [])
            self._chosen[key] = bool(chain) and (
                self.before.entity[key].canonical != self.default_canonical(chain).id
            )
        return self._chosen[key]

    def move(self, mentions: Iterable[str], target: Entity, *, over_name: bool = False) -> None:
        """Moves mentions to the target. An entity that loses all of its own is merged into it."""
        moved = [self.mention(key) for key in mentions]
        for mention in moved:
            self.put(replace(mention, entity=target.id))
        merged = {mention.entity for mention in moved if not self._chains[mention.entity]}
        for mention in moved:
            source, arrived = self.entities[mention.entity], self.mentions[mention.id]
            if source.id not in merged:
                self.offer_canonical(arrived)
            elif mention.id == source.canonical:
                if self._is_chosen(source.id) and self._replaceable(
                    self.entities[target.id], over_name
                ):
                    self.choose_canonical(arrived)
                self.offer_canonical(arrived, over_name=over_name)
        for key in dict.fromkeys(m.entity for m in moved if m.entity in merged):
            self._absorb(self.entities[key], self.entities[target.id])

    def _absorb(self, source: Entity, target: Entity) -> None:
        """Gives the target the source's members, its place in plurals and in speech, and any
        type, name, tie or attribute that the target lacks.
        """
        filled = replace(
            target,
            type=target.type or source.type,
            name=target.name or source.name,
            character=target.character or source.character,
            attributes=source.attributes | target.attributes,
        )
        self.set_members(filled, target.members + source.members)
        for key in self._roles.pop(source.id, ()):
            if speech := self.speeches.get(key):
                self.put_speech(speech.with_entities({source.id: target.id}))
        for plural in [self.entities[key] for key in self._plurals.pop(source.id, ())]:
            self.set_members(
                plural, (target.id if key == source.id else key for key in plural.members)
            )

    def set_members(self, entity: Entity, members: Iterable[str]) -> None:
        self.entities[entity.id] = replace(entity, members=tuple(members))
        for member in self.entities[entity.id].members:
            self._plurals[member].add(entity.id)

    def merge(self, source: Entity, target: Entity) -> None:
        """Moves all the source's mentions. A name that was alone may yield to an earlier one."""
        self.move(self._chains[source.id], target, over_name=len(self._chains[target.id]) == 1)

    def finish(self) -> Annotation:
        """Drops empty entities and overruled records, and replaces lost canonical mentions."""
        attachments = {
            kind: [record for record in self.attachments if type(record) is cls]
            for kind, cls in ATTACHMENT_KINDS.items()
        } | {"speeches": list(self.speeches.values())}
        whole = Annotation.of(self._seen.values(), self.entities.values(), **attachments)
        return whole.with_mentions(self.mentions.values(), self.default_canonical)


_LONGEST_LETTER = 64


def _cuts_letter(content: str, offset: int) -> bool:
    before = content[max(0, offset - _LONGEST_LETTER) : offset]
    if offset == len(content) or not before or before[-1].isspace():
        return False
    return _is_one_letter(before.split()[-1], content[offset])


@lru_cache(maxsize=1 << 12)
def _is_one_letter(word: str, following: str) -> bool:
    """Says whether the character that follows a word belongs to its last letter."""
    return all(letter.end() != len(word) for letter in regex.finditer(r"\X", word + following))
