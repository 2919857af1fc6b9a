"""These pages download layers and gold."""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponseBase
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from annotator.accounts.access import project_for
from annotator.corpus.access import document_for
from annotator.downloads import send_export
from annotator.exchange.exports import (
    Export,
    export_cast,
    export_document,
    export_everything,
    export_layer,
    export_project,
)
from annotator.layers.access import layer_for
from annotator.pages.base import Request


@require_safe
def project(request: Request, pk: int) -> HttpResponseBase:
    return _download(request, partial(export_project, project_for(request.user, pk), request.user))


@require_safe
def everything(request: Request, pk: int) -> HttpResponseBase:
    found = project_for(request.user, pk)
    return _download(request, partial(export_everything, found, request.user))


@require_safe
def cast(request: Request, pk: int) -> HttpResponseBase:
    return send_export(export_cast(project_for(request.user, pk), request.user))


@require_safe
def document(request: Request, pk: int) -> HttpResponseBase:
    found = document_for(request.user, pk)
    return _download(request, partial(export_document, found, request.user))


@require_safe
def layer(request: Request, pk: int) -> HttpResponseBase:
    return _download(request, partial(export_layer, layer_for(request.user, pk)))


def _download(request: Request, export: Callable[[str], Export]) -> HttpResponseBase:
    """Sends the file. If its format could not hold everything, a page says so first."""
    made = export(request.GET.get("to", "corefud"))
    if made.notes and "anyway" not in request.GET:
        made.discard()
        return render(request, "exports/notes.html", {"export": made})
    return send_export(made)


routes = [
    path("projects/<int:pk>/export/", project, name="export-project"),
    path("projects/<int:pk>/export/everything/", everything, name="export-everything"),
    path("projects/<int:pk>/export/cast/", cast, name="export-cast"),
    path("documents/<int:pk>/export/", document, name="export-document"),
    path("layers/<int:pk>/export/", layer, name="export-layer"),
]
