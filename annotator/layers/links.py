"""Reads from a layer's log the origin of each link: typed, say, or accepted from a suggestion."""

from annotator.batches import in_batches
from annotator.corpus import stored
from annotator.layers.models import Layer, Snapshot
from coref.editing import Delta
from coref.editing.provenance import Link, links_made


def links_of(layer: Layer) -> list[Link]:
    """Replays the log to find the layer's links.

    A step that was undone made no link, and one that was redone keeps its origin.
    """
    done: list[tuple[Delta, str, str]] = []
    undone: list[tuple[Delta, str, str]] = []
    log = layer.operations.only("layer", "command", "origin", "suggester", "change")
    for operation in in_batches(log, 500):
        if operation.command["op"] == "undo":
            undone.append(done.pop())
        elif operation.command["op"] == "redo":
            done.append(undone.pop())
        elif delta := operation.delta:
            done.append((delta, operation.origin, operation.suggester))
    return links_made(done)


def links_in(snapshot: Snapshot) -> list[Link]:
    return stored.load(list[Link], snapshot.links)
