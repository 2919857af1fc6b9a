"""Runs the checks on a layer, and finds other occurrences of some words."""

from typing import Any, TypedDict

from annotator.characters.known import cast_for
from annotator.layers import selectors
from annotator.layers.models import Layer
from coref import checks
from coref.annotation import validate_spans
from coref.document import Document
from coref.editing import Command
from coref.editing.commands import Batch
from coref.languages import language_for
from coref.languages.occurrences import Occurrences
from coref.text import Span
from coref.translation import gettext


class Problem(TypedDict):
    """A check's finding. `fix` is a command that mends it, and `remedy` says what that does."""

    check: str
    title: str
    spans: list[tuple[int, int]]
    message: str
    remedy: str
    fix: dict[str, Any]


def problems_in(layer: Layer) -> list[Problem]:
    project = layer.document.project
    annotation = selectors.current(layer)
    document = Document("", selectors.text(layer), annotation, project.language)
    cast = cast_for(layer) if layer.assisted else None
    return [
        Problem(
            check=check.name,
            title=gettext(check.title),
            spans=list(finding.spans),
            message=finding.message,
            remedy=finding.remedy,
            fix=_to_send(finding.fix),
        )
        for check, finding in checks.problems(document, project.scheme, cast)
    ]


def _to_send(command: Command) -> dict[str, Any]:
    """Leaves out the ids of what a command creates, so that each use of it gets fresh ones."""
    if isinstance(command, Batch):
        return {"op": command.op, "commands": list(map(_to_send, command.commands))}
    return {name: value for name, value in vars(command).items() if name != "id"}


def other_occurrences(layer: Layer, span: Span) -> list[Span]:
    """Finds the other places that have the span's words, tagged or not."""
    text = selectors.text(layer)
    validate_spans((span,), len(text.content))
    occurrences = Occurrences(text, language_for(layer.document.project.language))
    runs = occurrences.others(span)
    return [Span(text.tokens[run[0]].start, text.tokens[run[-1]].end) for run in runs]
