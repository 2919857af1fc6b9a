"""Tells drf-spectacular how Paatra's handlers are declared, named and grouped.

A handler has a docstring and `extend_schema`. Its `responses` are TypedDicts: `list[X]` is a page
of them, and none at all is 204.
"""

import re
from http import HTTPStatus
from inspect import getdoc
from typing import Any, get_origin, is_typeddict

from drf_spectacular import openapi
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import Direction, OpenApiResponse
from rest_framework import serializers

from annotator.api.pagination import PageQuery

FILE: dict[Any, Any] = {(200, "*/*"): bytes}

_REFUSALS = {
    "400": "The request is not valid. Nothing was changed.",
    "401": "No token was sent, or it was revoked.",
    "403": "The caller’s role does not allow this.",
    "404": "There is no such thing, or the caller may not see it.",
    "409": "This cannot be done in the present state. Nothing was changed.",
}


class Error(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField(help_text="A sentence for a person.")


class TokenScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "annotator.api.authentication.TokenAuthentication"
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: openapi.AutoSchema) -> dict[str, str]:
        about = "“Token”, a space, and a token from “API tokens” in the user menu."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": about}


class AutoSchema(openapi.AutoSchema):
    def get_request_serializer(self) -> Any:
        return getattr(self.view, "serializer_class", None)

    def get_response_serializers(self) -> Any:
        return {204: None}

    def get_override_parameters(self) -> list[Any]:
        return [PageQuery] if get_origin(self.get_response_serializers()) is list else []

    def get_operation_id(self) -> str:
        """Names GET projects/{id}/members/ `get_project_members`, for generated clients."""
        route = re.sub(r"s?/\{\w+\}", "", self.path.removeprefix("/api/v1/"))
        return "_".join([self.method.lower(), *re.findall(r"[a-z0-9]+", route)])

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]

    def get_summary(self) -> str:
        return self._sentences()[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return "".join(self._sentences()[1:])

    def get_serializer_name(self, serializer: Any, direction: Direction) -> str:
        return type(serializer).__name__.removesuffix("Request")  # drf-spectacular adds it again

    def map_parsers(self) -> list[Any]:
        takes_file = "file" in getattr(self.get_request_serializer(), "_declared_fields", ())
        return ["multipart/form-data" if takes_file else "application/json"]

    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        if isinstance(declared := self.get_response_serializers(), dict):
            bodies = super()._get_response_bodies(direction)
        else:
            bodies = {"200": self._get_response_for_code(declared, "200")}
        for status, meaning in _REFUSALS.items():
            bodies[status] = self._get_response_for_code(OpenApiResponse(Error, meaning), status)
        return bodies

    def _get_response_for_code(self, kind: Any, status: str, *more: Any, **options: Any) -> Any:  # type: ignore[override]
        if is_typeddict(kind) or get_origin(kind) is list:
            kind = OpenApiResponse(schema_of(kind), HTTPStatus(int(status)).phrase)
        return super()._get_response_for_code(kind, status, *more, **options)  # type: ignore[no-untyped-call]

    def _sentences(self) -> list[str]:
        """Splits the handler's docstring into its first sentence and the rest."""
        handler = getattr(self.view, self.method.lower())
        text = getdoc(handler) or getattr(self.view, "description", "")
        return re.split(r"(?<=\.)\s+", text, maxsplit=1)


def schema_of(kind: Any) -> dict[str, Any]:
    schema: dict[str, Any] = resolve_type_hint(kind)  # type: ignore[no-untyped-call]
    if get_origin(kind) is not list:
        return schema
    link = {"type": ["string", "null"], "format": "uri"}
    page = {"count": {"type": "integer"}, "next": link, "previous": link, "results": schema}
    return {"type": "object", "properties": page, "required": list(page)}
