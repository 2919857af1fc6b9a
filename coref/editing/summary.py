"""Says what a command did, for a layer's history."""

from collections import Counter
from typing import assert_never

from coref.annotation import Annotation
from coref.editing import commands as c
from coref.messages import Message, joined, message
from coref.text import wording

_COUNTED_APART = ("add_mention", "remove_mention", "link", "reject", "dismiss", "set_spans")


def summarise(command: c.Command, before: Annotation, after: Annotation, content: str) -> Message:
    def words(key: str) -> str:
        return wording(content, (before.mention.get(key) or after.mention[key]).spans)

    def name(key: str) -> str:
        return before.name_of(key, content)

    def moved(code: str, keys: tuple[str, ...], **more: str) -> Message:
        if len(keys) > 1:
            return message(f"{code}_many", words=words(keys[0]), count=len(keys) - 1, **more)
        return message(code, words=words(keys[0]), **more)

    match command:
        case c.AddMention(entity=str(entity)):
            return message("edit.added", words=words(command.id), entity=name(entity))
        case c.AddMention(type=str(chosen)):
            return message("edit.tagged", words=words(command.id), type=chosen)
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
            return message("edit.type", entity=name(command.entity), type=chosen)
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
            return message("edit.linked_as", words=words(key), other=words(other), type=chosen)
        case c.Link(mention=key, antecedent=other):
            return message("edit.linked", words=words(key), other=words(other))
        case c.Reject(mention=key, antecedent=str(other)):
            return message("edit.rejected", words=words(key), other=words(other))
        case c.Reject():
            return message("edit.rejected_all", words=words(command.mention))
        case c.Dismiss(check=c.NOT_A_MENTION):
            return message("edit.not_a_mention", words=wording(content, command.spans))
        case c.Dismiss():
            return message("edit.dismissed", words=wording(content, command.spans))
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
