"""Keeps a review's disputes in step with its reviewer's fixes.

Every fix is a dispute. Nobody else sees one until the reviewer has finished, and the layer is
frozen while they are discussed, so what a person agrees to is what becomes gold.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import override

from annotator.accounts.access import active_members
from annotator.accounts.models import User
from annotator.curation import review_states
from annotator.curation.checklists import Checklist, checklist
from annotator.curation.models import Comment, Dispute, Review
from annotator.layers import exposure, operations
from annotator.layers.access import working_on
from annotator.layers.models import Layer, Operation
from annotator.layers.operations import Rewrite
from annotator.statements import Insertion
from coref.annotation import Annotation, Mention
from coref.annotation.scheme import Scheme
from coref.editing.fixes import Fix, describe_mention, fixes, mention_subject
from coref.editing.speech_changes import checkable
from coref.errors import InputError
from coref.messages import Message
from coref.text import wording
from coref.text.excerpts import excerpt
from coref.text.search import normalized_query

State = Dispute.State


class Proposal(NamedTuple):
    """A review's fixes, and all that describing them needs. They take long to work out."""

    fixes: list[Fix]
    submitted: Annotation
    present: dict[str, Mention]
    content: str
    scheme: Scheme


def propose(progress: Checklist, annotation: Annotation | None = None) -> Proposal:
    """With an `annotation`, gives the fixes that the review would have if it held that."""
    now, then = annotation or progress.annotation, progress.submitted
    content, scheme = progress.content, progress.scheme
    return Proposal(fixes(then, now, content, scheme), then, checkable(now), content, scheme)


def rewrite(layer: Layer, user: User, change: Rewrite, summary: Message) -> None:
    """Makes fixes in a locked layer, or takes them out, as one step that can be undone."""
    origin = Operation.Origin.REVIEW
    operations.rewrite(layer, user, change, origin=origin, summary=summary, undoable=True)


def raise_dispute(
    *, review: Review, user: User, version: int, mention: str, note: str, hard: bool = False
) -> Dispute:
    """Gives the reason for a fix or, where the mention has none, asks whether it is right."""

    def compute() -> Proposal:
        if not note.strip():
            raise InputError(_("Say what is in doubt, and why."))
        return propose(checklist(review))

    with review_states.checking(review, user, version, compute) as proposal:
        dispute = _raised(review, mention, proposal)
        dispute.hard |= hard
        dispute.save()
        note_on(dispute, user, Comment.Action.SAID, note)
    return dispute


def _raised(review: Review, mention: str, proposal: Proposal) -> Dispute:
    pairs = paired(review, proposal.fixes)
    about = [(d, f) for d, f in pairs if f and any(m.id == mention for m in f.mentions)]
    dispute, fix = next(iter(about), (None, None))
    if dispute is None or fix is None:
        if mention not in proposal.present:
            raise InputError(_("There is no mention %(id)s in this review.") % {"id": mention})
        review.verdicts.get_or_create(mention=mention)
        fix = Fix(mention_subject(mention), (proposal.present[mention],))
        unpaired = [d for d, f in pairs if f is None and d.mention == mention]
        dispute = min(unpaired, key=lambda d: d.subject != fix.subject, default=None)
        dispute = dispute or Dispute(review=review)
    if dispute.state in (State.DRAFT, State.LAPSED, State.WITHDRAWN):
        _describe(dispute, fix, proposal).state = State.DRAFT
    else:
        dispute.state = State.OPEN
        dispute.votes.update(agrees=None)
    return dispute


def paired(review: Review, made: list[Fix]) -> list[tuple[Dispute, Fix | None]]:
    """Gives each fix with its dispute, a new one if need be, and then the disputes without a fix.

    A fix with no dispute of its own answers a doubt, or replaces a fix, about the same mention.
    """
    left = {dispute.subject: dispute for dispute in review.disputes.all()}
    own = {fix.subject: left.pop(fix.subject) for fix in made if fix.subject in left}
    about = defaultdict(list)
    for key, dispute in left.items():
        about[dispute.mention].append(key)
    for fix in made:
        if fix.subject not in own:
            same = about[fix.mentions[0].id]
            own[fix.subject] = left.pop(same.pop(0)) if same else Dispute(review=review)
    return [(own[fix.subject], fix) for fix in made] + [(one, None) for one in left.values()]


