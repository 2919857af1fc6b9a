"""Corpus statistics, and those and the agreement tables as files."""

from typing import Any, TypedDict

from django.http import HttpResponse
from django.urls import path
from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.agreement.summary import SUBSETS, counted_for, for_documents
from annotator.api.exploring import InProject, ScopeQuery
from annotator.api.schema import FILE
from annotator.downloads import send_figures
from annotator.exploring import access, tables
from coref.exploring import statistics
from coref.exploring.tables import Rounded, Table, to_csv, to_latex


class TablesQuery(ScopeQuery):
    to = serializers.ChoiceField(("csv", "latex"), default="csv")


class StatisticsFileQuery(TablesQuery):
    table = serializers.ChoiceField(statistics.TABLES, required=False, help_text="By default, all.")


class AgreementFileQuery(TablesQuery):
    table = serializers.ChoiceField(
        tables.AGREEMENT_TABLES, required=False, help_text="By default, all."
    )
    only = serializers.ChoiceField(list(SUBSETS), default="")


class TableData(TypedDict):
    name: str
    title: str
    columns: list[str]
    rows: list[list[str | float | None]]


class StatisticsData(TypedDict):
    tables: list[TableData]


def _table(table: Table) -> dict[str, Any]:
    rows = [[c.value if isinstance(c, Rounded) else c for c in row] for row in table.rows]
    return vars(table) | {"rows": rows}


class _TablesFile(InProject):
    def send(self, scope: access.Scope, subject: str, found: list[Table]) -> HttpResponse:
        name = f"{scope} {subject} {self.query.get('table', '')}"
        if self.query["to"] == "latex":
            return send_figures(to_latex(found), name, "tex")
        return send_figures(to_csv(found), name, "csv")


class Statistics(InProject):
    @extend_schema(parameters=[ScopeQuery], responses=StatisticsData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns the gold's size, mentions, chain lengths and distances to antecedents."""
        return Response({"tables": list(map(_table, tables.statistics_of(self.scope(pk))))})


class StatisticsFile(_TablesFile):
    @extend_schema(parameters=[StatisticsFileQuery], responses=FILE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Returns the statistics as CSV or LaTeX."""
        scope = self.scope(pk)
        with translation.override(None):
            every = tables.statistics_of(scope)
        wanted = [one for one in every if one.name == self.query.get("table", one.name)]
        return self.send(scope, "statistics", wanted)


class AgreementFile(_TablesFile):
    @extend_schema(parameters=[AgreementFileQuery], responses=FILE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Returns the agreement tables as CSV or LaTeX."""
        scope = self.scope(pk)
        counted = counted_for(self.user, scope.project, self.query["only"])
        summary = for_documents(scope.narrowed(counted))
        names = [self.query["table"]] if "table" in self.query else tables.AGREEMENT_TABLES
        return self.send(scope, "agreement", [tables.agreement_table(summary, n) for n in names])


routes = [
    path("projects/<int:pk>/statistics/", Statistics.as_view()),
    path("projects/<int:pk>/statistics/file/", StatisticsFile.as_view(), name="statistics-file"),
    path("projects/<int:pk>/agreement/file/", AgreementFile.as_view(), name="agreement-file"),
]
