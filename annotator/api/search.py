"""Searching a project's texts."""

from functools import partial
from typing import TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.api.base import Endpoint, Input
from annotator.api.corrections import Place, place_data
from annotator.api.pagination import ShortPagination
from annotator.corpus.models import TextRevision
from annotator.corpus.search import LONGEST_QUERY, revisions_with
from coref.text.search import hits


class SearchQuery(Input):
    q = serializers.CharField(max_length=LONGEST_QUERY)


class Hit(Place):
    sentence: int


class SearchResult(TypedDict):
    document: int
    title: str
    revision: int
    hits: list[Hit]


def _found(query: str, revision: TextRevision) -> SearchResult:
    return SearchResult(
        document=revision.document_id,
        title=revision.document.title,
        revision=revision.pk,
        hits=[
            Hit(**place_data(revision.content, span), sentence=sentence)
            for span, sentence in hits(revision.text, query)
        ],
    )


class Search(Endpoint):
    pagination_class = ShortPagination

    @extend_schema(parameters=[SearchQuery], responses=list[SearchResult])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the documents in which some words stand, with each place.

        Sentences count from 0.
        """
        project = project_for(self.user, pk)
        query = self.query["q"]
        found = revisions_with(project, query)
        return self.page(found, partial(_found, query))


routes = [
    path("projects/<int:pk>/search/", Search.as_view()),
]
