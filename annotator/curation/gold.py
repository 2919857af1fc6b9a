"""Creates, replaces and reads a document's gold."""

from collections.abc import Iterable, Iterator, Mapping

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.models import Project, User
from annotator.batches import in_batches
from annotator.corpus.models import Document
from annotator.corpus.services import document_value
from annotator.corrections.layers import annotation_in
from annotator.corrections.models import StrandedMention
from annotator.curation.models import Adjudication, Dispute, Gold, Reopening, Review
from annotator.errors import ConflictError
from annotator.layers import operations, rounds, selectors, versions
from annotator.layers.models import Layer, Operation
from annotator.layers.services import set_state
from annotator.layers.signals import work_changed
from annotator.layers.snapshots import Contents, take_snapshot
from annotator.layers.takeovers import with_predecessors
from annotator.locking import Versions
from coref import document as library
from coref.editing.fixes import Change, changes
from coref.metrics.counterparts import with_ids_of


def versions_of(document: Document, *layers: Layer) -> Versions:
    """Covers which gold is current, too."""
    golds = document.golds.filter(current=True).values_list("pk")
    return versions.versions_of(document, *layers, also=lambda: list(golds.all()))


def create(
    layer: Layer,
    contents: Contents | None,
    method: str,
    user: User,
    annotators: Iterable[User],
    **record: Review | Adjudication,
) -> Gold:
    """Makes the layer gold. Call it with the text and the layer locked."""
    document = layer.document
    require_none(document)
    rounds.require_none_under_way(document)
    if Dispute.objects.filter(review__layer__document=document, state=Dispute.State.OPEN).exists():
        raise ConflictError(_("This document has an open dispute."))
    gold = document.golds.create(
        snapshot=take_snapshot(layer, contents), method=method, approved_by=user, **record
    )
    gold.annotators.set(with_predecessors(document, annotators))
    if reopening := open_reopening(document):
        gold.annotators.add(*reopening.gold.annotators.all())
        reopening.close(Reopening.State.APPROVED)
        if reopening.layer.state != Layer.State.APPROVED:  # an imported layer took its place
            set_state(reopening.layer, Layer.State.CLOSED)
    audit.record(document.project, user, "approved", title=document)
    work_changed.send(document)
    return gold


def follow_layer(
    document: Document, user: User | None, contents: Mapping[int, Contents] | None = None
) -> None:
    """Replaces the gold if its layer has followed a correction, a replaced type or a split in
    the cast, or has got a stranded mention back.

    The earlier row stays, as the record of what the gold was. Call it with the text locked.
    `contents` are those that were prepared, by the layer's id.
    """
    old = current(document)
    if old is None:
        return
    layer = old.snapshot.layer
    operations.lock(layer)
    if layer.version == old.snapshot.version:
        return
    set_current(old, False)
    new = document.golds.create(
        snapshot=take_snapshot(layer, (contents or {}).get(layer.pk)),
        corrected_from=old,
        method=old.method,
        approved_by=old.approved_by,
        review=old.review,
        adjudication=old.adjudication,
        created_at=old.created_at,
    )
    new.annotators.set(old.annotators.all())
    origin = layer.operations.latest("version").origin
    if origin in (Operation.Origin.SCHEME, Operation.Origin.CAST):
        audit.record(document.project, user, f"updated.{origin}", title=document)
    else:
        number = document.revisions.values_list("number", flat=True).get(pk=layer.revision_id)
        audit.record(document.project, user, "updated", title=document, number=number)


def set_current(gold: Gold, is_current: bool) -> None:
    gold.current = is_current
    gold.save(update_fields=("current",))


def current(document: Document) -> Gold | None:
    """Its snapshot's annotation is loaded only if it is asked for."""
    golds = document.golds.select_related("snapshot").defer("snapshot__data", "snapshot__links")
    return golds.filter(current=True).first()


def require_current(document: Document) -> Gold:
    if found := current(document):
        return found
    raise ConflictError(_("This document has no gold to reopen."))


