from typing import Any, TypedDict

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Project
from annotator.api.base import Input
from annotator.api.runs import RunState, run_state
from annotator.api.training import ForManagers
from annotator.corpus.models import Document
from annotator.suggestions import consent, readings
from annotator.suggestions.models import ReadingRun
from coref.errors import InputError


class LanguageModelSwitch(Input):
    on = serializers.BooleanField()
    address = serializers.CharField(
        default="", allow_blank=True, help_text="To turn it on: the address that a GET gives."
    )


class ReadingRequest(Input):
    document = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    scope = serializers.ChoiceField(
        readings.Scope.values,
        required=False,
        help_text="In place of a document: all that have no gold, or the gold that is compared.",
    )


class LanguageModelState(TypedDict):
    """`address` and `model` are null on a server that has no language model."""

    address: str | None
    model: str | None
    on: bool


class EstimateState(TypedDict):
    documents: int
    tokens: int


class ReadingState(RunState):
    """`tokens` are as the endpoint counts them. `dropped` parts of answers did not fit a text."""

    documents: int
    documents_read: int
    tokens: int
    dropped: int


def _state(project: Project) -> LanguageModelState:
    endpoint = consent.configured()
    return LanguageModelState(
        address=endpoint.address if endpoint else None,
        model=endpoint.model if endpoint else None,
        on=bool(consent.endpoint_for(project)),
    )


def _reading(run: ReadingRun) -> ReadingState:
    return {
        **run_state(run),
        "documents": len(run.revisions),
        "documents_read": run.documents_read,
        "tokens": run.tokens,
        "dropped": run.dropped,
    }


def _chosen(project: Project, asked: dict[str, Any]) -> Document | str:
    if len(asked) != 1:
        raise InputError(_("Give either a document or a scope."))
    if "scope" in asked:
        return str(asked["scope"])
    if document := project.documents.filter(pk=asked["document"]).first():
        return document
    raise InputError(_("This project has no document %(id)d.") % {"id": asked["document"]})


class LanguageModel(ForManagers):
    @extend_schema(responses=LanguageModelState)
    def get(self, request: Request, pk: int) -> Response:
        """Says where the project's texts would go, and whether they may."""
        return Response(_state(self.project(pk)))

    @extend_schema(request=LanguageModelSwitch, responses=LanguageModelState)
    def put(self, request: Request, pk: int) -> Response:
        """Turns the language model on or off for the project. This sends nothing to it."""
        project = self.project(pk)
        if self.body["on"]:
            consent.turn_on(project=project, user=self.user, address=self.body["address"])
        else:
            consent.turn_off(project=project, user=self.user)
        return Response(_state(project))


class Estimate(ForManagers):
    @extend_schema(parameters=[ReadingRequest], responses=EstimateState)
    def get(self, request: Request, pk: int) -> Response:
        """Says how many documents are still to be read, and about how many tokens that takes."""
        project = self.project(pk)
        chosen = _chosen(project, self.query)
        return Response(readings.estimate(project=project, user=self.user, chosen=chosen)._asdict())


class Readings(ForManagers):
    @extend_schema(responses=list[ReadingState])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the language model's runs, the latest first."""
        runs = ReadingRun.objects.filter(project=self.project(pk))
        return self.page(runs.order_by("-pk"), _reading)

    @extend_schema(request=ReadingRequest, responses={201: ReadingState})
    def post(self, request: Request, pk: int) -> Response:
        """Queues the sending of texts to the language model. What it has answered is not sent."""
        project = self.project(pk)
        chosen = _chosen(project, self.body)
        run = readings.request_reading(project=project, user=self.user, chosen=chosen)
        return Response(_reading(run), status=201)


routes = [
    path("projects/<int:pk>/language-model/", LanguageModel.as_view()),
    path("projects/<int:pk>/language-model/estimate/", Estimate.as_view()),
    path("projects/<int:pk>/language-model/runs/", Readings.as_view()),
]
