from typing import TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.api.base import Endpoint, Input
from annotator.characters.access import work_for
from annotator.characters.works import arrange
from annotator.corpus.models import Work


class WorkRequest(Input):
    title = serializers.CharField(required=False, max_length=200)
    documents = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1),
        required=False,
        max_length=10_000,
        help_text="All of its documents, in order.",
    )


class NewWorkRequest(WorkRequest):
    title = serializers.CharField(max_length=200)


class WorkData(TypedDict):
    id: int
    title: str
    documents: list[int]


def _work(work: Work) -> WorkData:
    documents = sorted(work.documents.all(), key=lambda document: document.position)
    return WorkData(id=work.pk, title=work.title, documents=[one.pk for one in documents])


class Works(Endpoint):
    @extend_schema(responses=list[WorkData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists a project's works."""
        return self.page(project_for(self.user, pk).works.prefetch_related("documents"), _work)

    @extend_schema(request=NewWorkRequest, responses={201: WorkData})
    def post(self, request: Request, pk: int) -> Response:
        """Puts documents in a new work, which has a cast of its own."""
        work = arrange(project=project_for(self.user, pk), user=self.user, **self.body)
        return Response(_work(work), status=201)


class OneWork(Endpoint):
    @extend_schema(request=WorkRequest, responses=WorkData)
    def patch(self, request: Request, pk: int) -> Response:
        """Changes a work's title or its documents."""
        work = work_for(self.user, pk)
        return Response(
            _work(arrange(project=work.project, user=self.user, work=work, **self.body))
        )


routes = [
    path("projects/<int:pk>/works/", Works.as_view()),
    path("works/<int:pk>/", OneWork.as_view()),
]
