"""Edits as pure functions: an annotation and a command in, a new annotation out."""

from coref.annotation import Annotation
from coref.editing.commands import Command
from coref.editing.delta import Delta
from coref.editing.draft import Context, Draft, Scope

__all__ = ["Command", "Context", "Delta", "Scope", "apply"]


def apply(command: Command, annotation: Annotation, context: Context) -> Annotation:
    """Returns the annotation after the command.

    Raises InputError if the command cannot be followed.

    A part of the annotation is enough, so that an edit's cost does not grow with the document: the
    entities in `command.scope` and any that list them as members, with all their mentions and the
    attachments that name any of those.
    """
    draft = Draft(annotation, context)
    command.change(draft)
    return context.scheme.updated(draft.finish())
