"""Listing a project's documents, and importing more."""

from typing import Any, TypedDict

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for, require_manager
from annotator.accounts.models import Project
from annotator.api.base import Endpoint, Input
from annotator.api.documents import (
    DescriptionRequest,
    DocumentData,
    DocumentSummary,
    document_data,
    document_summary,
    with_gold_and_words,
)
from annotator.api.runs import RunState, run_state, stopped
from annotator.corpus.services import DESCRIPTORS
from annotator.exchange import services
from annotator.exchange.options import Options
from annotator.exchange.reports import Report
from annotator.exchange.uploads import Given, sources_of
from annotator.jobs.waiting import wait_for
from coref.corrections.artifacts import Sort
from coref.formats import read_address

SORTS = {sort.name.lower(): sort for sort in Sort}


class FilesRequest(Input):
    file = serializers.ListField(child=serializers.FileField(allow_empty_file=True), default=list)
    address = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=2000,
        help_text="A page of Wikipedia or Wikisource to fetch.",
    )
    path = serializers.ListField(
        child=serializers.CharField(max_length=1000),
        required=False,
        help_text="For the files of a folder: the path of each, in the same order.",
    )
    clean = serializers.ListField(
        child=serializers.ChoiceField(list(SORTS)),
        default=list,
        help_text="The sorts of Wikipedia debris to remove from plain text.",
    )
    chapters = serializers.BooleanField(
        default=False, help_text="Split each text with no annotation at its headings."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (attrs["file"] or attrs.get("address")):
            raise serializers.ValidationError({"file": _("Give a file, or an address.")})
        return attrs


def take_sources(body: dict[str, Any], project: Project) -> list[Given]:
    """Takes the files and the address out of a `FilesRequest`, and fetches the page."""
    files = sources_of(body.pop("file"), body.pop("path", ()))
    address = body.pop("address", "")
    return [*files, *([read_address(address, project.language)] if address else [])]


class UploadRequest(FilesRequest, DescriptionRequest):
    annotator = serializers.CharField(
        required=False, allow_blank=True, help_text="Import as this member’s submitted layer."
    )
    gold = serializers.BooleanField(default=False, help_text="Import as gold.")
    suggestions = serializers.BooleanField(
        default=False, help_text="Suggest its mentions to annotators, and put them in no layer."
    )
    document = serializers.IntegerField(
        required=False,
        min_value=1,
        help_text="Import onto this document, which has the same words.",
    )
    separate = serializers.BooleanField(default=False, help_text="Always add new documents.")
    background = serializers.BooleanField(
        default=False, help_text="Answer at once with a run, whose result is the report."
    )


class ImportedLayer(TypedDict):
    id: int
    document: int
    file: str
    mentions: int
    entities: int


class ImportReport(TypedDict):
    documents: list[DocumentData]
    layers: list[ImportedLayer]
    characters: int
    problems: list[str]
    notes: list[str]


def report_data(report: Report) -> ImportReport:
    return ImportReport(
        documents=list(map(document_data, report.documents)),
        layers=[
            ImportedLayer(
                id=added.layer,
                document=added.document,
                file=added.path,
                mentions=added.mentions,
                entities=added.entities,
            )
            for added in report.outcomes
            if added.layer and added.document
        ],
        characters=report.totals["characters"],
        problems=report.problems,
        notes=report.notes,
    )


class Documents(Endpoint):
    @extend_schema(responses=list[DocumentSummary])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the project's documents, archived ones too. `gold` says whether one has gold."""
        return self.page(
            with_gold_and_words(project_for(self.user, pk).documents.all()), document_summary
        )

    @extend_schema(
        request=UploadRequest, responses={200: ImportReport, 201: ImportReport, 202: RunState}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Import files, zips or a page. A bad one is named in `problems`, and the rest go through.

        The answer is 200 if the project had it all already, and 400 if everything was refused.
        """
        project = project_for(self.user, pk)
        require_manager(project, self.user)
        body = self.body
        sources, background = take_sources(body, project), body.pop("background")
        described = {key: body.pop(key) for key in DESCRIPTORS if key in body}
        options = Options(described, tuple(SORTS[name] for name in body.pop("clean")), **body)
        start = services.queue_import if background else services.start_import
        started = start(project=project, user=self.user, sources=sources, options=options)
        if isinstance(started, Report):
            return _reported(started)
        if background:
            return Response(run_state(started), status=202)
        wait_for(started)
        report = services.report_on(started)
        if started.state == started.State.DONE:
            return _reported(report)
        return stopped(started, **report_data(report))


def _reported(report: Report) -> Response:
    body = report_data(report)
    if report.is_refusal:
        return Response({"code": "invalid", "detail": " ".join(report.problems), **body}, 400)
    return Response(body, status=201 if any(report.totals.values()) else 200)


routes = [
    path("projects/<int:pk>/documents/", Documents.as_view()),
]
