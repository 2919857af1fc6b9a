"""Takes layers and snapshots from one revision of a text to a later one."""

from typing import NamedTuple

from django.db.models import Exists

from annotator.accounts.models import User
from annotator.batches import in_batches
from annotator.corpus.models import Document, TextRevision
from annotator.corrections.models import StrandedMention
from annotator.corrections.signals import text_corrected
from annotator.layers import operations, store
from annotator.layers.models import Layer, Operation, Snapshot
from annotator.layers.signals import work_changed
from annotator.layers.snapshots import Contents, contents_after
from annotator.statements import Insertion
from coref.annotation import Annotation
from coref.annotation.scheme import Scheme
from coref.corrections.annotations import carry
from coref.languages import language_for
from coref.messages import message
from coref.text.excerpts import excerpt

_ORIGIN = Operation.Origin.REVISION


class Move(NamedTuple):
    """What a correction does to a layer. It has `contents` if the layer holds the gold."""

    layer: Layer
    change: operations.Rewrite
    stranded: list[StrandedMention]
    contents: Contents | None


def plan_move(layer: Layer, old: TextRevision, new: TextRevision) -> Move:
    """Writes nothing. `new` need not be saved."""
    project, annotation = new.document.project, store.load(layer)
    carried = carry(annotation, new.shift, language_for(project.language))
    change = operations.Rewrite(annotation, carried.annotation, project.scheme)
    stranded = [
        StrandedMention(
            layer=layer,
            mention=mention.id,
            reason=loss,
            entity=annotation.name_of(mention.entity, old.content),
            type=annotation.type_of(mention) or "",
            **excerpt(old.content, mention.spans)._asdict(),
        )
        for mention, loss in carried.stranded
    ]
    is_gold = new.document.golds.filter(current=True, snapshot__layer=layer).exists()
    return Move(
        layer, change, stranded, contents_after(layer, change, _ORIGIN) if is_gold else None
    )


def move_layers(moves: list[Move], new: TextRevision, user: User) -> None:
    """Takes every layer to the new revision. Call it with the text and the layers locked."""
    summary = message("layer.followed", correction=new.summary or "")
    new.document.layers.update(revision=new)
    for move in moves:
        operations.rewrite(move.layer, user, move.change, origin=_ORIGIN, summary=summary)
    stranded = [one for move in moves for one in move.stranded]
    Insertion(StrandedMention, stranded).run(revision_id=new.pk)
    contents = {move.layer.pk: move.contents for move in moves if move.contents}
    text_corrected.send(new.document, user=user, contents=contents)
    work_changed.send(new.document)


def annotation_in(snapshot: Snapshot, layer: Layer) -> Annotation:
    """Returns the snapshot on the layer's text."""
    return annotation_at(snapshot, layer.revision_id, layer.document.project.scheme)


def annotation_at(snapshot: Snapshot, revision_id: int, scheme: Scheme) -> Annotation:
    """Returns the snapshot as a layer would have followed: to that revision, and those types."""
    if snapshot.revision_id == revision_id:
        return scheme.updated(snapshot.annotation)
    if (followed := _as_followed(snapshot, revision_id)) is not None:
        return scheme.updated(followed)
    annotation = scheme.updated(snapshot.annotation)
    return carried_to(annotation, snapshot.layer.document, snapshot.revision_id, revision_id)


def _as_followed(snapshot: Snapshot, revision_id: int) -> Annotation | None:
    """Reads the snapshot's layer if it has done nothing since but follow, however many times."""
    since = Operation.objects.filter(layer=snapshot.layer_id, version__gt=snapshot.version)
    edits = since.exclude(origin__in=(_ORIGIN, Operation.Origin.SCHEME))
    same = Layer.objects.filter(~Exists(edits), pk=snapshot.layer_id, revision=revision_id)
    if layer := same.first():
        annotation = store.load(layer)
        if same.filter(version=layer.version).exists():
            return annotation
    return None


def carried_to(annotation: Annotation, document: Document, old: int, new: int) -> Annotation:
    """Takes an annotation from the revision with one id to a later one."""
    language = language_for(document.project.language)
    # A document's revisions are made one at a time, so their ids are in order too.
    between = document.revisions.filter(pk__gt=old, pk__lte=new)
    for revision in in_batches(between.only("document", "content", "edits").order_by("number"), 20):
        annotation = carry(annotation, revision.shift, language).annotation
    return annotation
