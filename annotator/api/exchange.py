"""These routes upload documents, and download layers and gold."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, TypedDict

from django.http import HttpResponseBase
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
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
from annotator.api.schema import FILE, schema_of
from annotator.corpus.access import document_for
from annotator.corpus.services import DESCRIPTORS
from annotator.downloads import send_export, send_stored_export
from annotator.exchange import access, exports, services
from annotator.exchange.models import ExportRun, ImportRun
from annotator.exchange.options import Options
from annotator.exchange.reports import Report
from annotator.exchange.uploads import Given, sources_of
from annotator.jobs import expiry
from annotator.jobs.waiting import wait_for
from annotator.layers.access import layer_for
from coref.corrections.artifacts import Sort
from coref.formats import WRITABLE, read_address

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


class ExportRequest(Input):
    to = serializers.CharField(default="corefud", help_text=", ".join(f.name for f in WRITABLE))


class NotesQuery(Input):
    notes = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="If present, the answer lists what the file could not hold, in its place.",
    )


class ExportQuery(ExportRequest, NotesQuery):
    pass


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


class ExportReport(TypedDict):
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


# The file may be JSON itself.
_NOTES = OpenApiResponse({"anyOf": [schema_of(ExportReport), {"type": "object"}]}, "OK")
_FILE_OR_NOTES = {200: _NOTES} | FILE
_REPORTS = {"anyOf": [schema_of(ImportReport), schema_of(ExportReport), {"type": "object"}]}
_ANY_RESULT = {200: OpenApiResponse(_REPORTS, "OK")} | FILE


class Download(Endpoint):
    def file(self, export: Callable[[str], exports.Export]) -> HttpResponseBase:
        return _file_or_notes(export(self.query["to"]), notes="notes" in self.query)


def _file_or_notes(made: exports.Export, *, notes: bool) -> HttpResponseBase:
    if notes:
        made.discard()
        return Response(ExportReport(notes=made.notes))
    return send_export(made)


class LargeDownload(Endpoint):
    """Exports from a whole project. GET waits for the file, and POST answers with a run."""

    scope: ClassVar[str]

    def file(self, project: Project, to: str = "", *, notes: bool = False) -> HttpResponseBase:
        made = services.start_export(project=project, user=self.user, scope=self.scope, to=to)
        if isinstance(made, exports.Export):
            return _file_or_notes(made, notes=notes)
        wait_for(made)
        if made.state != made.State.DONE:
            return stopped(made)
        if notes:
            expiry.clear(made)
            return Response(ExportReport(notes=made.notes))
        return send_stored_export(made, last_time=True)

    def queue(self, project: Project, to: str = "") -> Response:
        run = services.queue_export(project=project, user=self.user, scope=self.scope, to=to)
        return Response(run_state(run), status=202)


class ProjectExport(LargeDownload):
    scope = ExportRun.Scope.GOLD

    @extend_schema(parameters=[ExportQuery], responses=_FILE_OR_NOTES)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns the project's gold.

        The header Paatra-Notes counts what the file could not hold.
        """
        project = project_for(self.user, pk)
        return self.file(project, self.query["to"], notes="notes" in self.query)

    @extend_schema(request=ExportRequest, responses={202: RunState})
    def post(self, request: Request, pk: int) -> Response:
        """Queues the export of the project's gold. The run's result is the file."""
        return self.queue(project_for(self.user, pk), self.body["to"])


class EverythingExport(LargeDownload):
    scope = ExportRun.Scope.EVERYTHING

    @extend_schema(parameters=[ExportQuery], responses=_FILE_OR_NOTES)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns a zip of the gold, the layers that the caller may see, and the other texts."""
        project = project_for(self.user, pk)
        return self.file(project, self.query["to"], notes="notes" in self.query)

    @extend_schema(request=ExportRequest, responses={202: RunState})
    def post(self, request: Request, pk: int) -> Response:
        """Queues the export of everything. The run's result is the zip."""
        return self.queue(project_for(self.user, pk), self.body["to"])


class CastExport(LargeDownload):
    scope = ExportRun.Scope.CAST

    @extend_schema(responses=FILE)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns the cast as CSV, as far as the caller is not blind to it."""
        return self.file(project_for(self.user, pk))

    @extend_schema(responses={202: RunState})
    def post(self, request: Request, pk: int) -> Response:
        """Queues the export of the cast. The run's result is the CSV file."""
        return self.queue(project_for(self.user, pk))


class Result(Endpoint):
    @extend_schema(parameters=[NotesQuery], responses=_ANY_RESULT)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns an export's file, or the report of what an import has added so far.

        It is only for whoever asked for it, and is kept for seven days.
        """
        if ImportRun.objects.filter(pk=pk).exists():
            return Response(report_data(services.report_on(access.import_for(self.user, pk))))
        run = access.export_for(self.user, pk)
        if "notes" not in self.query:
            return send_stored_export(run)
        access.require_readable(run)
        return Response(ExportReport(notes=run.notes))


class DocumentExport(Download):
    @extend_schema(parameters=[ExportQuery], responses=_FILE_OR_NOTES)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns a document's gold."""
        return self.file(partial(exports.export_document, document_for(self.user, pk), self.user))


class LayerExport(Download):
    @extend_schema(parameters=[ExportQuery], responses=_FILE_OR_NOTES)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns a layer as it is now, marked as unverified."""
        return self.file(partial(exports.export_layer, layer_for(self.user, pk)))


routes = [
    path("projects/<int:pk>/documents/", Documents.as_view()),
    path("projects/<int:pk>/export/", ProjectExport.as_view()),
    path("projects/<int:pk>/export/everything/", EverythingExport.as_view()),
    path("projects/<int:pk>/export/cast/", CastExport.as_view()),
    path("documents/<int:pk>/export/", DocumentExport.as_view()),
    path("layers/<int:pk>/export/", LayerExport.as_view()),
    path("runs/<int:pk>/result/", Result.as_view()),
]
