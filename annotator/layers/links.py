"""Reads from a layer's log the origin of each link: typed, say, or accepted from a suggestion."""

from django.db.models import Subquery

from annotator.batches import in_batches
from annotator.corpus import stored
from annotator.layers.models import Layer, Operation, Snapshot
from coref.editing import Delta
from coref.editing.provenance import Link, links_made

_Step = tuple[Delta, str, str]


def links_of(layer: Layer, then: _Step | None = None) -> list[Link]:
    """Replays the log, and `then` a step that is to come, to find the layer's links.

    A step that was undone made no link, and one that was redone keeps its origin.
    """
    done: list[_Step] = []
    undone: list[_Step] = []
    log = layer.operations.only("layer", "command", "origin", "suggester", "change")
    if then is None or then[1] in Operation.FOLLOWED:
        # What a layer follows makes no link, and only moves mentions for the steps after it.
        edits = layer.operations.exclude(origin__in=Operation.FOLLOWED).reverse()
        log, then = log.filter(version__lte=Subquery(edits.values("version")[:1])), None
    for operation in in_batches(log, 500):
        if operation.command["op"] == "undo":
            undone.append(done.pop())
        elif operation.command["op"] == "redo":
            done.append(undone.pop())
        elif delta := operation.delta:
            done.append((delta, operation.origin, operation.suggester))
    return links_made([*done, then] if then else done)


def links_in(snapshot: Snapshot) -> list[Link]:
    return stored.load(list[Link], snapshot.links)
