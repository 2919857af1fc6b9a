"""Says what a command did, for a layer's history."""

from collections import Counter
from typing import assert_never

from coref.annotation import Annotation, Speech
from coref.annotation.records import character_label
from coref.annotation.speech import describe_roles
from coref.editing import Context
from coref.editing import commands as c
from coref.editing import descriptions as d
from coref.editing import speech as s
from coref.messages import Message, joined, message
from coref.text import wording
from coref.text.excerpts import abridged

_COUNTED_APART = (
    *("add_mention", "remove_mention", "link", "reject", "dismiss", "set_spans", "add_speech"),
)


def summarise(
    command: c.Command, before: Annotation, after: Annotation, context: Context
) -> Message:
    content, label = context.content, context.scheme.label

    def words(key: str) -> str:
        return wording(content, (before.mention.get(key) or after.mention[key]).spans)

    def name(key: str) -> str:
        return before.name_of(key, content)

    def moved(code: str, keys: tuple[str, ...], **more: str) -> Message:
        if len(keys) > 1:
            return message(f"{code}_many", words=words(keys[0]), count=len(keys) - 1, **more)
        return message(code, words=words(keys[0]), **more)

    def spoken(code: str, speech: Speech) -> Message:
        said = message(code, words=abridged(content, speech.spans))
        return joined([said, describe_roles(speech, after, content)])

    match command:
        case c.AddMention(entity=str(entity)):
            return message("edit.added", words=words(command.id), entity=name(entity))
        case c.AddMention(type=str(chosen)):
            return message("edit.tagged", words=words(command.id), type=label(chosen))
        case c.AddMention():
            return message("edit.tagged_untyped", words=words(command.id))
        case c.RemoveMention():
            return message("edit.removed", words=words(command.mention))
        case c.SetSpans(mention=key):
            return message("edit.spans", old=words(key), new=wording(content, command.spans))
        case c.SetKind():
            return message("edit.kind", words=words(command.mention), kind=str(command.kind))
        case c.SetCanonical():
            return message("edit.canonical", words=words(command.mention))
        case c.SetType(type=str(chosen)):
            return message("edit.type", entity=name(command.entity), type=label(chosen))
        case c.SetType():
            return message("edit.no_type", entity=name(command.entity))
        case c.SetMembers(members=()):
            return message("edit.no_members", entity=name(command.entity))
        case c.SetMembers():
            members = "”, “".join(map(name, command.members))
            return message("edit.members", entity=name(command.entity), members=members)
        case c.MoveMentions():
            return moved("edit.moved", command.mentions, entity=name(command.entity))
        case c.SplitEntity():
            return moved("edit.split", command.mentions)
        case c.Link(mention=key, antecedent=other, type=str(chosen)):
            return message(
                "edit.linked_as", words=words(key), other=words(other), type=label(chosen)
            )
        case c.Link(mention=key, antecedent=other):
            return message("edit.linked", words=words(key), other=words(other))
        case c.Reject(mention=key, antecedent=str(other)):
            return message("edit.rejected", words=words(key), other=words(other))
        case c.Reject():
            return message("edit.rejected_all", words=words(command.mention))
        case c.Dismiss(check=c.NOT_A_MENTION):
            return message("edit.not_a_mention", words=wording(content, command.spans))
        case c.Dismiss(check=c.NOT_SPEECH):
            return message("edit.not_speech", words=abridged(content, command.spans))
        case c.Dismiss():
            return message("edit.dismissed", words=wording(content, command.spans))
        case d.SetName(entity=key):
            return message("edit.named", old=name(key), new=after.name_of(key, content))
        case d.SetCharacter(entity=key, character=str(tied)) if tied:
            return message("edit.tied", entity=name(key), character=character_label(tied))
        case d.SetCharacter():
            return message("edit.untied", entity=name(command.entity))
        case d.SetAttribute(attribute=attribute):
            of = name(command.entity) if command.entity else words(command.mention or "")
            if command.value and (value := command.value.strip()):
                return message("edit.attribute", words=of, attribute=attribute, value=value)
            return message("edit.no_attribute", words=of, attribute=attribute)
        case d.SetNote(note=None, unsure=bool(unsure)):
            return message("edit.unsure" if unsure else "edit.sure", words=words(command.mention))
        case d.SetNote():
            return message("edit.note", words=words(command.mention))
        case s.AddSpeech():
            return spoken("edit.speech", after.speech[command.id])
        case s.SetRoles():
            return spoken("edit.roles", after.speech[command.speech])
        case s.RemoveSpeech(speech=key):
            return message("edit.not_speech", words=abridged(content, before.speech[key].spans))
        case c.Batch():
            ops = Counter(map(_counted_as, command.commands))
            done = [message(f"batch.{op}", count=count) for op, count in ops.items()]
            return joined(done or [message("edit.nothing")])
    assert_never(command)


def _counted_as(step: c.Step) -> str:
    match step:
        case c.Reject(antecedent=None):
            return "new_actor"
        case c.Dismiss(check=c.NOT_A_MENTION):
            return "not_a_mention"
    return step.op if step.op in _COUNTED_APART else "other"
