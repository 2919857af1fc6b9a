from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.agreement.findings import FIGURES, documents_behind, findings
from annotator.agreement.summary import SUBSETS, Summary, counted_for, for_documents
from annotator.api.base import Endpoint, Input
from annotator.api.pagination import ShortPagination
from annotator.corpus.access import document_for
from annotator.corpus.models import Document
from annotator.layers.access import is_blind


class SubsetQuery(Input):
    only = serializers.ChoiceField(list(SUBSETS), default="")


class FindingsQuery(SubsetQuery):
    figure = serializers.ChoiceField(FIGURES, default="all")
    person = serializers.ListField(child=serializers.CharField(), default=list)
    document = serializers.IntegerField(required=False)


class FigureData(TypedDict):
    value: float | None
    undefined: str
    interval: list[float] | None


class PooledData(TypedDict):
    documents: int
    figures: dict[str, FigureData]


class PairData(PooledData):
    people: list[str]


class LinksData(TypedDict):
    made: int
    checked: int
    overturned: int


class ConditionData(TypedDict):
    layers: int
    agreement: PooledData
    typed: LinksData
    accepted: LinksData
    accepted_singly: LinksData
    confirmed_with_sentence: LinksData


class VerificationData(TypedDict):
    documents: int
    mentions: int
    unchanged: int
    disputes: int
    hard_cases: int
    changes: dict[str, int]


class AgreementData(PooledData):
    blind_documents: int
    layers_not_blind: int
    pairs: list[PairData]
    assisted: ConditionData
    unassisted: ConditionData
    verification: VerificationData


class FindingData(TypedDict):
    topic: str
    places: list[list[list[int]]]
    says: dict[str, str]


class FindingsData(TypedDict):
    document: int
    findings: list[FindingData]


def _agreement(summary: Summary) -> dict[str, Any]:
    return asdict(summary.agreement) | {
        "blind_documents": summary.blind_documents,
        "layers_not_blind": summary.layers_not_blind,
        "pairs": [{"people": pair, **asdict(pooled)} for pair, pooled in summary.pairs.items()],
        **{name: asdict(condition) for name, condition in summary.conditions.items()},
        "verification": asdict(summary.verification),
    }


class ProjectAgreement(Endpoint):
    @extend_schema(parameters=[SubsetQuery], responses=AgreementData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns agreement, also by pair and by use of suggestions, and verification rates."""
        documents = counted_for(self.user, project_for(self.user, pk), **self.query)
        return Response(_agreement(for_documents(documents)))


class DocumentAgreement(Endpoint):
    @extend_schema(responses=AgreementData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a document's agreement. Nothing is counted while the caller is blind to it."""
        document = document_for(self.user, pk)
        return Response(
            _agreement(for_documents([] if is_blind(self.user, document) else [document]))
        )


class Findings(Endpoint):
    pagination_class = ShortPagination

    @extend_schema(parameters=[FindingsQuery], responses=list[FindingsData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the disagreements, corrections or overturned links behind a figure, by document."""
        project, query = project_for(self.user, pk), self.query
        wanted = (query["figure"], query["person"], query["only"])

        def show(documents: list[Document]) -> Iterator[dict[str, Any]]:
            for document, found in findings(documents, *wanted).items():
                shown = [{"topic": f.topic, "places": f.places, "says": f.says} for f in found]
                yield {"document": document.pk, "findings": shown}

        behind = documents_behind(self.user, project, *wanted, query.get("document"))
        return self.paginator.get_paginated_response(list(show(self.paginate(behind))))


routes = [
    path("projects/<int:pk>/agreement/", ProjectAgreement.as_view()),
    path("projects/<int:pk>/agreement/findings/", Findings.as_view()),
    path("documents/<int:pk>/agreement/", DocumentAgreement.as_view()),
]
