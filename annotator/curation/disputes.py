"""Lets people discuss and settle a dispute. `version` is that of the fix that they saw."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts.access import active_members, manages
from annotator.accounts.models import User
from annotator.curation import fixes, review_states
from annotator.curation.checklists import checklist
from annotator.curation.models import Comment, Dispute, Review
from annotator.errors import ConflictError
from annotator.layers import operations
from annotator.layers.access import require_owner
from annotator.layers.models import Operation
from coref.editing.fixes import without
from coref.errors import InputError
from coref.messages import message

Action, State = Comment.Action, Dispute.State


def answers_for_author(review: Review, user: User) -> bool:
    """Says whether the user is the author or, when the author has gone, a manager."""
    project = review.layer.document.project
    return user.pk == review.author_id or (
        manages(project, user) and not active_members(project).filter(pk=review.author_id).exists()
    )


@transaction.atomic
def comment(*, dispute: Dispute, user: User, note: str) -> None:
    if not note.strip():
        raise InputError(_("Write something first."))
    fixes.note_on(dispute, user, Action.SAID, note)


@transaction.atomic
def accept(*, dispute: Dispute, user: User, version: int, note: str = "") -> None:
    _require_author(dispute.review, user)
    _require_open(dispute, version)
    if dispute.hard:
        raise ConflictError(_("This is a hard case. It closes when everyone who was asked agrees."))
    _accept(dispute, user, note)
    review_states.conclude_if_settled(dispute.review)


@transaction.atomic
def accept_all(*, review: Review, user: User, version: int) -> None:
    """Accepts every open dispute but the hard cases.

    Here `version` is that of the review's layer.
    """
    _require_author(review, user)
    review_states.require_state(review, Review.State.PROPOSED)
    if review.layer.version != version:
        raise ConflictError(_("The fixes have changed since you saw them. Look again."))
    for dispute in review.disputes.filter(state=State.OPEN, hard=False):
        _accept(dispute, user, "")
    review_states.conclude_if_settled(review)


@transaction.atomic
def withdraw(*, dispute: Dispute, user: User, version: int, note: str = "") -> None:
    """Takes the fix out of the review. In a hard case, the team is asked about leaving it out."""
    review = dispute.review
    require_owner(review.layer, user)
    _require_open(dispute, version)
    if note.strip():
        fixes.note_on(dispute, user, Action.SAID, note)
    if dispute.fix:
        _take_back(dispute, user)
        fixes.send(review)
        dispute.refresh_from_db()
    elif dispute.hard:
        raise ConflictError(_("There is no fix to withdraw. It closes when everyone agrees."))
    else:
        fixes.note_on(dispute, user, Action.WITHDREW)
        fixes.close(dispute, State.WITHDRAWN)
    review_states.conclude_if_settled(review)


@transaction.atomic
def put_to_team(*, dispute: Dispute, user: User, version: int, note: str = "") -> None:
    review = dispute.review
    party = user.pk in (review.author_id, review.reviewer_id)
    if not party and not manages(review.layer.document.project, user):
        raise PermissionDenied(_("Only the author, the reviewer or a manager can ask the team."))
    _require_open(dispute, version)
    dispute.hard = True
    dispute.save(update_fields=("hard",))
    fixes.ask_team(dispute)
    fixes.note_on(dispute, user, Action.ASKED, note)


@transaction.atomic
def vote(*, dispute: Dispute, user: User, version: int, agrees: bool, note: str = "") -> None:
    """Records an answer to a hard case.

    The case closes when all agree who were asked and are still in the project.
    """
    _require_open(dispute, version)
    if not dispute.votes.filter(user=user).update(agrees=agrees):
        raise PermissionDenied(_("You were not asked about this case, but you can comment."))
    if not agrees and not note.strip():
        raise InputError(_("Say why you disagree."))
    fixes.note_on(dispute, user, Action.AGREED if agrees else Action.DISAGREED, note)
    project = dispute.review.layer.document.project
    present = dispute.votes.filter(user__memberships__project=project, user__is_active=True)
    if not present.exclude(agrees=True).exists():
        fixes.close(dispute, State.ACCEPTED)
        review_states.conclude_if_settled(dispute.review)


def _accept(dispute: Dispute, user: User, note: str) -> None:
    fixes.note_on(dispute, user, Action.ACCEPTED, note)
    fixes.close(dispute, State.ACCEPTED)


def _take_back(dispute: Dispute, user: User) -> None:
    review = dispute.review
    progress = checklist(review)
    fix = next(fix for one, fix in fixes.paired(review, progress) if one.pk == dispute.pk)
    if fix is None:  # a correction of the text took its words away
        return
    restored = without(fix, progress.submitted, progress.annotation)
    if len({mention.spans for mention in restored.mentions}) < len(restored.mentions):
        raise ConflictError(
            _("Another of your fixes uses the same words. Withdraw that one first.")
        )
    operations.replace_all(
        layer=review.layer,
        user=user,
        annotation=restored,
        origin=Operation.Origin.REVIEW,
        summary=message("layer.withdrew_fix", words=dispute.words),
        undoable=True,
    )
    for mention in fix.mentions:
        review.verdicts.get_or_create(mention=mention.id)


def _require_author(review: Review, user: User) -> None:
    if not answers_for_author(review, user):
        raise PermissionDenied(
            _("Only the author, %(name)s, can accept a fix.") % {"name": review.author}
        )


def _require_open(dispute: Dispute, version: int) -> None:
    review_states.require_state(dispute.review, Review.State.PROPOSED)
    dispute.refresh_from_db(fields=("state", "version", "hard", "fix", "subject"))
    if dispute.state != State.OPEN:
        state = dispute.get_state_display()
        raise ConflictError(
            _("This dispute is closed. Its state is: %(state)s.") % {"state": state}
        )
    if dispute.version != version:
        raise ConflictError(_("The fix has changed since you saw it. Look again."))
