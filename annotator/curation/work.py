"""Lists a member's tasks: first what others wait for, then new work."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from django.db.models import BigIntegerField, Exists, F, Model, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.models import Project, Role, User
from annotator.corpus.models import Document
from annotator.curation import gold
from annotator.curation.access import adjudications_for, disputes_for, gold_for, reviews_for
from annotator.curation.adjudications import adjudicable_by
from annotator.curation.approval import approvable_by
from annotator.curation.models import Adjudication, Comment, Dispute, Reopening, Review, Vote
from annotator.curation.unattended import explain, is_member, unattended
from annotator.layers.access import OWN_KINDS, layers_for
from annotator.layers.models import Layer, Verifier

Row = TypeVar("Row", bound=Model)

MOST_OF_A_KIND = 20


class Kind(StrEnum):
    """Names the kinds of task. Each comment says what a task's `target` is the id of."""

    DECIDE = "decide"  # the layer of gold that has stranded mentions
    DISCUSS = "discuss"  # a review
    VOTE = "vote"  # a review
    REVISE = "revise"  # a review
    ANSWER = "answer"  # an adjudication
    CONTINUE = "continue"  # a layer
    ANNOTATE = "annotate"  # a document
    ADJUDICATE = "adjudicate"  # a document
    VERIFY = "verify"  # a layer
    APPROVE = "approve"  # a layer
    ASSIGN = "assign"  # a document


@dataclass(frozen=True)
class Task:
    kind: Kind
    target: int
    document: Document
    description: str


def reviewable_by(user: User) -> QuerySet[Layer]:
    waiting = gold.waiting_layers().filter(pk__in=layers_for(user)).exclude(owner=user)
    return waiting.select_related("owner", "document__project")


def tasks(user: User, project: Project | None = None) -> list[Task]:
    """Lists the user's tasks in one project, or in all.

    Only the oldest `MOST_OF_A_KIND` of each kind.
    """
    found = _tasks(user, project, MOST_OF_A_KIND)
    return sorted(found, key=lambda task: list(Kind).index(task.kind))


def task_counts(user: User) -> Counter[int]:
    """Counts all the user's tasks, by the id of their project."""
    return Counter(task.document.project_id for task in _tasks(user, None, None))


def _tasks(user: User, project: Project | None, most: int | None) -> Iterator[Task]:
    memberships = user.memberships.filter(project=project) if project else user.memberships.all()
    documents = Document.objects.filter(project__in=memberships.values("project"), archived=False)
    # These queries take longer to build than to run, so none is built that can find nothing.
    roles = set(memberships.values_list("role", flat=True))
    sources = [_own]
    if _is_in_dispute(user):
        sources.append(_disputes)
    if roles - {Role.ANNOTATOR} or Verifier.objects.filter(user=user).exists():
        sources.append(_to_check)
    if Role.MANAGER in roles:
        sources.append(_to_manage)
    for source in sources:
        yield from source(user, documents, most)


def _is_in_dispute(user: User) -> bool:
    return Dispute.objects.filter(
        Q(review__author=user) | Q(review__reviewer=user) | Q(votes__user=user),
        state=Dispute.State.OPEN,
    ).exists()


def _disputes(user: User, documents: QuerySet[Document], most: int | None) -> Iterator[Task]:
    unsettled = disputes_for(user).filter(
        state=Dispute.State.OPEN,
        review__state=Review.State.PROPOSED,
        review__layer__document__in=documents,
    )
    asked = Vote.objects.filter(dispute=OuterRef("pk"), user=user, agrees=None)
    for dispute in _oldest(most, unsettled.filter(Exists(asked))):
        description = _("The team is asked about “%(words)s”.") % {"words": dispute.words}
        yield Task(Kind.VOTE, dispute.review_id, dispute.review.layer.document, description)

    votes = Vote.objects.filter(
        dispute=OuterRef("pk"),
        user__is_active=True,
        user__memberships__project=OuterRef("review__layer__document__project"),
    )
    voted = unsettled.filter(~Exists(votes.filter(agrees=None)), hard=True, review__reviewer=user)
    for dispute in _oldest(most, voted.annotate(opposed=Exists(votes.filter(agrees=False)))):
        description = _("Everyone has answered about “%(words)s”, and it is still open.")
        if not vars(dispute)["opposed"]:
            description = _("All who are still here agree about “%(words)s”. Agree to close it.")
        description %= {"words": dispute.words}
        yield Task(Kind.DISCUSS, dispute.review_id, dispute.review.layer.document, description)

    # It is the reviewer's turn where the author, or whoever answers for them, spoke last.
    last = Comment.objects.filter(dispute=OuterRef("pk")).order_by("-pk").values("user")[:1]
    speaker = Coalesce(Subquery(last), "review__reviewer", output_field=BigIntegerField())
    plain = unsettled.filter(hard=False).alias(speaker=speaker)
    gone = ~is_member("review__author", "review__layer__document")
    answered = Q(speaker=F("review__author")) | Q(gone, ~Q(speaker=F("review__reviewer")))
    theirs = plain.filter(Q(answered, review__reviewer=user) | Q(~answered, review__author=user))
    waiting = Counter(theirs.values_list("review", flat=True))
    for review in _oldest(most, reviews_for(user).filter(pk__in=waiting)):
        other = review.author if review.reviewer == user else review.reviewer
        description = ngettext(
            "%(name)s is waiting for your answer on %(count)s mention.",
            "%(name)s is waiting for your answer on %(count)s mentions.",
            waiting[review.pk],
        ) % {"name": other, "count": waiting[review.pk]}
        yield Task(Kind.DISCUSS, review.pk, review.layer.document, description)


