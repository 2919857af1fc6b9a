"""These pages download layers and gold."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from annotator.accounts.access import project_for
from annotator.corpus.access import document_for
from annotator.downloads import send_export, send_stored_export
from annotator.errors import ConflictError
from annotator.exchange import services
from annotator.exchange.access import export_for, require_readable
from annotator.exchange.exports import Export, export_document, export_layer
from annotator.exchange.models import ExportRun
from annotator.layers.access import layer_for
from annotator.pages.base import Request

Scope = ExportRun.Scope


@require_safe
def project(request: Request, pk: int, scope: str) -> HttpResponseBase:
    """Sends a small export. A large one gets a page, which asking again meanwhile leads back to."""
    found, user = project_for(request.user, pk), request.user
    to = "" if scope == Scope.CAST else _format(request)
    made = services.export_under_way(
        project=found, user=user, scope=scope, to=to
    ) or services.start_export(project=found, user=user, scope=scope, to=to)
    return _download(request, made) if isinstance(made, Export) else redirect("export", made.pk)


@require_safe
def document(request: Request, pk: int) -> HttpResponseBase:
    found = document_for(request.user, pk)
    return _download(request, export_document(found, request.user, _format(request)))


@require_safe
def layer(request: Request, pk: int) -> HttpResponseBase:
    return _download(request, export_layer(layer_for(request.user, pk), _format(request)))


@require_safe
def large_export(request: Request, pk: int) -> HttpResponse:
    run, refusal = export_for(request.user, pk), ""
    if run.state == run.State.DONE:
        try:
            require_readable(run)
        except ConflictError as error:
            refusal = str(error)
    context = {"project": run.project, "run": run, "refusal": refusal}
    return render(request, "exports/run.html", context | {"route": _ROUTES[run.scope]})


@require_safe
def stored_file(request: Request, pk: int) -> HttpResponseBase:
    return send_stored_export(export_for(request.user, pk))


def _format(request: Request) -> str:
    return request.GET.get("to", "corefud")


def _download(request: Request, made: Export) -> HttpResponseBase:
    """Sends the file. If its format could not hold everything, a page says so first."""
    if made.notes and "anyway" not in request.GET:
        made.discard()
        return render(request, "exports/notes.html", {"export": made})
    return send_export(made)


_ROUTES: dict[str, str] = {
    Scope.GOLD: "export-project",
    Scope.EVERYTHING: "export-everything",
    Scope.CAST: "export-cast",
}

routes = [
    path("projects/<int:pk>/export/", project, {"scope": Scope.GOLD}, "export-project"),
    path(
        "projects/<int:pk>/export/everything/",
        project,
        {"scope": Scope.EVERYTHING},
        "export-everything",
    ),
    path("projects/<int:pk>/export/cast/", project, {"scope": Scope.CAST}, "export-cast"),
    path("documents/<int:pk>/export/", document, name="export-document"),
    path("layers/<int:pk>/export/", layer, name="export-layer"),
    path("exports/<int:pk>/", large_export, name="export"),
    path("exports/<int:pk>/file/", stored_file, name="download-export"),
]
