"""Keeps a review's disputes in step with its reviewer's fixes.

Every fix is a dispute. Nobody else sees one until the reviewer has finished, and the layer is
frozen while they are discussed, so what a person agrees to is what becomes gold.
"""

from collections.abc import Iterator

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import override

from annotator.accounts.access import active_members
from annotator.accounts.models import User
from annotator.curation import review_states
from annotator.curation.checklists import Checklist, checklist
from annotator.curation.models import Comment, Dispute, Review
from annotator.layers import exposure
from annotator.layers.access import working_on
from coref.editing.fixes import Fix, describe_mention, mention_subject
from coref.editing.speech_changes import checkable
from coref.errors import InputError
from coref.messages import Message
from coref.text import wording
from coref.text.excerpts import excerpt
from coref.text.search import normalized_query

State = Dispute.State


@transaction.atomic
def raise_dispute(
    *, review: Review, user: User, version: int, mention: str, note: str, hard: bool = False
) -> Dispute:
    """Gives the reason for a fix or, where the mention has none, asks whether it is right."""
    review_states.require_checking(review, user, version)
    if not note.strip():
        raise InputError(_("Say what is in doubt, and why."))
    progress = checklist(review)
    pairs = paired(review, progress)
    about = [(d, f) for d, f in pairs if f and any(m.id == mention for m in f.mentions)]
    dispute, fix = next(iter(about), (None, None))
    if dispute is None or fix is None:
        if mention not in (present := checkable(progress.annotation)):
            raise InputError(_("There is no mention %(id)s in this review.") % {"id": mention})
        review.verdicts.get_or_create(mention=mention)
        fix = Fix(mention_subject(mention), (present[mention],))
        unpaired = [d for d, f in pairs if f is None and d.mention == mention]
        dispute = min(unpaired, key=lambda d: d.subject != fix.subject, default=None)
        dispute = dispute or Dispute(review=review)
    if dispute.state in (State.DRAFT, State.LAPSED, State.WITHDRAWN):
        _describe(dispute, fix, progress).state = State.DRAFT
    else:
        dispute.state = State.OPEN
        dispute.votes.update(agrees=None)
    dispute.hard |= hard
    dispute.save()
    note_on(dispute, user, Comment.Action.SAID, note)
    return dispute


def paired(review: Review, progress: Checklist) -> list[tuple[Dispute, Fix | None]]:
    """Gives each fix with its dispute, a new one if need be, and then the disputes without a fix.

    A fix with no dispute of its own answers a doubt, or replaces a fix, about the same mention.
    """
    fixes = progress.fixes
    left = {dispute.subject: dispute for dispute in review.disputes.all()}
    own = {fix.subject: left.pop(fix.subject) for fix in fixes if fix.subject in left}
    for fix in fixes:
        if fix.subject not in own:
            same = [key for key, dispute in left.items() if dispute.mention == fix.mentions[0].id]
            own[fix.subject] = left.pop(same[0]) if same else Dispute(review=review)
    return [(own[fix.subject], fix) for fix in fixes] + [(one, None) for one in left.values()]


def send(review: Review) -> None:
    """Opens a dispute for each new or changed fix, and closes those whose fix has gone."""
    progress = checklist(review)
    for dispute, fix in paired(review, progress):
        if fix:
            _open_dispute(dispute, fix, progress)
        elif dispute.state in (State.WITHDRAWN, State.LAPSED):
            continue
        elif dispute.hard or not dispute.fix:  # the team has to agree to leaving it as well
            known = checkable(progress.submitted) | checkable(progress.annotation)
            mention = known.get(dispute.mention)
            _open_dispute(dispute, Fix(dispute.subject, (mention,) if mention else ()), progress)
        elif dispute.state == State.DRAFT:
            close(dispute, State.LAPSED)
        else:
            note_on(dispute, review.reviewer, Comment.Action.WITHDREW)
            close(dispute, State.WITHDRAWN)


def ask_team(dispute: Dispute) -> None:
    """Asks every member who is not still tagging the document, and always the two who differ."""
    review = dispute.review
    document = review.layer.document
    tagging = working_on(document).exclude(pk__in=(review.author_id, review.reviewer_id))
    for member in active_members(document.project).exclude(pk__in=tagging):
        dispute.votes.get_or_create(user=member)
        exposure.record(document, member)


def note_on(dispute: Dispute, user: User, action: str, text: str = "") -> None:
    dispute.comments.create(user=user, action=action, text=text.strip())
    make_searchable(dispute)


def make_searchable(dispute: Dispute) -> None:
    said = dispute.comments.values_list("text", flat=True)
    searchable = ["".join(dispute.excerpt), *_in_every_language(dispute.fix), *said]
    dispute.normalized = normalized_query(" ".join(searchable))
    dispute.save(update_fields=("normalized",))


def close(dispute: Dispute, state: str) -> None:
    dispute.state = state
    dispute.save(update_fields=("state",))


def _open_dispute(dispute: Dispute, fix: Fix, progress: Checklist) -> None:
    was, outcome = dispute.description, dispute.outcome
    changed = _describe(dispute, fix, progress).description != was
    if dispute.subject == mention_subject(dispute.mention):  # an entity's fix shows at any mention
        changed |= dispute.outcome != outcome
    sent_before = dispute.state != State.DRAFT
    if changed or dispute.state not in (State.ACCEPTED, State.UPHELD):
        dispute.state = State.OPEN
    dispute.version += changed
    dispute.save()
    if changed and sent_before:
        dispute.votes.update(agrees=None)
        dispute.comments.create(
            user=dispute.review.reviewer, action=Comment.Action.CHANGED, earlier_fix=was
        )
    if dispute.hard and not dispute.votes.exists():
        ask_team(dispute)


def _describe(dispute: Dispute, fix: Fix, progress: Checklist) -> Dispute:
    if fix.mentions:
        dispute.mention = fix.mentions[0].id
        shown = excerpt(progress.content, fix.mentions[0].spans)
        dispute.before, dispute.words, dispute.after = shown
        dispute.submitted_as = describe_mention(
            dispute.mention, progress.submitted, progress.content, progress.scheme
        )
    dispute.subject, dispute.fix = fix.subject, fix.description
    dispute.outcome = [[m.id, m.entity, wording(progress.content, m.spans)] for m in fix.mentions]
    return dispute


def _in_every_language(fix: Message | None) -> Iterator[str]:
    for code, _name in settings.LANGUAGES:
        with override(code):
            sentence = str(fix or "")
        yield sentence
