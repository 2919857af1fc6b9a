from datetime import datetime
from typing import TypedDict

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import Endpoint, Input
from annotator.api.layers import VersionRequest
from annotator.api.reviews import FixData, NoteRequest, changes_data
from annotator.corpus.access import document_for
from annotator.curation import approval, reopenings
from annotator.curation.access import gold_for, reopenings_for, replaced_gold_for
from annotator.curation.gold import differences
from annotator.curation.models import Gold, Reopening
from annotator.layers import selectors
from annotator.layers.access import layer_for


class GoldData(TypedDict):
    layer: int
    method: Gold.Method
    annotators: list[str]
    review: int | None
    adjudication: int | None
    created_by: str
    created_at: datetime
    revision: int
    corrected_at: datetime | None
    held: bool


class PersonRequest(Input):
    username = serializers.CharField()


class ReopeningRequest(NoteRequest):
    username = serializers.CharField(default="", help_text="By default, whoever made the gold.")


class ReopeningData(TypedDict):
    layer: int
    username: str
    note: str
    created_by: str
    created_at: datetime


def _gold(gold: Gold) -> GoldData:
    return GoldData(
        layer=gold.snapshot.layer_id,
        method=Gold.Method(gold.method),
        annotators=sorted(user.username for user in gold.annotators.all()),
        review=gold.review_id,
        adjudication=gold.adjudication_id,
        created_by=gold.approved_by.username,
        created_at=gold.created_at,
        revision=gold.snapshot.revision_id,
        corrected_at=gold.snapshot.created_at if gold.corrected_from_id else None,
        held=gold.snapshot.layer.stranded.filter(cleared=False).exists(),
    )


def _reopening(reopening: Reopening) -> ReopeningData:
    return ReopeningData(
        layer=reopening.layer_id,
        username=reopening.layer.owner.username,
        note=reopening.reason,
        created_by=reopening.created_by.username,
        created_at=reopening.created_at,
    )


class OneGold(Endpoint):
    @extend_schema(responses=GoldData)
    def get(self, request: Request, pk: int) -> Response:
        """Says which layer is the document's gold, and how it came to be. 404 if none is."""
        return Response(_gold(get_object_or_404(gold_for(self.user), document=pk)))


class Reopen(Endpoint):
    @extend_schema(request=ReopeningRequest)
    def post(self, request: Request, pk: int) -> Response:
        """Give someone a layer that holds the gold, to change. They see `note` as the reason."""
        document = document_for(self.user, pk)
        reopenings.reopen(document=document, user=self.user, **self.body)
        return Response(status=204)


class OneReopening(Endpoint):
    @extend_schema(responses=ReopeningData)
    def get(self, request: Request, pk: int) -> Response:
        """Says who has the reopened gold, in which layer, and why. 404 if it is not reopened."""
        return Response(_reopening(get_object_or_404(reopenings_for(self.user), gold__document=pk)))

    @extend_schema(request=PersonRequest, responses=ReopeningData)
    def patch(self, request: Request, pk: int) -> Response:
        """Give it, with the changes so far, to someone else."""
        document = document_for(self.user, pk)
        given = reopenings.hand_over(document=document, user=self.user, **self.body)
        return Response(_reopening(given))

    def delete(self, request: Request, pk: int) -> Response:
        """Cancel it, so that the earlier gold is current again."""
        reopenings.cancel(document=document_for(self.user, pk), user=self.user)
        return Response(status=204)


class Differences(Endpoint):
    @extend_schema(responses=list[FixData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists what a layer would change in the gold that was reopened."""
        layer = layer_for(self.user, pk)
        found = differences(replaced_gold_for(self.user, layer), layer)
        return self.page(changes_data(found, selectors.context(layer).content), dict)


class Approve(Endpoint):
    @extend_schema(request=VersionRequest, responses={201: GoldData})
    def post(self, request: Request, pk: int) -> Response:
        """As a manager, make one's own submitted layer gold without a verifier.

        It must be imported, or reopened gold that was never verified, or in a one-person project.
        """
        layer = layer_for(self.user, pk)
        made = approval.approve(layer=layer, user=self.user, **self.body)
        return Response(_gold(made), status=201)


routes = [
    path("documents/<int:pk>/gold/", OneGold.as_view()),
    path("documents/<int:pk>/reopen/", Reopen.as_view()),
    path("documents/<int:pk>/reopening/", OneReopening.as_view()),
    path("layers/<int:pk>/differences/", Differences.as_view()),
    path("layers/<int:pk>/approve/", Approve.as_view()),
]
