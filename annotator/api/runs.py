from typing import Literal, TypedDict, cast

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import Endpoint
from annotator.jobs import services
from annotator.jobs.access import run_for
from annotator.jobs.models import Run
from coref.messages import verbatim


class RunState(TypedDict):
    id: int
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    stage: str
    progress: float
    attempts: int
    delay: str
    error: str


def run_state(run: Run) -> RunState:
    shown = {field: getattr(run, field) for field in RunState.__annotations__}
    return cast(RunState, shown | {"stage": str(run.stage)})


def stopped(run: Run, **more: object) -> Response:
    """Answers a request that waited for a run, which was cancelled or failed."""
    if run.state == Run.State.CANCELLED:
        return Response({"code": "conflict", "detail": _("This was cancelled."), **more}, 409)
    if run.failure == verbatim(run.error):  # a service refused, in its own words
        return Response({"code": "invalid", "detail": run.error, **more}, 400)
    return Response({"code": "server_error", "detail": run.error, **more}, 500)


class OneRun(Endpoint):
    @extend_schema(responses=RunState)
    def get(self, request: Request, pk: int) -> Response:
        """Says how a job is going. `delay` says what holds it up, and `error` why it failed."""
        return Response(run_state(run_for(self.user, pk)))


class Cancel(Endpoint):
    @extend_schema(responses=RunState)
    def post(self, request: Request, pk: int) -> Response:
        """Stops a job that is queued or running. For whoever asked for it, and for managers."""
        run = run_for(self.user, pk)
        services.cancel(run=run)
        return Response(run_state(run))


routes = [
    path("runs/<int:pk>/", OneRun.as_view()),
    path("runs/<int:pk>/cancel/", Cancel.as_view()),
]
