from datetime import datetime
from typing import TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.api.base import ActionEndpoint, Endpoint, Input
from annotator.api.layers import VersionRequest
from annotator.api.pagination import ShortPagination
from annotator.api.reviews import DecisionRequest, NoteRequest
from annotator.curation import disputes, fixes
from annotator.curation.access import dispute_for, disputes_for, review_for, with_discussion
from annotator.curation.casebook import cases
from annotator.curation.models import Comment, Dispute


class DisputeRequest(VersionRequest):
    mention = serializers.CharField()
    note = serializers.CharField()
    hard = serializers.BooleanField(default=False)


class VoteRequest(DecisionRequest):
    agrees = serializers.BooleanField()


class CasebookQuery(Input):
    q = serializers.CharField(default="", allow_blank=True)


class CommentData(TypedDict):
    action: Comment.Action
    note: str
    created_by: str
    created_at: datetime


class DisputeData(TypedDict):
    id: int
    review: int
    mention: str
    before: str
    words: str
    after: str
    submitted_as: str
    proposal: str
    version: int
    state: Dispute.State
    hard: bool
    votes: dict[str, bool | None]
    comments: list[CommentData]


def _comment(comment: Comment) -> CommentData:
    return CommentData(
        action=Comment.Action(comment.action),
        note=comment.note,
        created_by=comment.user.username,
        created_at=comment.created_at,
    )


def _dispute(dispute: Dispute) -> DisputeData:
    return DisputeData(
        id=dispute.pk,
        review=dispute.review_id,
        mention=dispute.mention,
        before=dispute.before,
        words=dispute.words,
        after=dispute.after,
        submitted_as=str(dispute.submitted_as or ""),
        proposal=str(dispute.description),
        version=dispute.version,
        state=Dispute.State(dispute.state),
        hard=dispute.hard,
        votes={vote.user.username: vote.agrees for vote in dispute.votes.all()},
        comments=list(map(_comment, dispute.comments.all())),
    )


class Disputes(Endpoint):
    @extend_schema(responses=list[DisputeData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists a review's disputes. Until it is approved, only its reviewer sees them."""
        found = disputes_for(self.user).filter(review=review_for(self.user, pk))
        return self.page(with_discussion(found), _dispute)

    @extend_schema(request=DisputeRequest, responses={201: DisputeData})
    def post(self, request: Request, pk: int) -> Response:
        """Dispute a mention. Its fix is whatever the review's layer changes about it."""
        review = review_for(self.user, pk)
        dispute = fixes.raise_dispute(review=review, user=self.user, **self.body)
        return Response(_dispute(dispute), status=201)


class OneDispute(Endpoint):
    @extend_schema(responses=DisputeData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a dispute with its discussion. Actions on it send back its `version`."""
        return Response(_dispute(dispute_for(self.user, pk)))


class Casebook(Endpoint):
    pagination_class = ShortPagination

    @extend_schema(parameters=[CasebookQuery], responses=list[DisputeData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists settled disputes that someone wrote about, with every word of `q` in them."""
        found = cases(self.user, project_for(self.user, pk), self.query["q"])
        return self.page(with_discussion(found), _dispute)


class DisputeAction(ActionEndpoint):
    prefix = "disputes"

    @extend_schema(responses=DisputeData)
    def post(self, request: Request, pk: int) -> Response:
        dispute = dispute_for(self.user, pk)
        self.service(dispute=dispute, user=self.user, **self.body)
        return Response(_dispute(dispute))


_action = DisputeAction.route

routes = [
    path("projects/<int:pk>/casebook/", Casebook.as_view()),
    path("reviews/<int:pk>/disputes/", Disputes.as_view()),
    path("disputes/<int:pk>/", OneDispute.as_view()),
    _action("comment", disputes.comment, NoteRequest, "Add to the discussion."),
    _action("accept", disputes.accept, DecisionRequest, "As the author, accept the fix."),
    _action("withdraw", disputes.withdraw, DecisionRequest, "As the reviewer, take the fix back."),
    _action("put-to-team", disputes.put_to_team, DecisionRequest, "Make it a hard case."),
    _action("vote", disputes.vote, VoteRequest, "Agree or disagree in a hard case."),
]
