"""Starts, approves, returns and ends reviews."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.access import manages
from annotator.accounts.models import User
from annotator.corpus.models import TextRevision
from annotator.corrections.layers import annotation_in
from annotator.curation import fixes, gold, review_states
from annotator.curation.checklists import carried_verdicts, checklist
from annotator.curation.models import Dispute, Review, Step, Verdict
from annotator.errors import ConflictError
from annotator.layers import operations, store
from annotator.layers.access import require_owner
from annotator.layers.models import Layer, Operation
from annotator.layers.operations import Rewrite
from annotator.layers.services import create_filled, edited_since, set_state
from annotator.layers.snapshots import Contents, contents_of
from annotator.layers.versions import versions_of
from annotator.locking import prepared
from annotator.statements import Insertion
from coref.editing.speech_changes import speech_id
from coref.errors import InputError
from coref.messages import message

State = Review.State


class _Beginning(NamedTuple):
    """What a new review starts with. `fixes` are those of a reviewer who `left`."""

    review: Review
    copy: Rewrite
    verdicts: Insertion
    left: Review | None
    fixes: Rewrite | None


def start_review(*, layer: Layer, user: User) -> Review:
    if layer.owner_id == user.pk:
        raise PermissionDenied(_("You cannot verify your own work. Another member has to."))
    with prepared(lambda: _begin(layer, user), gold.versions_of(layer.document, layer)) as begun:
        gold.require_waiting(layer)
        review = begun.review
        review.layer = create_filled(
            revision=TextRevision.objects.only("document").get(pk=layer.revision_id),
            user=user,
            kind=Layer.Kind.REVIEW,
            annotation=begun.copy,
            origin=Operation.Origin.REVIEW,
        )
        set_state(layer, Layer.State.IN_REVIEW)
        review.save()
        begun.verdicts.run(review_id=review.pk)
        if begun.left:
            _go_on_from(begun.left, review, begun.fixes)
    return review


def _begin(layer: Layer, user: User) -> _Beginning:
    gold.require_waiting(layer)
    snapshot, scheme = layer.snapshots.latest("pk"), layer.document.project.scheme
    copy = operations.filling(annotation_in(snapshot, layer), scheme)
    earlier = Review.objects.filter(
        Q(snapshot__layer=layer) | Q(golds__reopenings__layer=layer)
    ).last()
    review = Review(
        snapshot=snapshot,
        layer=layer,  # which holds what its copy will
        author=layer.owner,
        reviewer=user,
        earlier_gold=gold.earlier(layer.document),
    )
    verdicts = Insertion(Verdict, carried_verdicts(earlier, review) if earlier else [])
    same = earlier and earlier.snapshot_id == snapshot.pk
    if earlier and same and earlier.steps.filter(action=Step.Action.LEFT).exists():
        fixed = Rewrite(copy.result, store.load(earlier.layer), scheme)
        return _Beginning(review, copy, verdicts, earlier, fixed if fixed.delta else None)
    return _Beginning(review, copy, verdicts, None, None)


def _go_on_from(earlier: Review, review: Review, fixed: Rewrite | None) -> None:
    """Takes up the fixes and disputes of a reviewer who left. The fixes can be undone."""
    if fixed:
        summary = message("layer.took_fixes", reviewer=str(earlier.reviewer))
        fixes.rewrite(review.layer, review.reviewer, fixed, summary)
    for dispute in earlier.disputes.all():
        if put_to_team := dispute.votes.exists():
            dispute.votes.get_or_create(user=review.reviewer)
        if dispute.state == Dispute.State.LAPSED:
            dispute.state = Dispute.State.OPEN if put_to_team else Dispute.State.DRAFT
        dispute.review = review
        dispute.save(update_fields=("review", "state"))


def set_verdicts(
    *, review: Review, user: User, version: int, mentions: Iterable[str], confirmed: bool = True
) -> None:
    """Confirms mentions as the reviewer saw them at `version`, or takes confirmations back.

    Confirming a missing mention leaves it out.
    """
    keys = set(mentions)

    def compute() -> Insertion:
        _require_known(review, keys)
        now = timezone.now()  # one for all, so that they are taken back together
        given = keys if confirmed else ()
        return Insertion(
            Verdict, [Verdict(review=review, mention=k, created_at=now) for k in given]
        )

    with review_states.checking(review, user, version, compute) as verdicts:
        if confirmed:
            verdicts.run(ignore_conflicts=True)
        else:
            review.verdicts.filter(mention__in=keys).delete()


def _require_known(review: Review, keys: set[str]) -> None:
    speeches = tuple(filter(None, map(speech_id, keys)))
    unknown = keys - store.held(review.layer, "mentions", keys)
    spoken = store.held(review.layer, "speeches", speeches)
    if unknown := {key for key in unknown if speech_id(key) not in spoken}:
        progress = checklist(review)
        unknown -= {one.mention.id for one in progress.missing + progress.left_out}
    if unknown:
        raise InputError(_("There is no mention %(id)s in this review.") % {"id": min(unknown)})


def put_back(*, review: Review, user: User, version: int, mentions: Iterable[str]) -> None:
    """Tags missing mentions again, each in the entity that it had. They become fixes."""
    keys = list(dict.fromkeys(mentions))

    def compute() -> Rewrite:
        progress = checklist(review)
        absent = {one.mention.id: one for one in progress.missing + progress.left_out}
        for key in keys:
            if key not in absent:
                raise InputError(_("The mention %(id)s is not missing.") % {"id": key})
        annotation = progress.annotation
        for _source, alike in groupby(map(absent.__getitem__, keys), lambda one: id(one.source)):
            own = list(alike)
            annotation = annotation.with_mentions_from(own[0].source, [one.mention for one in own])
        return Rewrite(progress.annotation, annotation, progress.scheme)

    with review_states.checking(review, user, version, compute) as change:
        fixes.rewrite(
            review.layer, user, change, message("layer.put_back_missing", count=len(keys))
        )


def approve(*, review: Review, user: User, version: int, note: str = "") -> None:
    """Sends the fixes to the author as disputes. With none left open, the review becomes gold."""

    def compute() -> tuple[set[str], fixes.Proposal, Contents]:
        gold.require_none(review.layer.document)
        progress = checklist(review)
        _require_checked(len(progress.waiting))
        return set(progress.confirmed), fixes.propose(progress), contents_of(review.layer)

    with review_states.checking(review, user, version, compute) as (confirmed, proposal, contents):
        _require_checked(len(confirmed - set(review.verdicts.values_list("mention", flat=True))))
        review.steps.create(user=user, action=Step.Action.APPROVED, note=note)
        fixes.send(review, proposal)
        if review.layer.document.project.reviewers_have_last_word:
            plain = review.disputes.filter(state=Dispute.State.OPEN, hard=False, fix__isnull=False)
            plain.update(state=Dispute.State.UPHELD)
        review_states.move(review, State.PROPOSED, Layer.State.IN_REVIEW)
        review_states.conclude_if_settled(review, contents)


def _require_checked(unchecked: int) -> None:
    if unchecked:
        sentence = ngettext(
            "Confirm or fix every mention first: %(count)s is still unchecked.",
            "Confirm or fix every mention first: %(count)s are still unchecked.",
            unchecked,
        )
        raise ConflictError(sentence % {"count": unchecked})


@transaction.atomic
def resume(*, review: Review, user: User) -> None:
    """Lets the reviewer change their fixes. Disputes wait until they approve again."""
    require_owner(review.layer, user)
    review_states.require_state(review, State.PROPOSED)
    review.steps.create(user=user, action=Step.Action.RESUMED)
    review_states.move(review, State.OPEN, Layer.State.IN_REVIEW)


def return_to_author(*, review: Review, user: User, version: int, note: str) -> None:
    with review_states.checking(review, user, version, lambda: None):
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


def take_fixes(*, review: Review, user: User) -> None:
    """Applies a review's fixes to the author's layer, as one step that can be undone."""
    layer = review.snapshot.layer
    require_owner(layer, user)

    def compute() -> Rewrite:
        if not fixes_can_be_taken(review):
            raise ConflictError(
                _(
                    "Fixes can be applied only to an open layer that is unchanged since you "
                    "submitted it."
                )
            )
        return operations.change_to(layer, store.load(review.layer))

    with prepared(compute, versions_of(layer.document, layer, review.layer)) as change:
        fixes.rewrite(
            layer, user, change, message("layer.took_fixes", reviewer=str(review.reviewer))
        )
        review.steps.create(user=user, action=Step.Action.TOOK_FIXES)


def _has_hard_case(review: Review) -> bool:
    return review.disputes.filter(state=Dispute.State.OPEN, hard=True).exists()


def _end(review: Review, state: str, authors_layer: str) -> None:
    unsettled = review.disputes.exclude(state__in=Dispute.SETTLED)
    unsettled.update(state=Dispute.State.LAPSED)
    review_states.move(review, state, authors_layer)