def _own(user: User, documents: QuerySet[Document], most: int | None) -> Iterator[Task]:
    later = Review.objects.filter(
        snapshot__layer=OuterRef("snapshot__layer"), pk__gt=OuterRef("pk")
    )
    returned = reviews_for(user).filter(
        ~Exists(later),
        author=user,
        state=Review.State.RETURNED,
        snapshot__layer__state=Layer.State.OPEN,
        layer__document__in=documents,
    )
    for review in _oldest(most, returned):
        description = _("%(name)s returned it to you.") % {"name": review.reviewer}
        yield Task(Kind.REVISE, review.pk, review.layer.document, description)

    begun = user.layers.filter(state=Layer.State.OPEN, document__in=documents).exclude(
        pk__in=returned.values("snapshot__layer")
    )
    reopened = Reopening.objects.filter(layer=OuterRef("pk"), state=Reopening.State.OPEN)
    begun = begun.annotate(reason=Subquery(reopened.values("reason")))
    for layer in _oldest(most, begun.select_related("document__project")):
        description = _("You are working on it.")
        if (reason := vars(layer)["reason"]) is not None:
            description = " ".join([_("The gold was reopened for you."), reason]).strip()
        yield Task(Kind.CONTINUE, layer.pk, layer.document, description)

    learning = user.memberships.filter(role=Role.ANNOTATOR).values("project")
    fresh = documents.filter(
        ~Exists(user.layers.filter(document=OuterRef("pk"), kind__in=OWN_KINDS)),
        Q(pk__in=user.assignments.values("document")) | Q(practice=True, project__in=learning),
    )
    for document in fresh.select_related("project").order_by("-practice", "pk")[:most]:
        description = (
            _("For practice, with a score.") if document.practice else _("Assigned to you.")
        )
        yield Task(Kind.ANNOTATE, document.pk, document, description)


def _to_check(user: User, documents: QuerySet[Document], most: int | None) -> Iterator[Task]:
    checking = user.memberships.exclude(role=Role.ANNOTATOR).values("project")
    begun = adjudications_for(user).filter(
        started_by=user,
        state=Adjudication.State.OPEN,
        document__in=documents.filter(project__in=checking),
    )
    for adjudication in _oldest(most, begun):
        yield Task(
            Kind.ANSWER, adjudication.pk, adjudication.document, _("You are adjudicating it.")
        )
    ready = adjudicable_by(user).filter(pk__in=documents)
    for document in _oldest(most, ready.select_related("project")):
        yield Task(
            Kind.ADJUDICATE,
            document.pk,
            document,
            _("Two people have finished. Compare their work."),
        )
    asked = Verifier.objects.filter(user=user).values("document")
    others = Verifier.objects.filter(is_member("user"), document=OuterRef("document"))
    is_anyones = ~Exists(others.exclude(user=OuterRef("owner")))
    waiting = reviewable_by(user).filter(
        Q(document__in=asked) | Q(is_anyones, document__project__in=checking),
        document__in=documents,
    )
    for layer in _oldest(most, waiting.exclude(document__in=ready)):
        yield Task(
            Kind.VERIFY,
            layer.pk,
            layer.document,
            _("Submitted by %(name)s.") % {"name": layer.owner},
        )


def _to_manage(user: User, documents: QuerySet[Document], most: int | None) -> Iterator[Task]:
    managed = user.memberships.filter(role=Role.MANAGER).values("project")
    documents = documents.filter(project__in=managed).select_related("project")
    held = gold_for(user).filter(gold.is_held(), document__in=documents)
    for found in _oldest(
        most, held.select_related("snapshot", "document__project").defer("snapshot__data")
    ):
        description = _(
            "A correction took a mention out of its gold. Put it back, or leave it out."
        )
        yield Task(Kind.DECIDE, found.snapshot.layer_id, found.document, description)
    plain = Dispute.objects.filter(review=OuterRef("pk"), state=Dispute.State.OPEN, hard=False)
    unanswered = Review.objects.filter(
        ~is_member("author", "layer__document"),
        Exists(plain),
        state=Review.State.PROPOSED,
        layer__document__in=documents,
    )
    if unanswered.exists():
        for review in _oldest(most, reviews_for(user).filter(pk__in=unanswered)):
            description = _("%(name)s has gone. Answer the fixes for them.") % {
                "name": review.author
            }
            yield Task(Kind.DISCUSS, review.pk, review.layer.document, description)
    approvable = approvable_by(user).filter(document__in=documents)
    for layer in _oldest(most, approvable.select_related("document__project")):
        yield Task(Kind.APPROVE, layer.pk, layer.document, _("You can make it gold yourself."))
    for document in _oldest(
        most, unattended(documents.exclude(pk__in=approvable.values("document")))
    ):
        yield Task(Kind.ASSIGN, document.pk, document, explain(document))


def _oldest(most: int | None, rows: QuerySet[Row]) -> Iterable[Row]:
    return rows.order_by("pk")[:most]
