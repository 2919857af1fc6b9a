"""Lists what waits for one person in a project, so that it can be handed on when they go."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy

from annotator.accounts.access import active_members
from annotator.accounts.models import Project, User
from annotator.corpus.models import Document
from annotator.curation.models import Adjudication, Dispute, Gold, Reopening, Review, Vote
from annotator.curation.unattended import unattended
from annotator.layers.models import Assignment, Layer, Verifier
from annotator.layers.takeovers import takeovers

_UNDER_WAY = (Review.State.OPEN, Review.State.PROPOSED)


class WorkKind(TextChoices):
    """Each comment says what the `row` of such work is."""

    ASSIGNMENT = "assignment", gettext_lazy("Assigned, and not begun")  # an assignment
    LAYER = "layer", gettext_lazy("Being tagged")  # a layer
    REOPENING = "reopening", gettext_lazy("Reopened gold")  # a reopening
    ADJUDICATION = "adjudication", gettext_lazy("Being adjudicated")  # an adjudication
    REVIEW = "review", gettext_lazy("Being verified")  # a review
    VERIFIER = "verifier", gettext_lazy("Asked to verify")  # a verifier
    DISPUTE = "dispute", gettext_lazy("Fixes to answer")  # a review
    VOTE = "vote", gettext_lazy("Asked about a hard case")  # a review


@dataclass(frozen=True)
class Work:
    kind: WorkKind
    document: Document
    row: Any


def open_work(project: Project, person: User, document: Document | None = None) -> list[Work]:
    """Lists the person's work on unfinished documents, or on one, in the order of `WorkKind`.

    For someone who has gone, that is only what nobody else has taken up.
    """
    present = active_members(project).filter(pk=person.pk).exists()
    return _open_work(person, _unfinished(project.documents.all(), document), present)


def open_work_counts(person: User) -> Counter[int]:
    """Counts the person's open work, by the id of each of their projects."""
    documents = Document.objects.filter(project__in=person.memberships.values("project"))
    found = _open_work(person, _unfinished(documents, None), person.is_active)
    return Counter(work.document.project_id for work in found)


def _open_work(person: User, documents: QuerySet[Document], present: bool) -> list[Work]:
    here = {"document__in": documents}
    own = person.layers.filter(document=OuterRef("document"), kind=Layer.Kind.PERSONAL)
    reopenings = Reopening.objects.filter(state=Reopening.State.OPEN, gold__document__in=documents)
    opened = person.layers.filter(state=Layer.State.OPEN, **here)
    layers = opened.filter(kind__in=(Layer.Kind.PERSONAL, Layer.Kind.IMPORTED))
    layers = layers.exclude(pk__in=reopenings.values("layer"))
    adjudications = Adjudication.objects.filter(
        Q(state=Adjudication.State.OPEN, started_by=person)
        | Q(state=Adjudication.State.EDITING, layer__owner=person),
        ~Exists(reopenings.filter(layer=OuterRef("layer"))),
        **here,
    )
    reviews = Review.objects.filter(state__in=_UNDER_WAY, layer__document__in=documents)
    checking = reviews.filter(reviewer=person)
    asked = Verifier.objects.filter(user=person, **here)
    disputes = Dispute.objects.filter(review=OuterRef("pk"), state=Dispute.State.OPEN)
    votes = Vote.objects.filter(user=person, dispute=OuterRef("pk")).exclude(agrees=True)
    if not present:
        layers, reviews = _not_taken_up(layers, documents), reviews.none()
    found: dict[WorkKind, QuerySet[Any]] = {
        WorkKind.ASSIGNMENT: person.assignments.filter(~Exists(own), **here),
        WorkKind.LAYER: layers,
        WorkKind.REOPENING: reopenings.filter(layer__in=opened),
        WorkKind.ADJUDICATION: adjudications,
        WorkKind.REVIEW: checking,
        WorkKind.VERIFIER: asked.exclude(document__in=checking.values("layer__document")),
        WorkKind.DISPUTE: reviews.filter(Exists(disputes.filter(hard=False)), author=person),
        WorkKind.VOTE: reviews.filter(Exists(disputes.filter(Exists(votes)))),
    }
    return [one for kind, rows in found.items() for one in _as_work(kind, rows)]


def left_behind(project: Project, document: Document | None = None) -> dict[User, list[Work]]:
    """Gives the open work of those who have left or are deactivated."""
    here = {"document__in": _unfinished(project.documents.all(), document)}
    adjudications = Adjudication.objects.filter(state=Adjudication.State.OPEN, **here)
    layers = Layer.objects.filter(state=Layer.State.OPEN, **here)
    reviews = Review.objects.filter(state__in=_UNDER_WAY, layer__document__in=here["document__in"])
    gone = User.objects.exclude(pk__in=active_members(project)).filter(
        Q(pk__in=layers.values("owner"))
        | Q(pk__in=adjudications.values("started_by"))
        | Q(pk__in=reviews.values("reviewer"))
        | Q(pk__in=Assignment.objects.filter(**here).values("user"))
        | Q(pk__in=Verifier.objects.filter(**here).values("user"))
    )
    people = gone.order_by("username")
    return {person: work for person in people if (work := open_work(project, person, document))}


def _unfinished(documents: QuerySet[Document], only: Document | None) -> QuerySet[Document]:
    has_gold = Exists(Gold.objects.filter(current=True, document=OuterRef("pk")))
    documents = documents.filter(~has_gold, archived=False)
    return documents.filter(pk=only.pk) if only else documents


def _not_taken_up(layers: QuerySet[Layer], documents: QuerySet[Document]) -> QuerySet[Layer]:
    copied = takeovers().filter(layer__document=OuterRef("document"), author=OuterRef("owner"))
    wanting = Q(in_round=True) | Q(has_submission=False, in_review=False)
    waiting = unattended(documents.filter(pk__in=layers.values("document"))).filter(wanting)
    return layers.filter(~Exists(copied), document__in=waiting.values("pk"))


def _as_work(kind: WorkKind, rows: QuerySet[Any]) -> list[Work]:
    if rows.model in (Review, Reopening):
        in_layers = rows.select_related("layer__document__project")
        return [Work(kind, row.layer.document, row) for row in in_layers]
    return [Work(kind, row.document, row) for row in rows.select_related("document__project")]
