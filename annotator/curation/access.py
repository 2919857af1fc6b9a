"""Decides who may see reviews, disputes, adjudications and gold. All show other people's work."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotator.accounts.models import User
from annotator.curation import gold
from annotator.curation.models import Adjudication, Dispute, Gold, Reopening, Review, Vote
from annotator.errors import ConflictError
from annotator.layers.access import blind_to, is_blind, layers_for, yet_to_submit
from annotator.layers.models import Layer


def reviews_for(user: User) -> QuerySet[Review]:
    """Returns the reviews whose existence the user may know of.

    Their content is for `may_see_content`.
    """
    asked = Vote.objects.filter(dispute__review=OuterRef("pk"), user=user)
    reviews = Review.objects.filter(
        _sees_review(user) | Q(Exists(asked), ~yet_to_submit(user, "layer__document")),
        layer__document__project__memberships__user=user,
    )
    return reviews.select_related("author", "reviewer", "layer__document__project")


def _sees_review(user: User, review: str = "") -> Q:
    party = Q((f"{review}author", user)) | Q((f"{review}reviewer", user))
    return party | ~blind_to(user, f"{review}layer__document")


def review_for(user: User, pk: int) -> Review:
    return get_object_or_404(reviews_for(user), pk=pk)


def may_see_content(user: User, review: Review) -> bool:
    finished_for_party = review.state != Review.State.OPEN and user in (
        review.author,
        review.reviewer,
    )
    return finished_for_party or layers_for(user).filter(pk=review.layer_id).exists()


def disputes_for(user: User) -> QuerySet[Dispute]:
    sent = ~Q(state=Dispute.State.DRAFT) | Q(review__reviewer=user)
    asked = Exists(Vote.objects.filter(dispute=OuterRef("pk"), user=user))
    disputes = Dispute.objects.filter(
        sent, _sees_review(user, "review__") | asked, review__in=reviews_for(user)
    )
    related = ("review__author", "review__reviewer", "review__layer__document__project")
    return disputes.select_related(*related)


def with_discussion(disputes: QuerySet[Dispute]) -> QuerySet[Dispute]:
    return disputes.prefetch_related("comments__user", "votes__user")


def dispute_for(user: User, pk: int) -> Dispute:
    return get_object_or_404(disputes_for(user), pk=pk)


def adjudications_for(user: User) -> QuerySet[Adjudication]:
    own = Adjudication.objects.filter(document__project__memberships__user=user)
    return own.filter(~blind_to(user)).select_related("document__project", "started_by")


def adjudication_for(user: User, pk: int) -> Adjudication:
    return get_object_or_404(adjudications_for(user), pk=pk)


def gold_for(user: User) -> QuerySet[Gold]:
    """Returns the current gold of the user's projects, except where they are blind."""
    own = Gold.objects.filter(current=True, document__project__memberships__user=user)
    return own.filter(~blind_to(user))


def replaced_gold_for(user: User, layer: Layer) -> Gold | None:
    """Gives the gold that the layer would replace, unless it is hidden from the user."""
    document = layer.document
    if is_blind(user, document) and not layer.reopenings.filter(layer__owner=user).exists():
        raise ConflictError(_("Submit your own layer of this document first."))
    return gold.earlier(document)


def reopenings_for(user: User) -> QuerySet[Reopening]:
    """Gives those under way. A reason may speak of the gold, so it is as hidden as that."""
    return Reopening.objects.filter(
        Q(layer__owner=user) | ~blind_to(user, "gold__document"),
        gold__document__project__memberships__user=user,
        state=Reopening.State.OPEN,
    )
