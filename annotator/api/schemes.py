from dataclasses import asdict
from typing import Any, TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import manages, project_for
from annotator.accounts.models import Project, User
from annotator.api.base import ActionEndpoint, Endpoint, Input
from annotator.schemes import attributes, types
from coref.annotation.entity_types import ACTOR_TYPES
from coref.annotation.scheme import Form, Holder


class NameRequest(Input):
    name = serializers.CharField()


class TypeRequest(NameRequest):
    label = serializers.CharField(required=False)  # type: ignore[assignment]
    key = serializers.ChoiceField(types.KEYS, required=False, allow_blank=True)
    colour = serializers.ChoiceField(list(types.COLOURS), required=False, allow_blank=True)
    like = serializers.ChoiceField(ACTOR_TYPES, required=False, allow_null=True)


class NewTypeRequest(TypeRequest):
    name = serializers.CharField(required=False, help_text="To adopt one of `unlisted_types`.")
    label = serializers.CharField()


class RetirementRequest(NameRequest):
    entities = serializers.ChoiceField(types.FATES, required=False)
    successor = serializers.CharField(required=False, help_text="With `replace`: a type's name.")


class AttributeRequest(NameRequest):
    of = serializers.ChoiceField([one.value for one in Holder])
    form = serializers.ChoiceField([one.value for one in Form])
    choices = serializers.ListField(child=serializers.CharField(), required=False)


class TypeData(TypedDict):
    name: str
    label: str
    key: str
    colour: str
    like: str | None
    retired: bool
    replaced: bool
    successor: str | None


class AttributeData(TypedDict):
    name: str
    of: Holder
    form: Form
    choices: list[str]
    retired: bool


class SchemeData(TypedDict):
    types: list[TypeData]
    attributes: list[AttributeData]
    unlisted_types: list[str]


def _scheme(project: Project, user: User) -> dict[str, Any]:
    used = types.uses(project, user) if manages(project, user) else {}
    unlisted = [name for name in used if name not in project.scheme.type]
    return asdict(project.scheme) | {"unlisted_types": unlisted}


class OneScheme(Endpoint):
    @extend_schema(responses=SchemeData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a project's types and attributes. Commands and layers use a type's `name`.

        A manager also gets the `unlisted_types`, which came by import.
        """
        return Response(_scheme(project_for(self.user, pk), self.user))


class SchemeAction(ActionEndpoint):
    prefix = "projects"

    @extend_schema(responses=SchemeData)
    def post(self, request: Request, pk: int) -> Response:
        project = project_for(self.user, pk)
        self.service(project=project, user=self.user, **self.body)
        return Response(_scheme(project, self.user))


_action = SchemeAction.route

routes = [
    path("projects/<int:pk>/scheme/", OneScheme.as_view()),
    _action("scheme/add-type", types.add, NewTypeRequest, "Add an entity type."),
    _action(
        "scheme/change-type", types.change, TypeRequest, "Change a type, and offer it if retired."
    ),
    _action(
        "scheme/retire-type",
        types.retire,
        RetirementRequest,
        "Stop offering a type. If it is in use, `entities` says what becomes of them, in gold too.",
    ),
    _action(
        "scheme/define-attribute",
        attributes.define,
        AttributeRequest,
        "Add or change an attribute.",
    ),
    _action(
        "scheme/retire-attribute",
        attributes.retire,
        NameRequest,
        "Stop offering an attribute. Its values stay.",
    ),
]
