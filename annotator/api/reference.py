"""Serves the OpenAPI schema, and a page for browsing it and trying it out."""

from functools import cache
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import translation
from django.utils.decorators import method_decorator
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import OpenEndpoint
from annotator.api.commands import command_schemas


@cache
@translation.override(None)
def openapi() -> dict[str, Any]:
    schema: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    schema["components"]["schemas"] |= command_schemas()
    return schema


class Schema(OpenEndpoint):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(openapi())


class Reference(OpenEndpoint):
    @extend_schema(exclude=True)
    @method_decorator(csp_update({"img-src": [SELF, "data:"]}))
    def get(self, request: Request) -> HttpResponse:
        """Allows images as data, since Swagger UI's style sheet has its icons in it."""
        return render(request, "api/reference.html")


routes = [
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", Reference.as_view(), name="docs"),
]
