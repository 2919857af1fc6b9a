"""Says whether what was read of a document is still current, for `locking.prepared`."""

from collections.abc import Callable

from annotator.corpus.models import Document
from annotator.corpus.services import lock_text
from annotator.layers import store
from annotator.layers.models import Layer
from annotator.locking import Versions
from annotator.statements import Statement

_NEWEST = """
    SELECT (SELECT max(id) FROM corpus_textrevision WHERE document_id = %s), max(l.id), max(s.id)
    FROM layers_layer l LEFT JOIN layers_snapshot s ON s.layer_id = l.id WHERE l.document_id = %s
"""


def versions_of(
    document: Document, *layers: Layer, also: Callable[[], object] = lambda: None
) -> Versions:
    """Covers the text, any new layer or snapshot, these layers, and whatever `also` reads.

    It brings the layers up to date. A save in any other layer changes nothing.
    """

    def versions(*, lock: bool) -> object:
        if lock:
            lock_text(document)
        newest = Statement(_NEWEST, [document.pk] * 2).rows()
        # A review locks its own layer before its author's, so the same order cannot deadlock.
        for layer in sorted(layers, key=lambda layer: -layer.pk):
            store.refresh(layer, lock=lock)
        return newest, [(layer.version, layer.state) for layer in layers], also()

    return versions


def versions_of_all(document: Document) -> Versions:
    """Covers every layer of the document too."""
    text = versions_of(document)

    def versions(*, lock: bool) -> object:
        layers = document.layers.order_by("-pk").values_list("pk", "version", "state")
        return text(lock=lock), list(layers.select_for_update() if lock else layers)

    return versions
