"""Gives what a layer holds now, as the library's values and as plain data for a client."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from annotator.corpus.models import TextRevision
from annotator.layers import store
from annotator.layers.models import Layer, Operation
from coref.annotation import Annotation
from coref.editing import Context, Delta
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.languages.names import base_form
from coref.text import Text

# How much of the undo history a client gets at a time.
_MOST_STEPS = 50
_MOST_MENTIONS_IN_STEPS = 2000


def current(layer: Layer) -> Annotation:
    """Returns the annotation at one version, which `layer` is brought up to.

    It takes several queries. Reading again if an edit came between them needs no lock.
    """
    while True:
        version = layer.version
        annotation = store.load(layer)
        store.refresh(layer)
        if layer.version == version:
            return annotation


def context(layer: Layer) -> Context:
    content = _content(layer.revision_id, layer.document.created_at)
    project = layer.document.project
    return Context(content, language_for(project.language), project.scheme)


def text(layer: Layer) -> Text:
    return _text(layer.revision_id, layer.document.created_at)


# A revision never changes, but its id may be used again once a backup is restored. So these are
# also keyed by when its document was made.
@lru_cache(maxsize=128)
def _content(revision_id: int, _created: datetime) -> str:
    return TextRevision.objects.values_list("content", flat=True).get(pk=revision_id)


@lru_cache(maxsize=8)
def _text(revision_id: int, _created: datetime) -> Text:
    return TextRevision.objects.only("content", "sentences").get(pk=revision_id).text


def as_data(annotation: Annotation, context: Context) -> dict[str, Any]:
    """Gives every record with all its fields, but a mention with no more than people see of it.

    That includes its guessed `kind`, and its `base` form.
    """
    data = {kind: [dict(vars(one)) for one in own] for kind, own in annotation.records.items()}
    for mention, shown in zip(annotation.mentions, data["mentions"], strict=True):
        del shown["head"], shown["fields"]
        shown["kind"] = kind_of(mention, context.content, context.language)
        shown["base"] = base_form(mention, context.content, context.language)
    return data


def delta_as_data(delta: Delta, context: Context) -> dict[str, Any]:
    return {"before": as_data(delta.before, context), "after": as_data(delta.after, context)}


def summary(layer: Layer) -> dict[str, Any]:
    return {
        "id": layer.pk,
        "document": layer.document_id,
        "revision": layer.revision_id,
        "owner": layer.owner.username,
        "kind": layer.kind,
        "state": layer.state,
        "version": layer.version,
    }


def state(layer: Layer) -> dict[str, Any]:
    records = as_data(current(layer), context(layer))
    return summary(layer) | records


def state_with_history(layer: Layer) -> dict[str, Any]:
    """Returns the state, and what undo and redo would do to it, all at one version."""
    operations = layer.operations.only("layer", "key", "format", "change")
    while True:
        found = state(layer)
        undo = _steps(operations.filter(standing=Operation.Standing.UNDOABLE).reverse(), layer)
        redo = _steps(operations.filter(standing=Operation.Standing.REDOABLE), layer)
        store.refresh(layer)
        if layer.version == found["version"]:
            return found | {"undo": undo, "redo": redo}


def _steps(operations: QuerySet[Operation], layer: Layer) -> dict[str, Any]:
    """Returns the first few operations, each with its change, and whether there are more."""
    nearest, steps, room = list(operations[: _MOST_STEPS + 1]), [], _MOST_MENTIONS_IN_STEPS
    for operation in nearest[:_MOST_STEPS]:
        delta = operation.delta
        steps.append({"key": operation.key, **delta_as_data(delta, context(layer))})
        room -= len(delta.before.mentions) + len(delta.after.mentions)
        if room < 0:
            break
    return {"steps": steps, "more": len(steps) < len(nearest)}
