from typing import TypedDict, cast

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts import services
from annotator.accounts.access import project_for, projects_of
from annotator.accounts.models import Project, Workflow
from annotator.api.base import Endpoint, Input
from coref.suggesters import SUGGESTERS


class ProjectRequest(Input):
    name = serializers.CharField(max_length=200)
    language = serializers.CharField(help_text="A BCP 47 code, such as hi, ur or pa-Arab.")
    workflow = serializers.ChoiceField(Workflow.values, required=False)


class SettingsRequest(Input):
    name = serializers.CharField(required=False, max_length=200)
    language = serializers.CharField(required=False, help_text="Only in place of `und`.")
    resolver = serializers.ChoiceField(list(SUGGESTERS), required=False)
    guidelines = serializers.CharField(required=False, allow_blank=True)
    workflow = serializers.ChoiceField(Workflow.values, required=False)
    unassisted_percent = serializers.IntegerField(min_value=0, max_value=100, required=False)
    assigned_only = serializers.BooleanField(required=False)
    reviewers_have_last_word = serializers.BooleanField(required=False)
    speakers = serializers.BooleanField(required=False)
    dropped_pronouns = serializers.BooleanField(required=False)


class ProjectData(TypedDict):
    id: int
    name: str
    language: str
    types: list[str]
    resolver: str
    guidelines: str
    workflow: Workflow
    unassisted_percent: int
    assigned_only: bool
    reviewers_have_last_word: bool
    speakers: bool
    dropped_pronouns: bool


def _project(project: Project) -> ProjectData:
    return cast(ProjectData, {name: getattr(project, name) for name in ProjectData.__annotations__})


class Projects(Endpoint):
    @extend_schema(responses=list[ProjectData])
    def get(self, request: Request) -> Response:
        """Lists the projects that the caller is a member of."""
        return self.page(projects_of(self.user), _project)

    @extend_schema(request=ProjectRequest, responses={201: ProjectData})
    def post(self, request: Request) -> Response:
        """Starts a project, with the caller as its manager. It needs `starts_projects`."""
        project = services.create_project(user=self.user, **self.body)
        return Response(_project(project), status=201)


class OneProject(Endpoint):
    @extend_schema(responses=ProjectData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a project and its settings."""
        return Response(_project(project_for(self.user, pk)))

    @extend_schema(request=SettingsRequest, responses=ProjectData)
    def patch(self, request: Request, pk: int) -> Response:
        """Changes the settings that are given."""
        project = project_for(self.user, pk)
        services.configure_project(project=project, user=self.user, **self.body)
        return Response(_project(project))


routes = [
    path("projects/", Projects.as_view()),
    path("projects/<int:pk>/", OneProject.as_view()),
]