def send(review: Review, proposal: Proposal) -> None:
    """Opens a dispute for each new or changed fix, and closes those whose fix has gone."""
    known, new = checkable(proposal.submitted) | proposal.present, list[Dispute]()
    for dispute, fix in paired(review, proposal.fixes):
        if fix and dispute.pk is None:
            _describe(dispute, fix, proposal)
            dispute.state, dispute.version = State.OPEN, 1
            new.append(dispute)
        elif fix:
            _open_dispute(dispute, fix, proposal)
        elif dispute.state in (State.WITHDRAWN, State.LAPSED):
            continue
        elif dispute.hard or not dispute.fix:  # the team has to agree to leaving it as well
            mention = known.get(dispute.mention)
            _open_dispute(dispute, Fix(dispute.subject, (mention,) if mention else ()), proposal)
        elif dispute.state == State.DRAFT:
            close(dispute, State.LAPSED)
        else:
            note_on(dispute, review.reviewer, Comment.Action.WITHDREW)
            close(dispute, State.WITHDRAWN)
    Insertion(Dispute, new).run()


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
    dispute.normalized = _searchable(dispute, dispute.comments.values_list("text", flat=True))
    dispute.save(update_fields=("normalized",))


def accept(disputes: QuerySet[Dispute], user: User) -> None:
    """Accepts them without a note, in the same few queries for any number."""
    accepted = list(disputes.prefetch_related("comments"))
    for dispute in accepted:
        dispute.normalized = _searchable(dispute, (one.text for one in dispute.comments.all()))
        dispute.state = State.ACCEPTED
    Dispute.objects.bulk_create(
        accepted,
        update_conflicts=True,
        unique_fields=("id",),
        update_fields=("state", "normalized"),
    )
    action = Comment.Action.ACCEPTED
    Insertion(Comment, [Comment(dispute=one, user=user, action=action) for one in accepted]).run()


def _searchable(dispute: Dispute, said: Iterable[str]) -> str:
    parts = ["".join(dispute.excerpt), *_in_every_language(dispute.fix), *said]
    return normalized_query(" ".join(parts))


def close(dispute: Dispute, state: str) -> None:
    dispute.state = state
    dispute.save(update_fields=("state",))


def _open_dispute(dispute: Dispute, fix: Fix, proposal: Proposal) -> None:
    stored = dict(vars(dispute))
    was, outcome = dispute.description, dispute.outcome
    changed = _describe(dispute, fix, proposal).description != was
    if dispute.subject == mention_subject(dispute.mention):  # an entity's fix shows at any mention
        changed |= dispute.outcome != outcome
    sent_before = dispute.state != State.DRAFT
    if changed or dispute.state not in (State.ACCEPTED, State.UPHELD):
        dispute.state = State.OPEN
    dispute.version += changed
    if vars(dispute) != stored:
        dispute.save()
    if changed and sent_before:
        dispute.votes.update(agrees=None)
        dispute.comments.create(
            user=dispute.review.reviewer, action=Comment.Action.CHANGED, earlier_fix=was
        )
    if dispute.hard and not dispute.votes.exists():
        ask_team(dispute)


def _describe(dispute: Dispute, fix: Fix, proposal: Proposal) -> Dispute:
    if fix.mentions:
        dispute.mention = fix.mentions[0].id
        shown = excerpt(proposal.content, fix.mentions[0].spans)
        dispute.before, dispute.words, dispute.after = shown
        dispute.submitted_as = describe_mention(
            dispute.mention, proposal.submitted, proposal.content, proposal.scheme
        )
    dispute.subject, dispute.fix = fix.subject, fix.description
    dispute.outcome = [[m.id, m.entity, wording(proposal.content, m.spans)] for m in fix.mentions]
    return dispute


def _in_every_language(fix: Message | None) -> Iterator[str]:
    for code, _name in settings.LANGUAGES:
        with override(code):
            sentence = str(fix or "")
        yield sentence
