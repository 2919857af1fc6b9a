from collections import defaultdict
from datetime import datetime
from typing import Any, TypedDict

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for, require_manager
from annotator.accounts.models import Project
from annotator.api.base import Endpoint, Input
from annotator.api.pagination import ShortPagination
from annotator.api.runs import RunState, run_state
from annotator.downloads import send_model
from annotator.suggestions import adoption, comparison
from annotator.suggestions.models import ComparisonRun, TrainedModel, TrainingRun
from annotator.suggestions.training import request_training


class TrainingRequest(Input):
    encoder = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=300,
        help_text="A name on the Hugging Face Hub or, from an administrator, a folder.",
    )


class Scores(TypedDict):
    mentions: float
    links: float
    bart: float | None
    end_to_end: float


class ModelState(TypedDict):
    id: int
    number: int
    encoder: str
    in_use: bool
    documents: list[int]
    scores: Scores
    rival: int | None
    rival_scores: Scores
    rival_rescored: bool
    shipped_scores: Scores | None
    created_by: str
    created_at: datetime
    adopted_at: datetime | None


def _models(project: Project, models: list[TrainedModel]) -> list[ModelState]:
    in_use, learnt = adoption.adopted(project).first(), defaultdict(list)
    rows = TrainedModel.objects.filter(pk__in=[m.pk for m in models], documents__isnull=False)
    for model, document in rows.values_list("pk", "documents").order_by("documents"):
        learnt[model].append(document)
    return [_model(model, in_use, learnt[model.pk]) for model in models]


def _model(model: TrainedModel, in_use: TrainedModel | None, documents: list[int]) -> ModelState:
    return ModelState(
        id=model.pk,
        number=model.number,
        encoder=model.encoder,
        in_use=model == in_use,
        documents=documents,
        scores=model.scores,
        rival=model.rival_id,
        rival_scores=model.rival_scores,
        rival_rescored=model.rival_rescored,
        shipped_scores=model.shipped_scores,
        created_by=model.created_by.username,
        created_at=model.created_at,
        adopted_at=model.adopted_at,
    )


def _answer(model: TrainedModel) -> Response:
    return Response(_models(model.project, [model])[0])


class ForManagers(Endpoint):
    def project(self, pk: int) -> Project:
        project = project_for(self.user, pk)
        require_manager(project, self.user)
        return project


class Trainings(ForManagers):
    @extend_schema(responses=list[RunState])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the project's training runs, the latest first."""
        runs = TrainingRun.objects.filter(project=self.project(pk))
        return self.page(runs.order_by("-pk"), run_state)

    @extend_schema(request=TrainingRequest, responses={201: RunState})
    def post(self, request: Request, pk: int) -> Response:
        """Queues training on the project's gold. The new model is not used until it is adopted."""
        run = request_training(project=self.project(pk), user=self.user, **self.body)
        return Response(run_state(run), status=201)


class ComparisonState(RunState):
    tables: list[comparison.Table]


def _comparison(run: ComparisonRun) -> ComparisonState:
    return {**run_state(run), "tables": run.tables}


class Comparisons(ForManagers):
    @extend_schema(responses=list[ComparisonState])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the comparisons of suggesters, the latest first."""
        runs = ComparisonRun.objects.filter(project=self.project(pk))
        return self.page(runs.order_by("-pk"), _comparison)

    @extend_schema(responses={201: ComparisonState})
    def post(self, request: Request, pk: int) -> Response:
        """Queues the scoring of every suggester on the project's gold."""
        run = comparison.request_comparison(project=self.project(pk), user=self.user)
        return Response(_comparison(run), status=201)


class Models(ForManagers):
    pagination_class = ShortPagination

    @extend_schema(responses=list[ModelState])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the project's trained models, the latest first.

        `scores` are cross-validated F1. `rival_scores` are those of the model that was in use;
        `rival` is its id, or null for the shipped one. It was scored on the same documents if
        `rival_rescored`. Otherwise it had learnt some of them, and these are its own `scores`.
        `shipped_scores` are the shipped model's, on the same documents, or null for a model of
        Paatra 0.1, which shipped another.
        """
        project = self.project(pk)
        models = project.trained_models.select_related("created_by")
        return self.paginator.get_paginated_response(_models(project, self.paginate(models)))


class OneModel(Endpoint):
    @extend_schema(responses=ModelState)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a trained model, with its scores."""
        return _answer(adoption.model_for(self.user, pk))


class Adopt(Endpoint):
    @extend_schema(responses=ModelState)
    def post(self, request: Request, pk: int) -> Response:
        """Makes this the model in use."""
        model = adoption.model_for(self.user, pk)
        adoption.adopt(model=model, user=self.user)
        return _answer(model)


class GoBack(Endpoint):
    @extend_schema(responses=ModelState)
    def post(self, request: Request, pk: int) -> Response:
        """Stops using this model. The one adopted before it serves again, or the shipped one."""
        model = adoption.model_for(self.user, pk)
        adoption.go_back(model=model, user=self.user)
        return _answer(model)


class ModelFile(Endpoint):
    @extend_schema(responses=dict[str, Any])
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Returns the file for `paatra resolve --model`. It holds words of the gold."""
        return send_model(adoption.model_for(self.user, pk))


routes = [
    path("projects/<int:pk>/trainings/", Trainings.as_view()),
    path("projects/<int:pk>/comparisons/", Comparisons.as_view()),
    path("projects/<int:pk>/models/", Models.as_view()),
    path("models/<int:pk>/", OneModel.as_view()),
    path("models/<int:pk>/adopt/", Adopt.as_view()),
    path("models/<int:pk>/go-back/", GoBack.as_view()),
    path("models/<int:pk>/file/", ModelFile.as_view()),
]
