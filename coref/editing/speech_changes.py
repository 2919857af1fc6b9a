"""How the direct speech of an annotation differs from that of one edited from it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from coref.annotation import Annotation, Mention, Speech
from coref.annotation.speech import describe_roles
from coref.messages import Message, joined, message
from coref.text.excerpts import abridged

_PREFIX = "speech:"


def as_mention(speech: Speech) -> Mention:
    """Stands for a speech where a verifier confirms, fixes or doubts things one at a time."""
    return Mention(_PREFIX + speech.id, speech.spans, speech.speaker or "")


def checkable(annotation: Annotation) -> dict[str, Mention]:
    """Gives the mentions, and then those that stand for speech, by their ids."""
    return annotation.mention | {one.id: one for one in map(as_mention, annotation.speeches)}


def speech_id(key: str) -> str | None:
    """Gives the id of the speech that a mention with this id stands for, if it does."""
    return key.removeprefix(_PREFIX) if key.startswith(_PREFIX) else None


def speech_changes(
    old: Annotation, new: Annotation, content: str
) -> Iterator[tuple[Speech, Message]]:
    """A role that only followed its entity, into another or out of the annotation, is no change."""
    for speech in old.speeches:
        if speech.id not in new.speech:
            yield speech, message("fix.not_speech")
    for speech in new.speeches:
        before = old.speech.get(speech.id)
        if before is None:
            yield speech, joined([message("fix.speech"), describe_roles(speech, new, content)])
            continue
        if before.spans != speech.spans:
            yield speech, message("fix.boundary", words=abridged(content, before.spans))
        if not all(_followed(role, before, speech, old, new) for role in Speech.entity_fields):
            yield speech, describe_roles(speech, new, content)


def roles_lost(old: Annotation, new: Annotation) -> Counter[str]:
    """Counts, for the canonical mention of each entity that is gone, the speeches that miss it."""
    return Counter(
        old.entity[key].canonical
        for speech in old.speeches
        if speech.id in new.speech
        for key in set(speech.entity_ids)
        if _heirs(key, old, new) == [None]
    )


def without_change(key: str, old: Annotation, new: Annotation) -> Annotation:
    """Gives the new annotation with one speech as it was, as far as its entities remain."""
    speeches = [speech for speech in new.speeches if speech.id != key]
    if before := old.speech.get(key):
        heirs = {gone: _heirs(gone, old, new)[0] for gone in before.entity_ids}
        speeches.append(before.with_entities(heirs))
    return new.updated(speeches=speeches)


def with_roles_back(restored: Annotation, old: Annotation, new: Annotation) -> Annotation:
    """Undoes a merge in the speech of `restored`, which is `new` with some old entities back."""
    returned = restored.entity.keys() - new.entity.keys()

    def back(speech: Speech) -> Speech:
        before, now = old.speech.get(speech.id), new.speech[speech.id]
        roles = {
            role: getattr(before, role)
            for role in Speech.entity_fields
            if before
            and getattr(before, role) in returned
            and _followed(role, before, now, old, new)
        }
        return replace(speech, **roles)

    return restored.updated(speeches=map(back, restored.speeches))


def _followed(role: str, before: Speech, after: Speech, old: Annotation, new: Annotation) -> bool:
    return getattr(after, role) in _heirs(getattr(before, role), old, new)


def _heirs(key: str | None, old: Annotation, new: Annotation) -> list[str | None]:
    """Lists what an entity has become: itself, those that took its mentions, or nothing."""
    if key is None or key in new.entity:
        return [key]
    return [new.mention[m.id].entity for m in old.chains[key] if m.id in new.mention] or [None]
