from datetime import datetime
from typing import TypedDict

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.api.actions import Actions
from annotator.api.base import Endpoint, Input
from annotator.api.layers import Seen
from annotator.api.reviews import Noted, Outcome
from annotator.api.schema import described
from annotator.curation import disputes, fixes
from annotator.curation.access import dispute_for, disputes_for, review_for, with_discussion
from annotator.curation.casebook import cases
from annotator.curation.models import Comment, Dispute


class NewDispute(Seen):
    mention = serializers.CharField()
    note = serializers.CharField()
    hard = serializers.BooleanField(default=False)


class Vote(Outcome):
    agrees = serializers.BooleanField()


class CaseSearch(Input):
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
    @described(lists=DisputeData)
    def get(self, request: Request, pk: int) -> Response:
        """A review's disputes. Until it is approved, only its reviewer sees them."""
        found = disputes_for(self.user).filter(review=review_for(self.user, pk))
        return self.page(with_discussion(found), _dispute)

    @described(body=NewDispute, gives=DisputeData, status=201)
    def post(self, request: Request, pk: int) -> Response:
        """Dispute a mention. Its fix is whatever the review's layer changes about it."""
        review = review_for(self.user, pk)
        dispute = fixes.raise_dispute(review=review, user=self.user, **self.given(NewDispute))
        return Response(_dispute(dispute), status=201)


class OneDispute(Endpoint):
    @described(gives=DisputeData)
    def get(self, request: Request, pk: int) -> Response:
        """A dispute with its discussion. Actions on it send back its `version`."""
        return Response(_dispute(dispute_for(self.user, pk)))


class Casebook(Endpoint):
    @described(query=CaseSearch, lists=DisputeData)
    def get(self, request: Request, pk: int) -> Response:
        """Settled disputes that someone wrote about, with every word of `q` in them."""
        found = cases(self.user, project_for(self.user, pk), self.asked(CaseSearch)["q"])
        return self.short_page(with_discussion(found), lambda chosen: map(_dispute, chosen))


_on = Actions("dispute", dispute_for, lambda one, _: _dispute(one), DisputeData)

routes = [
    path("projects/<int:pk>/casebook/", Casebook.as_view()),
    path("reviews/<int:pk>/disputes/", Disputes.as_view()),
    path("disputes/<int:pk>/", OneDispute.as_view()),
    _on.route("comment", disputes.comment, Noted, "Add to the discussion."),
    _on.route("accept", disputes.accept, Outcome, "As the author, accept the fix."),
    _on.route("withdraw", disputes.withdraw, Outcome, "As the reviewer, take the fix back."),
    _on.route("put-to-team", disputes.put_to_team, Outcome, "Make it a hard case."),
    _on.route("vote", disputes.vote, Vote, "Agree or disagree in a hard case."),
]
