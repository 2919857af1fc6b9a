"""Finds the unfinished documents that wait for a manager, because nobody else can act on them."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotator.accounts.models import Membership, Role
from annotator.corpus.models import Document
from annotator.curation import gold
from annotator.curation.models import Adjudication, Gold, Review
from annotator.layers.models import Assignment, Layer, Round, Verifier

_CHECKING = (Role.REVIEWER, Role.MANAGER)


def unattended(documents: QuerySet[Document]) -> QuerySet[Document]:
    """Gives them with what `explain` reads."""
    here = {"document": OuterRef("pk")}
    layers = Layer.objects.filter(**here)
    own = Layer.objects.filter(
        document=OuterRef("document"), owner=OuterRef("user"), kind=Layer.Kind.PERSONAL
    )
    discussed = Review.objects.filter(
        is_member("reviewer", "layer__document"),
        layer__document=OuterRef("pk"),
        state=Review.State.PROPOSED,
    )
    adjudicated = Adjudication.objects.filter(
        is_member("started_by", role__in=_CHECKING), state=Adjudication.State.OPEN, **here
    )
    being_edited = layers.filter(
        Q(is_member("owner", role__in=_CHECKING))
        | Q(is_member("owner"), ~Q(kind=Layer.Kind.ADJUDICATED)),
        state=Layer.State.OPEN,
    )
    asked = Verifier.objects.filter(is_member("user"), document=OuterRef("document"))
    reviewers = Membership.objects.filter(
        project=OuterRef("document__project"), role__in=_CHECKING, user__is_active=True
    )
    verifiable = gold.waiting_layers().filter(
        Exists(asked.exclude(user=OuterRef("owner")))
        | Exists(reviewers.exclude(user=OuterRef("owner"))),
        **here,
    )
    return documents.annotate(
        in_round=Exists(Round.objects.filter(ended_at=None, **here)),
        has_submission=Exists(layers.filter(state=Layer.State.SUBMITTED)),
        in_review=Exists(layers.filter(state=Layer.State.IN_REVIEW)),
        has_layer=Exists(layers),
    ).filter(
        ~Exists(Gold.objects.filter(current=True, **here)),
        ~Exists(being_edited),
        ~Exists(Assignment.objects.filter(is_member("user"), ~Exists(own), **here)),
        ~Exists(discussed),
        ~Exists(adjudicated),
        Q(in_round=True) | ~Exists(verifiable),
    )


def explain(document: Document) -> str:
    """Says what a manager has to do with one of the `unattended`."""
    state = vars(document)
    if state["in_review"]:
        return _("Someone who was checking it has left. Hand on their work, or end it.")
    if state["has_submission"] and state["in_round"]:
        return _("Assign it to another annotator, or end its blind round.")
    if state["has_submission"]:
        return _("Ask someone to verify it.")
    if state["has_layer"]:
        return _("Nobody is working on it any more. Give it to someone.")
    return _("Nobody has it yet. Assign it, or tag it yourself.")


def is_member(person: str, document: str = "document", **conditions: object) -> Exists:
    """Matches rows whose `person` is an active member of the project of their `document`."""
    return Exists(
        Membership.objects.filter(
            project=OuterRef(f"{document}__project"),
            user=OuterRef(person),
            user__is_active=True,
            **conditions,
        )
    )
