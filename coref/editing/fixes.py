"""What changed between an annotation and one edited from it, and the fixes that this makes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from coref.annotation import Annotation, Entity, Mention
from coref.annotation.records import character_label
from coref.annotation.scheme import PAPER, Scheme
from coref.annotation.speech import describe_roles
from coref.editing.speech_changes import (
    as_mention,
    roles_lost,
    speech_changes,
    speech_id,
    with_roles_back,
    without_change,
)
from coref.messages import Message, joined, message
from coref.text import wording


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    BOUNDARY = "boundary"
    LINK = "link"
    TYPE = "type"
    CANONICAL = "canonical"
    SPEECH = "speech"
    OTHER = "other"


@dataclass(frozen=True)
class Change:
    """One difference, shown at `mention`. `subject` names the mention or entity that was edited."""

    mention: Mention
    kind: ChangeKind
    description: Message
    subject: str

    @property
    def counts_as_checked(self) -> bool:
        """Says whether the change itself shows that the mention and its link were seen."""
        return self.kind not in (ChangeKind.TYPE, ChangeKind.CANONICAL, ChangeKind.OTHER)


@dataclass(frozen=True)
class Fix:
    """One thing to agree to: the changes of a mention, of an entity, or a move of several mentions.

    Without a `description` it changes nothing, and stands for a doubt about the mention.
    """

    subject: str
    mentions: tuple[Mention, ...]
    description: Message | None = None


def mention_subject(key: str) -> str:
    return f"mention:{key}"


def entity_subject(key: str) -> str:
    return f"entity:{key}"


def changes(old: Annotation, new: Annotation, content: str, scheme: Scheme = PAPER) -> list[Change]:
    """Lists the changes in reading order. The two annotations must share their ids."""
    silenced = roles_lost(old, new)
    found = [
        Change(
            mention, ChangeKind.REMOVED, _removal(silenced[mention.id]), mention_subject(mention.id)
        )
        for mention in old.mentions
        if mention.id not in new.mention
    ]
    for mention in new.mentions:
        described = _mention_changes(mention, old, new, content, scheme)
        found += [Change(mention, *one, mention_subject(mention.id)) for one in described]
    for entity in new.entities:
        found += _entity_changes(entity, old, new, content, scheme)
    for speech, said in speech_changes(old, new, content):
        place = as_mention(speech)
        found.append(Change(place, ChangeKind.SPEECH, said, mention_subject(place.id)))
    return sorted(found, key=lambda change: change.mention.position)


def fixes(
    submitted: Annotation, reviewed: Annotation, content: str, scheme: Scheme = PAPER
) -> list[Fix]:
    """Groups the changes so that each group can be accepted or withdrawn alone."""
    by_subject: dict[str, list[Change]] = defaultdict(list)
    for change in changes(submitted, reviewed, content, scheme):
        by_subject[change.subject].append(change)
    groups: dict[object, list[list[Change]]] = defaultdict(list)
    for subject, own in by_subject.items():
        own.sort(key=lambda change: change.description.code == "fix.successor")
        key, kinds = own[0].mention.id, {change.kind for change in own} - {ChangeKind.CANONICAL}
        if kinds == {ChangeKind.LINK}:
            groups[submitted.mention[key].entity, reviewed.mention[key].entity].append(own)
        else:
            groups[subject].append(own)
    return [_fix(group) for group in groups.values()]


def describe_mention(
    key: str, annotation: Annotation, content: str, scheme: Scheme
) -> Message | None:
    """Says how a mention, or the speech that it stands for, is tagged, if the annotation has it."""
    if speech := annotation.speech.get(speech_id(key) or ""):
        return describe_roles(speech, annotation, content)
    if key not in annotation.mention:
        return None
    entity = annotation.entity[annotation.mention[key].entity]
    size, of_type = len(annotation.chains[entity.id]), _type_name(entity, scheme)
    if entity.canonical != key:
        name = annotation.name_of(entity.id, content)
        return message("submitted.in_entity", type=of_type, entity=name)
    if size > 1:
        return message("submitted.canonical", type=of_type, count=size)
    return message("submitted.alone", type=of_type)


def without(fix: Fix, submitted: Annotation, reviewed: Annotation) -> Annotation:
    """Takes one fix out of the reviewed annotation. Two mentions may then have the same span."""
    if key := speech_id(fix.mentions[0].id):
        return without_change(key, submitted, reviewed)
    entity = reviewed.entity.get(fix.mentions[0].entity)
    if entity and fix.subject == entity_subject(entity.id):
        old = _as_it_was(entity, submitted)
        if old.canonical not in (mention.id for mention in reviewed.chains[entity.id]):
            old = replace(old, canonical=entity.canonical)
        old = replace(old, members=tuple(key for key in old.members if key in reviewed.entity))
        return reviewed.updated(entities=(reviewed.entity | {entity.id: old}).values())
    keys = {mention.id for mention in fix.mentions}
    restored = [m for m in submitted.mentions if m.id in keys]
    in_place = [m for m in restored if m.id in (n.id for n in reviewed.chains.get(m.entity, ()))]
    canonical = {entity.canonical for entity in submitted.entities}
    kept = reviewed.with_mentions(
        [*(m for m in reviewed.mentions if m.id not in keys), *in_place],
        lambda chain: next((m for m in chain if m.id in canonical), chain[0]),
    )
    whole = kept.with_mentions_from(submitted, [m for m in restored if m not in in_place])
    return with_roles_back(whole, submitted, reviewed)


def _removal(speeches: int) -> Message:
    lost = [message("fix.role_lost", count=speeches)] if speeches else []
    return joined([message("fix.removed"), *lost])


def _fix(group: list[list[Change]]) -> Fix:
    # A new entity's type is in the description of its canonical mention.
    lead = next((own for own in group if own[0].description.code == "fix.moved_new"), group[0])
    sentences = [change.description for change in lead]
    sentences += [change.description for own in group if own is not lead for change in own[1:]]
    if len(group) > 1:
        sentences.append(message("fix.moved_with", count=len(group) - 1))
    mentions = tuple(own[0].mention for own in group)
    return Fix(group[0][0].subject, mentions, joined(sentences))


def _type_name(entity: Entity, scheme: Scheme) -> str | Message:
    return scheme.label(entity.type) if entity.type else message("type.none")


def _as_it_was(entity: Entity, old: Annotation) -> Entity:
    """A new entity begins with the type and the mention that its first change describes."""
    return old.entity.get(entity.id) or Entity(entity.id, entity.canonical, entity.type)


def _mention_changes(
    mention: Mention, old: Annotation, new: Annotation, content: str, scheme: Scheme
) -> Iterator[tuple[ChangeKind, Message]]:
    def placed(verb: str) -> Message:
        entity = new.entity[mention.entity]
        if entity.canonical != mention.id:
            return message(f"fix.{verb}", entity=new.name_of(entity.id, content))
        if entity.id in old.entity:
            return message(f"fix.{verb}_canonical")
        return message(f"fix.{verb}_new", type=_type_name(entity, scheme))

    before = old.mention.get(mention.id)
    if before is None:
        yield ChangeKind.ADDED, placed("added")
        before = replace(mention, attributes={}, note="", unsure=False)
    if before.spans != mention.spans:
        yield ChangeKind.BOUNDARY, message("fix.boundary", words=wording(content, before.spans))
    if before.entity != mention.entity:
        yield ChangeKind.LINK, placed("moved")
    if before.kind != mention.kind:
        yield ChangeKind.OTHER, message("fix.kind", kind=str(mention.kind))
    if before.note != mention.note:
        said = message("fix.note", note=mention.note) if mention.note else message("fix.no_note")
        yield ChangeKind.OTHER, said
    if before.unsure != mention.unsure:
        yield ChangeKind.OTHER, message("fix.unsure" if mention.unsure else "fix.sure")
    described: tuple[str, ...] = ("spans", "entity", "kind", "note", "unsure")
    described += ("head",) if before.spans != mention.spans else ()
    for said in _other_fields(before, mention, described):
        yield ChangeKind.OTHER, said


def _entity_changes(
    entity: Entity, old: Annotation, new: Annotation, content: str, scheme: Scheme
) -> Iterator[Change]:
    before = _as_it_was(entity, old)
    canonical, subject = new.mention[entity.canonical], entity_subject(entity.id)
    if before.type != entity.type:
        said = message("fix.type", old=_type_name(before, scheme), new=_type_name(entity, scheme))
        yield Change(canonical, ChangeKind.TYPE, said, subject)
    if before.canonical != entity.canonical:
        former, earlier = new.mention.get(before.canonical), old.mention.get(canonical.id)
        stayed = former is not None and former.entity == entity.id
        if stayed and earlier and earlier.entity == entity.id:
            said = message("fix.canonical", mention=canonical.id)
            yield Change(canonical, ChangeKind.CANONICAL, said, subject)
        else:  # part of the fix that took the old canonical mention away, or brought the new one
            said = message("fix.successor", words=wording(content, canonical.spans))
            cause = mention_subject(canonical.id if stayed else before.canonical)
            yield Change(canonical, ChangeKind.CANONICAL, said, cause)
    if set(before.members) & new.entity.keys() != set(entity.members):
        names = ", ".join(new.name_of(key, content) for key in entity.members)
        said = message("fix.members", members=names) if names else message("fix.no_members")
        yield Change(canonical, ChangeKind.OTHER, said, subject)
    if before.name != entity.name:
        said = message("fix.name", name=entity.name) if entity.name else message("fix.no_name")
        yield Change(canonical, ChangeKind.OTHER, said, subject)
    if before.character != entity.character:
        tied = character_label(entity.character or "")
        said = message("fix.tied", character=tied) if tied else message("fix.untied")
        yield Change(canonical, ChangeKind.OTHER, said, subject)
    described = ("type", "canonical", "members", "name", "character")
    for said in _other_fields(before, entity, described):
        yield Change(canonical, ChangeKind.OTHER, said, subject)


def _other_fields(
    old: Mention | Entity, new: Mention | Entity, described: tuple[str, ...]
) -> Iterator[Message]:
    """Describes a change to an attribute, or to any field that has no sentence of its own."""
    for name in old.attributes | new.attributes:
        if name not in new.attributes:
            yield message("fix.no_attribute", attribute=name)
        elif old.attributes.get(name) != new.attributes[name]:
            yield message("fix.attribute", attribute=name, value=new.attributes[name])
    for name, value in vars(new).items():
        if name not in (*described, "attributes") and getattr(old, name) != value:
            yield message("fix.field", field=name, value=str(value))
