from datetime import datetime
from typing import Any, TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ActionEndpoint, Endpoint, Input
from annotator.api.layers import VersionRequest
from annotator.api.reviews import FixData, changes_data
from annotator.corpus.access import document_for
from annotator.curation import adjudications, gold
from annotator.curation.access import adjudication_for, adjudications_for
from annotator.curation.models import Adjudication
from coref.adjudication import Question


class QuestionRequest(Input):
    question = serializers.CharField()


class AnswerRequest(QuestionRequest):
    option = serializers.CharField()


class AnnotatorRequest(Input):
    annotator = serializers.CharField()


class FinishRequest(Input):
    edit = serializers.BooleanField(default=False)


class OptionData(TypedDict):
    key: str
    label: str
    by: list[str]
    places: list[list[list[int]]]


class QuestionData(TypedDict):
    key: str
    topic: str
    prompt: str
    places: list[list[list[int]]]
    options: list[OptionData]


class AnsweredData(QuestionData):
    option: str
    created_by: str
    created_at: datetime


class AdjudicationSummary(TypedDict):
    id: int
    document: int
    state: Adjudication.State
    layer: int | None


class AdjudicationData(AdjudicationSummary):
    annotators: list[str]
    revision: int
    open: list[QuestionData]
    later: int
    answered: list[AnsweredData]
    differences: list[FixData]


def _summary(adjudication: Adjudication) -> AdjudicationSummary:
    return AdjudicationSummary(
        id=adjudication.pk,
        document=adjudication.document_id,
        state=Adjudication.State(adjudication.state),
        layer=adjudication.layer_id,
    )


def _in_full(adjudication: Adjudication) -> dict[str, Any]:
    standing = adjudications.standing(adjudication)
    names = [user.username for user in standing.annotators]

    differences = []
    if adjudication.layer and adjudication.state == Adjudication.State.EDITING:
        differences = gold.differences(gold.earlier(adjudication.document), adjudication.layer)

    def shown(question: Question) -> dict[str, Any]:
        options = [vars(one) | {"by": [names[who] for who in one.by]} for one in question.options]
        return vars(question) | {"options": options}

    return {
        **_summary(adjudication),
        "annotators": names,
        "revision": standing.revision.pk,
        "open": list(map(shown, standing.outcome.open)),
        "later": standing.outcome.later,
        "differences": changes_data(differences, standing.revision.content),
        "answered": [
            shown(question)
            | {"option": option.key, "created_by": by.user.username, "created_at": by.created_at}
            for question, option in standing.outcome.answered
            for by in [standing.decisions[question.key]]
        ],
    }


class Adjudications(Endpoint):
    @extend_schema(responses=list[AdjudicationSummary])
    def get(self, request: Request, pk: int) -> Response:
        """Lists a document's adjudications, past and present."""
        document = document_for(self.user, pk)
        return self.page(adjudications_for(self.user).filter(document=document), _summary)

    @extend_schema(responses={201: AdjudicationData})
    def post(self, request: Request, pk: int) -> Response:
        """Start adjudicating the submitted layers."""
        started = adjudications.start(document=document_for(self.user, pk), user=self.user)
        return Response(_in_full(started), status=201)


class OneAdjudication(Endpoint):
    @extend_schema(responses=AdjudicationData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns the open questions and the answers so far.

        About `later` more wait on the open ones.
        """
        return Response(_in_full(adjudication_for(self.user, pk)))


class AdjudicationAction(ActionEndpoint):
    prefix = "adjudications"

    @extend_schema(responses=AdjudicationData)
    def post(self, request: Request, pk: int) -> Response:
        adjudication = adjudication_for(self.user, pk)
        self.service(adjudication=adjudication, user=self.user, **self.body)
        return Response(_in_full(adjudication))


_action = AdjudicationAction.route

routes = [
    path("documents/<int:pk>/adjudications/", Adjudications.as_view()),
    path("adjudications/<int:pk>/", OneAdjudication.as_view()),
    _action("answer", adjudications.answer, AnswerRequest, "Answer an open question."),
    _action(
        "side-with",
        adjudications.side_with,
        AnnotatorRequest,
        "Answer what is open as one person did.",
    ),
    _action("undo", adjudications.undo, QuestionRequest, "Take an answer back."),
    _action(
        "finish", adjudications.finish, FinishRequest, "Make the result gold, or a layer to edit."
    ),
    _action("approve", adjudications.approve, VersionRequest, "Make the edited result gold."),
    _action("abandon", adjudications.abandon, None, "Give the adjudication up."),
]
