"""Takes snapshots of layers. What one holds is worked out before the layer is locked."""

from typing import NamedTuple

from django.db.models.expressions import RawSQL

from annotator.corpus import stored
from annotator.layers import store
from annotator.layers.links import links_of
from annotator.layers.models import Layer, Snapshot
from annotator.layers.operations import Rewrite
from coref.annotation import Annotation
from coref.editing.provenance import Link, links_made


class Contents(NamedTuple):
    """The columns of a snapshot of a layer at `version`."""

    version: int
    data: RawSQL
    links: RawSQL


def contents_of(layer: Layer) -> Contents:
    return _contents(layer.version, store.load(layer), links_of(layer))


def contents_after(layer: Layer | None, change: Rewrite, origin: str) -> Contents:
    """Gives what the layer, or a new one, will hold once the change is written."""
    step = (change.delta, origin, "")
    if layer is None:
        return _contents(1, change.result, links_made([step]))
    return _contents(layer.version + 1, change.result, links_of(layer, then=step))


def take_snapshot(layer: Layer, contents: Contents | None = None, blind: bool = False) -> Snapshot:
    """Stores the layer as it is now. Call it with the layer locked.

    Unless it is given the `contents` of this very version, it works them out.
    """
    if contents is None or contents.version != layer.version:
        contents = contents_of(layer)
    snapshot = layer.snapshots.create(
        revision_id=layer.revision_id, blind=blind, **contents._asdict()
    )
    del snapshot.data, snapshot.links  # they are read from the row if anyone asks
    return snapshot


def _contents(version: int, annotation: Annotation, links: list[Link]) -> Contents:
    return Contents(
        version, stored.encode(Annotation, annotation), stored.encode(list[Link], links)
    )
