from datetime import datetime
from typing import Any, NotRequired, TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import User
from annotator.api.base import ActionEndpoint, Endpoint, Input
from annotator.api.layers import VersionRequest
from annotator.curation import disputes, reviews
from annotator.curation.access import may_see_content, review_for, reviews_for
from annotator.curation.checklists import checklist
from annotator.curation.gold import differences
from annotator.curation.models import Review, Step
from annotator.layers.access import layer_for
from coref.editing.fixes import Change, ChangeKind
from coref.text import wording


class NoteRequest(Input):
    note = serializers.CharField(default="", allow_blank=True)


class DecisionRequest(VersionRequest, NoteRequest):
    pass


class MentionsRequest(VersionRequest):
    mentions = serializers.ListField(child=serializers.CharField())


class VerdictsRequest(MentionsRequest):
    confirmed = serializers.BooleanField(default=True)


class ReviewSummary(TypedDict):
    id: int
    document: int
    submitted_layer: int
    layer: int
    author: str
    reviewer: str
    state: Review.State


class StepData(TypedDict):
    action: Step.Action
    note: str
    created_by: str
    created_at: datetime


class VerdictData(TypedDict):
    mention: str
    earlier_review: int | None
    created_at: datetime


class FixData(TypedDict):
    mention: str
    spans: list[tuple[int, int]]
    words: str
    change: ChangeKind
    description: str


class MissingData(TypedDict):
    mention: str
    spans: list[tuple[int, int]]
    words: str
    in_gold: bool


class ReviewData(ReviewSummary):
    steps: list[StepData]
    version: NotRequired[int]
    confirmed: NotRequired[list[VerdictData]]
    corrections: NotRequired[list[FixData]]
    unchecked: NotRequired[list[str]]
    missing: NotRequired[list[MissingData]]
    differences: NotRequired[list[FixData]]


def changes_data(changes: list[Change], content: str) -> list[FixData]:
    return [
        FixData(
            mention=one.mention.id,
            spans=list(one.mention.spans),
            words=wording(content, one.mention.spans),
            change=one.kind,
            description=str(one.description),
        )
        for one in changes
    ]


def _summary(review: Review) -> dict[str, Any]:
    return {
        "id": review.pk,
        "document": review.layer.document_id,
        "submitted_layer": review.snapshot.layer_id,
        "layer": review.layer_id,
        "author": review.author.username,
        "reviewer": review.reviewer.username,
        "state": review.state,
    }


def _in_full(review: Review, user: User) -> dict[str, Any]:
    steps = [
        {
            "action": step.action,
            "note": step.note,
            "created_by": step.user.username,
            "created_at": step.created_at,
        }
        for step in review.steps.select_related("user")
    ]
    shown = _summary(review) | {"steps": steps}
    if not may_see_content(user, review):
        return shown
    progress = checklist(review)
    return shown | {
        "version": review.layer.version,
        "confirmed": [
            VerdictData(
                mention=key, earlier_review=verdict.earlier_id, created_at=verdict.created_at
            )
            for key, verdict in progress.confirmed.items()
        ],
        "corrections": changes_data(progress.changes, progress.content),
        "unchecked": progress.waiting,
        "missing": [
            MissingData(
                mention=one.mention.id,
                spans=list(one.mention.spans),
                words=wording(progress.content, one.mention.spans),
                in_gold=one.in_gold,
            )
            for one in progress.missing
        ],
        "differences": changes_data(
            differences(review.earlier_gold, review.layer), progress.content
        ),
    }


class Reviews(Endpoint):
    @extend_schema(responses=list[ReviewSummary])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the reviews of a layer."""
        layer = layer_for(self.user, pk)
        found = reviews_for(self.user).filter(snapshot__layer=layer)
        return self.page(found.select_related("snapshot").defer("snapshot__data"), _summary)

    @extend_schema(responses={201: ReviewData})
    def post(self, request: Request, pk: int) -> Response:
        """Start verifying a submitted layer. Corrections are operations on the new `layer`."""
        review = reviews.start_review(layer=layer_for(self.user, pk), user=self.user)
        return Response(_in_full(review, self.user), status=201)


class OneReview(Endpoint):
    @extend_schema(responses=ReviewData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a review.

        While it is open, its verdicts are only for its reviewer and managers.
        """
        return Response(_in_full(review_for(self.user, pk), self.user))


class ReviewAction(ActionEndpoint):
    prefix = "reviews"

    @extend_schema(responses=ReviewData)
    def post(self, request: Request, pk: int) -> Response:
        review = review_for(self.user, pk)
        self.service(review=review, user=self.user, **self.body)
        return Response(_in_full(review, self.user))


_action = ReviewAction.route

routes = [
    path("layers/<int:pk>/reviews/", Reviews.as_view()),
    path("reviews/<int:pk>/", OneReview.as_view()),
    _action(
        "verdicts", reviews.set_verdicts, VerdictsRequest, "Confirm mentions, or take that back."
    ),
    _action("put-back", reviews.put_back, MentionsRequest, "Tag missing mentions again."),
    _action("approve", reviews.approve, DecisionRequest, "Finish checking, and send the disputes."),
    _action("resume", reviews.resume, None, "Go back to correcting."),
    _action(
        "accept",
        disputes.accept_all,
        VersionRequest,
        "As the author, accept all but the hard cases.",
    ),
    _action(
        "return", reviews.return_to_author, DecisionRequest, "Give the layer back to its author."
    ),
    _action("take-corrections", reviews.take_fixes, None, "Copy them to one's layer."),
    _action("abandon", reviews.abandon, None, "End the review without a result."),
]
