"""A document's gold, however it was reached."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import Prefetch, QuerySet

from annotator.accounts import audit
from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.batches import in_batches
from annotator.corpus.models import Document
from annotator.corpus.services import document_value, lock_text
from annotator.curation.models import Adjudication, Dispute, Gold, Review, Step
from annotator.errors import ConflictError
from annotator.layers import operations, rounds
from annotator.layers.models import Layer
from annotator.layers.services import set_state, take_snapshot
from annotator.layers.signals import work_changed
from coref import document as library


def create(
    layer: Layer,
    method: str,
    user: User,
    annotators: Iterable[User],
    **record: Review | Adjudication,
) -> Gold:
    """Call it with the text and the layer locked. `record` is how it was reached."""
    document = layer.document
    require_none(document)
    rounds.require_none_under_way(document)
    if Dispute.objects.filter(review__layer__document=document, state=Dispute.State.OPEN).exists():
        raise ConflictError("This document has an open dispute.")
    gold = document.golds.create(
        snapshot=take_snapshot(layer), method=method, approved_by=user, **record
    )
    gold.annotators.set(annotators)
    audit.record(
        project=document.project, user=user, action="approved", subject=f"“{document}” as gold"
    )
    work_changed.send(document)
    return gold


@transaction.atomic
def declare(*, layer: Layer, user: User) -> Gold:
    """Takes an imported layer as gold, on a manager's word."""
    require_manager(layer.document.project, user)
    lock_text(layer.document)
    operations.lock(layer)
    set_state(layer, Layer.State.APPROVED)
    return create(layer, Gold.Method.IMPORTED, user, [])


@transaction.atomic
def reopen(*, document: Document, user: User, note: str = "") -> None:
    """It stops being gold. A verified layer goes back to its author, and others wait again."""
    require_manager(document.project, user)
    lock_text(document)
    found = document.golds.filter(current=True).first()
    if found is None:
        raise ConflictError("This document has no gold to reopen.")
    if Document.objects.filter(pk=document.pk, practice=True).exists():
        raise ConflictError("Newcomers practise against this gold. End the practice first.")
    found.current = False
    found.save(update_fields=("current",))
    if found.review:
        found.review.steps.create(user=user, action=Step.Action.REOPENED, note=note)
        set_state(found.review.snapshot.layer, Layer.State.OPEN)
    elif found.adjudication:
        set_state(found.snapshot.layer, Layer.State.CLOSED)
        for source in found.adjudication.sources:
            set_state(source.layer, Layer.State.SUBMITTED)
    else:
        set_state(found.snapshot.layer, Layer.State.SUBMITTED)
    subject = f"the gold of “{document}”" + (f": {note}" if note else "")
    audit.record(project=document.project, user=user, action="reopened", subject=subject)
    work_changed.send(document)


def require_none(document: Document) -> None:
    if document.golds.filter(current=True).exists():
        raise ConflictError(f"“{document}” already has gold. A manager must reopen it first.")


def corpus_of(project: Project) -> QuerySet[Gold]:
    """What is released and learnt from: all gold but that of archived and practice documents."""
    return Gold.objects.filter(
        current=True, document__project=project, document__archived=False, document__practice=False
    )


def loaded(golds: QuerySet[Gold]) -> Iterator[Gold]:
    """With all that `value_of` reads, and only a few in memory at a time."""
    related = golds.select_related("snapshot__revision__document__project", "approved_by")
    # A prefetched manager would point back at its gold, and keep it until a full collection.
    credited = Prefetch("annotators", to_attr="credited")
    return in_batches(related.prefetch_related(credited))  # type: ignore[no-redef]


def value_of(gold: Gold) -> library.Document:
    """On the text as it was then, and saying how it became gold."""
    provenance = {
        "status": gold.method,
        "annotator": ", ".join(sorted(user.username for user in gold.credited)),
        "verified_by": gold.approved_by.username,
        "verified_at": gold.created_at.isoformat(timespec="seconds"),
    }
    stated = {key: said for key, said in provenance.items() if said}
    return document_value(gold.snapshot.revision, gold.snapshot.annotation, **stated)
