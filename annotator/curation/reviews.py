"""Starts, approves, returns and ends reviews."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.access import manages
from annotator.accounts.models import User
from annotator.corpus.services import lock_text
from annotator.corrections.layers import annotation_in
from annotator.curation import fixes, gold, review_states
from annotator.curation.checklists import carry_verdicts, checklist
from annotator.curation.models import Dispute, Review, Step, Verdict
from annotator.errors import ConflictError
from annotator.layers import operations, store
from annotator.layers.access import require_owner
from annotator.layers.models import Layer, Operation
from annotator.layers.services import create_filled, edited_since, set_state
from coref.editing.speech_changes import checkable
from coref.errors import InputError
from coref.messages import message

State = Review.State


@transaction.atomic
def start_review(*, layer: Layer, user: User) -> Review:
    if layer.owner_id == user.pk:
        raise PermissionDenied(_("You cannot verify your own work. Another member has to."))
    lock_text(layer.document)
    operations.lock(layer)
    gold.require_waiting(layer)
    snapshot = layer.snapshots.latest("pk")
    copy = create_filled(
        revision=layer.revision,
        user=user,
        kind=Layer.Kind.REVIEW,
        annotation=annotation_in(snapshot, layer),
        origin=Operation.Origin.REVIEW,
    )
    set_state(layer, Layer.State.IN_REVIEW)
    earlier = Review.objects.filter(
        Q(snapshot__layer=layer) | Q(golds__reopenings__layer=layer)
    ).last()
    review = Review.objects.create(
        snapshot=snapshot,
        layer=copy,
        author=layer.owner,
        reviewer=user,
        earlier_gold=gold.earlier(layer.document),
    )
    if earlier:
        carry_verdicts(earlier, review)
        if earlier.snapshot == snapshot and earlier.steps.filter(action=Step.Action.LEFT).exists():
            _go_on_from(earlier, review)
    return review


def _go_on_from(earlier: Review, review: Review) -> None:
    """Takes up the fixes and disputes of a reviewer who left. The fixes can be undone."""
    if (fixed := store.load(earlier.layer)) != store.load(review.layer):
        operations.replace_all(
            layer=review.layer,
            user=review.reviewer,
            annotation=fixed,
            origin=Operation.Origin.REVIEW,
            summary=message("layer.took_fixes", reviewer=str(earlier.reviewer)),
            undoable=True,
        )
    for dispute in earlier.disputes.all():
        if put_to_team := dispute.votes.exists():
            dispute.votes.get_or_create(user=review.reviewer)
        if dispute.state == Dispute.State.LAPSED:
            dispute.state = Dispute.State.OPEN if put_to_team else Dispute.State.DRAFT
        dispute.review = review
        dispute.save(update_fields=("review", "state"))


@transaction.atomic
def set_verdicts(
    *, review: Review, user: User, version: int, mentions: Iterable[str], confirmed: bool = True
) -> None:
    """Confirms mentions as the reviewer saw them at `version`, or takes confirmations back.

    Confirming a missing mention leaves it out.
    """
    review_states.require_checking(review, user, version)
    keys = set(mentions)
    if unknown := keys - set(review.layer.mentions.values_list("key", flat=True)):
        progress = checklist(review)
        unknown -= checkable(progress.annotation).keys()
        unknown -= {one.mention.id for one in progress.missing + progress.left_out}
    if unknown:
        raise InputError(_("There is no mention %(id)s in this review.") % {"id": min(unknown)})
    if confirmed:
        now = timezone.now()  # one for all, so that they are taken back together
        verdicts = (Verdict(review=review, mention=key, created_at=now) for key in keys)
        Verdict.objects.bulk_create(verdicts, ignore_conflicts=True)
    else:
        review.verdicts.filter(mention__in=keys).delete()


@transaction.atomic
def put_back(*, review: Review, user: User, version: int, mentions: Iterable[str]) -> None:
    """Tags missing mentions again, each in the entity that it had. They become fixes."""
    review_states.require_checking(review, user, version)
    progress = checklist(review)
    absent = {one.mention.id: one for one in progress.missing + progress.left_out}
    keys, annotation = list(dict.fromkeys(mentions)), progress.annotation
    for key in keys:
        if key not in absent:
            raise InputError(_("The mention %(id)s is not missing.") % {"id": key})
        annotation = annotation.with_mentions_from(absent[key].source, [absent[key].mention])
    operations.replace_all(
        layer=review.layer,
        user=user,
        annotation=annotation,
        origin=Operation.Origin.REVIEW,
        summary=message("layer.put_back_missing", count=len(keys)),
        undoable=True,
    )


@transaction.atomic
def approve(*, review: Review, user: User, version: int, note: str = "") -> None:
    """Sends the fixes to the author as disputes. With none left open, the review becomes gold."""
    review_states.require_checking(review, user, version)
    gold.require_none(review.layer.document)
    if unchecked := checklist(review).waiting:
        sentence = ngettext(
            "Confirm or fix every mention first: %(count)s is still unchecked.",
            "Confirm or fix every mention first: %(count)s are still unchecked.",
            len(unchecked),
        )
        raise ConflictError(sentence % {"count": len(unchecked)})
    review.steps.create(user=user, action=Step.Action.APPROVED, note=note)
    fixes.send(review)
    if review.layer.document.project.reviewers_have_last_word:
        plain = review.disputes.filter(state=Dispute.State.OPEN, hard=False, fix__isnull=False)
        plain.update(state=Dispute.State.UPHELD)
    review_states.move(review, State.PROPOSED, Layer.State.IN_REVIEW)
    review_states.conclude_if_settled(review)


@transaction.atomic
def resume(*, review: Review, user: User) -> None:
    """Lets the reviewer change their fixes. Disputes wait until they approve again."""
    require_owner(review.layer, user)
    review_states.require_state(review, State.PROPOSED)
    review.steps.create(user=user, action=Step.Action.RESUMED)
    review_states.move(review, State.OPEN, Layer.State.IN_REVIEW)


@transaction.atomic
def return_to_author(*, review: Review, user: User, version: int, note: str) -> None:
    review_states.require_checking(review, user, version)
    if not note.strip():
        raise InputError(_("Say what the author should look at again."))
    if _has_hard_case(review):
        raise ConflictError(_("A hard case is open. The team has to settle it first."))
    review.steps.create(user=user, action=Step.Action.RETURNED, note=note)
    _end(review, State.RETURNED, Layer.State.OPEN)


@transaction.atomic
def abandon(*, review: Review, user: User) -> None:
    """Frees the submission for another reviewer. A manager can do it too."""
    manager = manages(review.layer.document.project, user)
    if user.pk != review.reviewer_id and not manager:
        raise PermissionDenied(_("Only the reviewer or a manager can end this review."))
    review_states.require_state(review, State.OPEN, State.PROPOSED)
    if _has_hard_case(review) and not manager:
        raise PermissionDenied(_("While a hard case is open, only a manager can end this review."))
    review.steps.create(user=user, action=Step.Action.ABANDONED)
    _end(review, State.ABANDONED, Layer.State.SUBMITTED)


def leave(review: Review) -> None:
    """Frees the submission of a reviewer who is going. The next review goes on from theirs."""
    review_states.require_state(review, State.OPEN, State.PROPOSED)
    review.steps.create(user=review.reviewer, action=Step.Action.LEFT)
    _end(review, State.ABANDONED, Layer.State.SUBMITTED)


def fixes_can_be_taken(review: Review) -> bool:
    """Says whether the author's layer is as it was submitted, so that fixes overwrite nothing."""
    layer = review.snapshot.layer
    unchanged = layer.state == Layer.State.OPEN and not edited_since(layer, review.snapshot.version)
    return unchanged and review.state == State.RETURNED


@transaction.atomic
def take_fixes(*, review: Review, user: User) -> None:
    """Applies a review's fixes to the author's layer, as one step that can be undone."""
    layer = review.snapshot.layer
    require_owner(layer, user)
    operations.lock(layer)
    if not fixes_can_be_taken(review):
        raise ConflictError(
            _(
                "Fixes can be applied only to an open layer that is unchanged since you "
                "submitted it."
            )
        )
    operations.replace_all(
        layer=layer,
        user=user,
        annotation=store.load(review.layer),
        origin=Operation.Origin.REVIEW,
        summary=message("layer.took_fixes", reviewer=str(review.reviewer)),
        undoable=True,
    )
    review.steps.create(user=user, action=Step.Action.TOOK_FIXES)


def _has_hard_case(review: Review) -> bool:
    return review.disputes.filter(state=Dispute.State.OPEN, hard=True).exists()


def _end(review: Review, state: str, authors_layer: str) -> None:
    unsettled = review.disputes.exclude(state__in=Dispute.SETTLED)
    unsettled.update(state=Dispute.State.LAPSED)
    review_states.move(review, state, authors_layer)
