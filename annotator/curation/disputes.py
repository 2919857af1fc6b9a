"""Lets people discuss and settle a dispute. `version` is that of the fix that they saw."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts.access import active_members, manages
from annotator.accounts.models import User
from annotator.curation import fixes, review_states
from annotator.curation.checklists import checklist
from annotator.curation.models import Comment, Dispute, Review, Verdict
from annotator.curation.review_states import contents_if_last, versions_of
from annotator.errors import ConflictError
from annotator.layers.access import require_owner
from annotator.layers.models import Operation
from annotator.layers.operations import Rewrite
from annotator.layers.snapshots import Contents, contents_after, contents_of
from annotator.locking import prepared
from annotator.statements import Insertion
from coref.editing.fixes import Fix, without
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


def accept(*, dispute: Dispute, user: User, version: int, note: str = "") -> None:
    review = dispute.review
    _require_author(review, user)
    with prepared(lambda: contents_if_last(dispute), versions_of(review)) as contents:
        _require_open(dispute, version)
        if dispute.hard:
            raise ConflictError(
                _("This is a hard case. It closes when everyone who was asked agrees.")
            )
        fixes.note_on(dispute, user, Action.ACCEPTED, note)
        fixes.close(dispute, State.ACCEPTED)
        review_states.conclude_if_settled(review, contents)


def accept_all(*, review: Review, user: User, version: int) -> None:
    """Accepts every open dispute but the hard cases.

    Here `version` is that of the review's layer.
    """
    _require_author(review, user)
    with prepared(lambda: contents_of(review.layer), versions_of(review)) as contents:
        review_states.require_state(review, Review.State.PROPOSED)
        if review.layer.version != version:
            raise ConflictError(_("The fixes have changed since you saw them. Look again."))
        fixes.accept(review.disputes.filter(state=State.OPEN, hard=False), user)
        review_states.conclude_if_settled(review, contents)


class _Withdrawal(NamedTuple):
    """Has no `change` if a correction of the text took the fix's words away."""

    fix: Fix | None
    change: Rewrite | None
    rest: fixes.Proposal
    contents: Contents | None


def withdraw(*, dispute: Dispute, user: User, version: int, note: str = "") -> None:
    """Takes the fix out of the review. In a hard case, the team is asked about leaving it out."""
    review = dispute.review
    require_owner(review.layer, user)
    with prepared(lambda: _withdrawal(dispute, version), versions_of(review)) as planned:
        _require_open(dispute, version)
        if note.strip():
            fixes.note_on(dispute, user, Action.SAID, note)
        if dispute.fix:
            if planned.fix and planned.change:
                summary = message("layer.withdrew_fix", words=dispute.words)
                fixes.rewrite(review.layer, user, planned.change, summary)
                verdicts = [Verdict(review=review, mention=m.id) for m in planned.fix.mentions]
                Insertion(Verdict, verdicts).run(ignore_conflicts=True)
            fixes.send(review, planned.rest)
            dispute.refresh_from_db()
        elif dispute.hard:
            raise ConflictError(_("There is no fix to withdraw. It closes when everyone agrees."))
        else:
            fixes.note_on(dispute, user, Action.WITHDREW)
            fixes.close(dispute, State.WITHDRAWN)
        review_states.conclude_if_settled(review, planned.contents)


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


def vote(*, dispute: Dispute, user: User, version: int, agrees: bool, note: str = "") -> None:
    """Records an answer to a hard case.

    The case closes when all agree who were asked and are still in the project.
    """
    review = dispute.review
    members = active_members(review.layer.document.project)
    awaited = dispute.votes.filter(user__in=members).exclude(agrees=True)

    def compute() -> Contents | None:
        is_last = agrees and not awaited.exclude(user=user).exists()
        return contents_if_last(dispute) if is_last else None

    with prepared(compute, versions_of(review)) as contents:
        _require_open(dispute, version)
        if not dispute.votes.filter(user=user).update(agrees=agrees):
            raise PermissionDenied(_("You were not asked about this case, but you can comment."))
        if not agrees and not note.strip():
            raise InputError(_("Say why you disagree."))
        fixes.note_on(dispute, user, Action.AGREED if agrees else Action.DISAGREED, note)
        if not awaited.exists():
            fixes.close(dispute, State.ACCEPTED)
            review_states.conclude_if_settled(review, contents)


def _withdrawal(dispute: Dispute, version: int) -> _Withdrawal:
    review = dispute.review
    review_states.require_among(review, Review.State.PROPOSED)
    _require_unchanged(dispute, version)
    progress = checklist(review)
    fix = next(fix for one, fix in fixes.paired(review, progress.fixes) if one.pk == dispute.pk)
    if fix is None or not dispute.fix:
        return _Withdrawal(None, None, fixes.propose(progress), contents_if_last(dispute))
    restored = without(fix, progress.submitted, progress.annotation)
    if len({mention.spans for mention in restored.mentions}) < len(restored.mentions):
        raise ConflictError(
            _("Another of your fixes uses the same words. Withdraw that one first.")
        )
    change = Rewrite(progress.annotation, restored, progress.scheme)
    contents = contents_after(review.layer, change, Operation.Origin.REVIEW)
    return _Withdrawal(fix, change, fixes.propose(progress, change.result), contents)


def _require_author(review: Review, user: User) -> None:
    if not answers_for_author(review, user):
        raise PermissionDenied(
            _("Only the author, %(name)s, can accept a fix.") % {"name": review.author}
        )


def _require_open(dispute: Dispute, version: int) -> None:
    review_states.require_state(dispute.review, Review.State.PROPOSED)
    _require_unchanged(dispute, version)


def _require_unchanged(dispute: Dispute, version: int) -> None:
    dispute.refresh_from_db(fields=("state", "version", "hard", "fix", "subject"))
    if dispute.state != State.OPEN:
        state = dispute.get_state_display()
        raise ConflictError(
            _("This dispute is closed. Its state is: %(state)s.") % {"state": state}
        )
    if dispute.version != version:
        raise ConflictError(_("The fix has changed since you saw it. Look again."))
