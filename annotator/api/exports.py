"""Downloading layers, gold and the cast, and the result of a large import or export."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypedDict

from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.accounts.models import Project
from annotator.api.base import Endpoint, Input
from annotator.api.imports import ImportReport, report_data
from annotator.api.runs import RunState, run_state, stopped
from annotator.api.schema import FILE, schema_of
from annotator.corpus.access import document_for
from annotator.downloads import send_export, send_stored_export
from annotator.exchange import access, exports, services
from annotator.exchange.models import ExportRun, ImportRun
from annotator.jobs import expiry
from annotator.jobs.waiting import wait_for
from annotator.layers.access import layer_for
from coref.formats import WRITABLE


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


class ExportReport(TypedDict):
    notes: list[str]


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
    path("projects/<int:pk>/export/", ProjectExport.as_view()),
    path("projects/<int:pk>/export/everything/", EverythingExport.as_view()),
    path("projects/<int:pk>/export/cast/", CastExport.as_view()),
    path("documents/<int:pk>/export/", DocumentExport.as_view()),
    path("layers/<int:pk>/export/", LayerExport.as_view()),
    path("runs/<int:pk>/result/", Result.as_view()),
]
