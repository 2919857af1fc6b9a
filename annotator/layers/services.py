"""Starts, submits, withdraws and discards layers."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts.models import User
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import lock_text
from annotator.errors import ConflictError
from annotator.layers import exposure, operations, rounds
from annotator.layers.access import OWN_KINDS, require_owner
from annotator.layers.models import Layer, Operation, Snapshot
from annotator.layers.operations import Rewrite
from annotator.layers.signals import work_changed
from annotator.layers.snapshots import Contents, contents_of, take_snapshot
from annotator.layers.versions import versions_of
from annotator.locking import prepared, writing
from coref.annotation import Annotation
from coref.messages import message


@transaction.atomic
def start_layer(*, document: Document, user: User) -> tuple[Layer, bool]:
    """Returns the user's own layer, and whether it is new.

    On a practice document it is for practice, and it stays their layer when the practice ends.
    """
    lock_text(document)
    kind = Layer.Kind.PRACTICE if document.practice else Layer.Kind.PERSONAL
    own = document.layers.filter(owner=user, kind__in=OWN_KINDS).order_by("kind").first()
    if own:
        return own, False
    exposure.record_if_readable(document, user)
    assignment = document.assignments.filter(user=user).first()
    if not (assignment or document.practice):
        if document.project.assigned_only:
            raise PermissionDenied(_("In this project, people tag only what they are assigned."))
        rounds.require_not_ended(document)
        rounds.begin(document)
    assisted = assignment.assisted if assignment else not document.practice
    layer = document.layers.create(
        owner=user, kind=kind, revision=document.revision, assisted=assisted
    )
    return layer, True


def create_filled(
    *, revision: TextRevision, user: User, kind: str, annotation: Annotation | Rewrite, origin: str
) -> Layer:
    """In a transaction, give it the `operations.filling` that was prepared before."""
    if isinstance(annotation, Annotation):
        annotation = operations.filling(annotation, revision.document.project.scheme)
    summary = message("layer.started", count=len(annotation.result.mentions))
    with transaction.atomic():
        layer = Layer.objects.create(
            document=revision.document, revision=revision, owner=user, kind=kind
        )
        operations.rewrite(layer, user, annotation, origin=origin, summary=summary)
    return layer


def submit(*, layer: Layer, user: User, version: int, contents: Contents | None = None) -> Snapshot:
    """Freezes the layer, as its owner saw it at `version`, for others to verify or compare.

    Whoever has just filled it may have its `contents` already.
    """
    require_owner(layer, user)
    if layer.kind in (Layer.Kind.REVIEW, Layer.Kind.ADJUDICATED):
        raise ConflictError(_("A review or an adjudication is finished, not submitted."))

    def compute() -> Contents:
        operations.require_open(layer, version)
        return contents or contents_of(layer)

    with prepared(compute, versions_of(layer.document, layer)) as ready:
        practice = layer.kind == Layer.Kind.PRACTICE
        set_state(layer, Layer.State.CLOSED if practice else Layer.State.SUBMITTED)
        blind = not layer.document.exposures.filter(user=user).exists()
        snapshot = take_snapshot(layer, ready, blind)
        rounds.end_if_complete(layer.document)
        work_changed.send(layer.document)
    return snapshot


@writing()
def withdraw(*, layer: Layer, user: User) -> None:
    require_owner(layer, user)
    lock_text(layer.document)
    operations.lock(layer)
    if layer.state != Layer.State.SUBMITTED:
        state = layer.get_state_display()
        raise ConflictError(
            _("Only a waiting submission can be withdrawn. This layer’s state is: %(state)s.")
            % {"state": state}
        )
    if layer.kind == Layer.Kind.PERSONAL:
        rounds.require_not_ended(layer.document)
    exposure.record_if_readable(layer.document, user)
    set_state(layer, Layer.State.OPEN)
    work_changed.send(layer.document)


@transaction.atomic
def discard(*, layer: Layer, user: User) -> None:
    """Removes a layer that was opened and never edited, so that no work can go with it."""
    require_owner(layer, user)
    lock_text(layer.document)
    operations.lock(layer)
    if not is_untouched(layer):
        raise ConflictError(_("Only a layer that was never edited or submitted can be discarded."))
    layer.operations.all().delete()
    layer.delete()
    rounds.end_if_complete(layer.document)


def is_untouched(layer: Layer) -> bool:
    return not edited_since(layer, 0) and not layer.snapshots.exists()


def edited_since(layer: Layer, version: int) -> bool:
    """Says whether anyone edited the layer after this version. A correction does not count."""
    later = layer.operations.filter(version__gt=version)
    return later.exclude(origin__in=Operation.FOLLOWED).exists()


def set_state(layer: Layer, state: str) -> None:
    layer.state = state
    layer.save(update_fields=("state",))
