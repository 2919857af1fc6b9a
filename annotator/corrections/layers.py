"""Takes layers and snapshots from one revision of a text to a later one."""

from annotator.accounts.models import User
from annotator.batches import in_batches
from annotator.corpus.models import Document, TextRevision
from annotator.corrections.models import StrandedMention
from annotator.corrections.signals import text_corrected
from annotator.layers import operations, store
from annotator.layers.models import Layer, Operation, Snapshot
from annotator.layers.signals import work_changed
from coref.annotation import Annotation
from coref.annotation.scheme import Scheme
from coref.corrections.annotations import carry
from coref.languages import language_for
from coref.messages import message
from coref.text.excerpts import excerpt


def move_layers(*, old: TextRevision, new: TextRevision, user: User) -> None:
    """Moves every layer of the document to the new revision.

    Call it in the transaction that made `new`, with the text locked.
    """
    shift, language = new.shift, language_for(new.document.project.language)
    # A review locks its own layer before its author's, so the same order cannot deadlock.
    for layer in Layer.objects.filter(document=new.document).select_for_update().order_by("-pk"):
        annotation = store.load(layer)
        carried = carry(annotation, shift, language)
        layer.revision = new
        layer.save(update_fields=("revision",))
        operations.replace_all(
            layer=layer,
            user=user,
            annotation=carried.annotation,
            origin=Operation.Origin.REVISION,
            summary=message("layer.followed", correction=new.summary or ""),
        )
        for mention, loss in carried.stranded:
            entity = annotation.entity[mention.entity]
            StrandedMention.objects.create(
                layer=layer,
                revision=new,
                mention=mention.id,
                reason=loss,
                entity=annotation.name_of(entity.id, old.content),
                type=entity.type or "",
                **excerpt(old.content, mention.spans)._asdict(),
            )
    text_corrected.send(new.document, user=user)
    work_changed.send(new.document)


def annotation_in(snapshot: Snapshot, layer: Layer) -> Annotation:
    """Returns the snapshot on the layer's text."""
    return annotation_at(snapshot, layer.revision_id, layer.document.project.scheme)


def annotation_at(snapshot: Snapshot, revision_id: int, scheme: Scheme) -> Annotation:
    """Returns the snapshot as a layer would have followed: to that revision, and those types."""
    annotation = scheme.updated(snapshot.annotation)
    if snapshot.revision_id == revision_id:
        return annotation
    return carried_to(annotation, snapshot.layer.document, snapshot.revision_id, revision_id)


def carried_to(annotation: Annotation, document: Document, old: int, new: int) -> Annotation:
    """Takes an annotation from the revision with one id to a later one."""
    language = language_for(document.project.language)
    # A document's revisions are made one at a time, so their ids are in order too.
    between = document.revisions.filter(pk__gt=old, pk__lte=new)
    for revision in in_batches(between.only("document", "content", "edits").order_by("number"), 20):
        annotation = carry(annotation, revision.shift, language).annotation
    return annotation
