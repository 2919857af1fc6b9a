"""These routes upload documents, and download layers and gold."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypedDict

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
from annotator.api.schema import FILE, schema_of
from annotator.corpus.access import document_for
from annotator.downloads import send_export
from annotator.exchange import exports
from annotator.exchange.destinations import destination_in
from annotator.exchange.imports import Report, import_sources
from annotator.exchange.uploads import Given, sources_of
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


class ExportQuery(Input):
    to = serializers.CharField(default="corefud", help_text=", ".join(f.name for f in WRITABLE))
    notes = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="If present, the answer lists what the file could not hold, in its place.",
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
                document=added.document.pk,
                file=added.path,
                mentions=added.mentions,
                entities=added.entities,
            )
            for added in report.outcomes
            if added.layer
        ],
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

    @extend_schema(request=UploadRequest, responses={200: ImportReport, 201: ImportReport})
    def post(self, request: Request, pk: int) -> Response:
        """Import files, zips or a page. A bad one is named in `problems`, and the rest go through.

        The answer is 200 if the project had it all already, and 400 if everything was refused.
        """
        project = project_for(self.user, pk)
        require_manager(project, self.user)
        where = {
            k: self.body.pop(k)
            for k in ("annotator", "gold", "document", "separate", "suggestions")
            if k in self.body
        }
        report = import_sources(
            project=project,
            user=self.user,
            sources=take_sources(self.body, project),
            chapters=self.body.pop("chapters"),
            clean=[SORTS[name] for name in self.body.pop("clean")],
            destination=destination_in(project, **where),
            described=self.body,
        )
        body = report_data(report)
        if not report.outcomes:
            return Response({"code": "invalid", "detail": " ".join(report.problems), **body}, 400)
        return Response(body, status=201 if any(report.totals.values()) else 200)


# The file may be JSON itself.
_NOTES = OpenApiResponse({"anyOf": [schema_of(ExportReport), {"type": "object"}]}, "OK")
_FILE_OR_NOTES = {200: _NOTES} | FILE


class Download(Endpoint):
    def file(self, export: Callable[[str], exports.Export]) -> HttpResponseBase:
        made = export(self.query["to"])
        if "notes" in self.query:
            made.discard()
            return Response(ExportReport(notes=made.notes))
        return send_export(made)


class ProjectExport(Download):
    @extend_schema(parameters=[ExportQuery], responses=_FILE_OR_NOTES)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns the project's gold.

        The header Paatra-Notes counts what the file could not hold.
        """
        return self.file(partial(exports.export_project, project_for(self.user, pk), self.user))


class EverythingExport(Download):
    @extend_schema(parameters=[ExportQuery], responses=_FILE_OR_NOTES)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns a zip of the gold, the layers that the caller may see, and the other texts."""
        project = project_for(self.user, pk)
        return self.file(partial(exports.export_everything, project, self.user))


class CastExport(Endpoint):
    @extend_schema(responses=FILE)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns the cast as CSV, as far as the caller is not blind to it."""
        return send_export(exports.export_cast(project_for(self.user, pk), self.user))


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
]