def earlier(document: Document) -> Gold | None:
    """Gives the gold that the document had, while it has none."""
    last = document.golds.order_by("pk").last()
    return None if last is None or last.current else last


def open_reopening(document: Document) -> Reopening | None:
    return Reopening.objects.filter(gold__document=document, state=Reopening.State.OPEN).first()


def differences(gold: Gold | None, layer: Layer) -> list[Change]:
    """Lists all that would change if the layer took the place of this gold."""
    if gold is None:
        return []
    now = selectors.current(layer)
    then = with_ids_of(now, annotation_in(gold.snapshot, layer))
    context = selectors.context(layer)
    return changes(then, now, context.content, context.scheme)


def require_none(document: Document) -> None:
    if document.golds.filter(current=True).exists():
        raise ConflictError(
            _("“%(title)s” already has gold. A manager must reopen it first.") % {"title": document}
        )


def waiting_layers() -> QuerySet[Layer]:
    """Gives the submitted layers that can become gold now.

    After reopening, that is the layer which started from the gold, or a file imported in its place.
    """
    here = {"document": OuterRef("document")}
    reopened = Reopening.objects.filter(
        gold__document=OuterRef("document"), state=Reopening.State.OPEN
    )
    return Layer.objects.filter(
        ~Exists(Gold.objects.filter(current=True, **here)),
        ~Exists(Layer.objects.filter(state=Layer.State.IN_REVIEW, **here)),
        ~Exists(reopened.exclude(layer=OuterRef("pk"))) | Q(kind=Layer.Kind.IMPORTED),
        state=Layer.State.SUBMITTED,
    )


def require_waiting(layer: Layer) -> None:
    """Refuses, with the reason, a layer that cannot become gold now. Call it with both locked."""
    if layer.state != Layer.State.SUBMITTED:
        raise ConflictError(_("Only a submitted layer that is waiting can become gold."))
    require_none(layer.document)
    rounds.require_none_under_way(layer.document)
    if layer.document.layers.filter(state=Layer.State.IN_REVIEW).exists():
        raise ConflictError(_("Another layer of this document is already on its way to gold."))
    if not waiting_layers().filter(pk=layer.pk).exists():
        raise ConflictError(_("The gold was reopened. Only the reopened layer can replace it."))


def is_held() -> Exists:
    """Matches gold that lost a mention to a correction, until someone decides about it."""
    lost = StrandedMention.objects.filter(layer=OuterRef("snapshot__layer"), cleared=False)
    return Exists(lost)


def held_in(project: Project) -> QuerySet[Gold]:
    return _in_corpus(project).filter(is_held())


def corpus_of(project: Project) -> QuerySet[Gold]:
    """Gives the gold that is released and learnt from: not archived, for practice, or held."""
    return _in_corpus(project).filter(~is_held())


def _in_corpus(project: Project) -> QuerySet[Gold]:
    return Gold.objects.filter(
        current=True, document__project=project, document__archived=False, document__practice=False
    )


def loaded(golds: QuerySet[Gold]) -> Iterator[Gold]:
    """Yields them with all that `value_of` reads, and only a few in memory at a time."""
    related = golds.select_related(
        "snapshot__revision__document__project", "snapshot__revision__document__work", "approved_by"
    )
    # A prefetched manager would point back at its gold, and keep it until a full collection.
    credited = Prefetch("annotators", to_attr="credited")
    return in_batches(related.prefetch_related(credited))  # type: ignore[no-redef]


def value_of(gold: Gold) -> library.Document:
    """Gives the gold as a library document, whose metadata says how it became gold."""
    provenance = {"status": gold.method}
    if gold.credited:
        provenance["annotator"] = ", ".join(sorted(user.username for user in gold.credited))
    if gold.method != Gold.Method.UNVERIFIED:
        provenance["verified_by"] = gold.approved_by.username
        provenance["verified_at"] = gold.created_at.isoformat(timespec="seconds")
    if gold.corrected_from_id:
        provenance["corrected_at"] = gold.snapshot.created_at.isoformat(timespec="seconds")
    return document_value(gold.snapshot.revision, gold.snapshot.annotation, **provenance)
