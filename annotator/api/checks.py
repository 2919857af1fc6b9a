from typing import TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import Endpoint, Input
from annotator.layers.access import layer_for
from annotator.suggestions.problems import Problem, other_occurrences, problems_in
from coref.text import Span


class SpanQuery(Input):
    start = serializers.IntegerField()
    end = serializers.IntegerField()


class Occurrence(TypedDict):
    spans: list[tuple[int, int]]


class Problems(Endpoint):
    @extend_schema(responses=list[Problem])
    def get(self, request: Request, pk: int) -> Response:
        """Lists what the guideline checks find, in reading order.

        `fix` is a command that mends it.
        """
        return self.page(problems_in(layer_for(self.user, pk)), dict)


class Occurrences(Endpoint):
    @extend_schema(parameters=[SpanQuery], responses=list[Occurrence])
    def get(self, request: Request, pk: int) -> Response:
        """Lists where else the words at these offsets stand, in any inflected form."""
        found = other_occurrences(layer_for(self.user, pk), Span(**self.query))
        return self.page(found, lambda span: Occurrence(spans=[span]))


routes = [
    path("layers/<int:pk>/problems/", Problems.as_view()),
    path("layers/<int:pk>/occurrences/", Occurrences.as_view()),
]
