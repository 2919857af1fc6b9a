"""Says what a command did, for a layer's history."""

from collections import Counter
from typing import assert_never

from coref.annotation import Annotation
from coref.editing import commands as c
from coref.text import wording

_IN_A_BATCH = {
    "add_mention": "tagged {}",
    "remove_mention": "removed {}",
    "link": "linked {}",
    "reject": "rejected {}",
    "dismiss": "dismissed {}",
    "set_spans": "moved the boundaries of {}",
}


def summarise(command: c.Command, before: Annotation, after: Annotation, content: str) -> str:
    def words(key: str) -> str:
        return f"“{wording(content, (before.mention.get(key) or after.mention[key]).spans)}”"

    def name(key: str) -> str:
        return words(before.entity[key].canonical)

    def listed(keys: tuple[str, ...]) -> str:
        return words(keys[0]) + (f" and {len(keys) - 1} more" if len(keys) > 1 else "")

    match command:
        case c.AddMention(entity=str(entity)):
            return f"Added {words(command.id)} to {name(entity)}."
        case c.AddMention():
            return f"Tagged {words(command.id)} as a new {command.type or 'entity'}."
        case c.RemoveMention():
            return f"Removed {words(command.mention)}."
        case c.SetSpans():
            return f"Changed {words(command.mention)} to “{wording(content, command.spans)}”."
        case c.SetKind():
            return f"Set the kind of {words(command.mention)} to {command.kind}."
        case c.SetCanonical():
            return f"Made {words(command.mention)} canonical."
        case c.SetType():
            return f"Set the type of {name(command.entity)} to {command.type or 'none'}."
        case c.SetMembers():
            members = ", ".join(map(name, command.members)) or "none"
            return f"Set the members of {name(command.entity)} to {members}."
        case c.MoveMentions():
            return f"Moved {listed(command.mentions)} to {name(command.entity)}."
        case c.SplitEntity():
            return f"Moved {listed(command.mentions)} to a new entity."
        case c.Link(type=str(chosen)):
            return f"Linked {words(command.mention)} to {words(command.antecedent)}, as a {chosen}."
        case c.Link():
            return f"Linked {words(command.mention)} to {words(command.antecedent)}."
        case c.Reject():
            other = words(command.antecedent) if command.antecedent else "every earlier mention"
            return f"Kept {words(command.mention)} apart from {other}."
        case c.Dismiss(check=c.NOT_A_MENTION):
            return f"Said that “{wording(content, command.spans)}” is no mention."
        case c.Dismiss():
            return f"Dismissed a check on “{wording(content, command.spans)}”."
        case c.Batch():
            counts = Counter(_IN_A_BATCH.get(step.op, "changed {}") for step in command.commands)
            done = ", ".join(said.format(count) for said, count in counts.items())
            return f"In one step: {done or 'nothing'}."
    assert_never(command)
