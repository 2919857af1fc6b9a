"""These pages show the editor, and let a layer's owner submit, withdraw or discard it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from annotator.curation.approval import approvable_by
from annotator.layers import selectors, services
from annotator.layers.access import layer_for
from annotator.layers.models import Layer
from annotator.pages.base import Request, seen_version
from annotator.pages.workflow import workflow_context
from annotator.suggestions.services import latest_run
from coref.languages import language_for

_OPERATIONS_SHOWN = 50


@require_safe
@never_cache  # the Back button must not bring back an older version
@ensure_csrf_cookie
def show(request: Request, pk: int) -> HttpResponse:
    layer = layer_for(request.user, pk)
    state = selectors.state_with_history(layer)
    project, revision = layer.document.project, layer.revision
    own = layer.owner == request.user
    editable = own and layer.state == Layer.State.OPEN
    run = latest_run(layer)
    context = {
        "project": project,
        "document": layer.document,
        "layer": layer,
        "own": own,
        "editable": editable,
        "examples": language_for(project.language).examples,
        "proposing": run is None or run.finds_mentions,
        **workflow_context(layer=layer, user=request.user, editable=editable),
        "data": {
            "content": revision.content,
            "sentences": revision.sentences,
            "types": project.types,
            "layer": state,
            "editable": editable,
            "api": reverse("api:layer", args=[pk]),
            "suggestions": layer.assisted and reverse("suggestion-parts", args=[pk]),
            "problems": reverse("problem-parts", args=[pk]),
            # Names the layer in the browser's storage, where another database may have used its id.
            "identity": f"{pk}@{layer.created_at.timestamp()}",
        },
    }
    return render(request, "editor/page.html", context)


@require_safe
def history(request: Request, pk: int) -> HttpResponse:
    log = layer_for(request.user, pk).operations.defer("change", "command").reverse()
    page = Paginator(log, _OPERATIONS_SHOWN).get_page(request.GET.get("page"))
    return render(request, "editor/history.html", {"operations": page})


@require_POST
def submit(request: Request, pk: int) -> HttpResponse:
    layer = layer_for(request.user, pk)
    services.submit(layer=layer, user=request.user, version=seen_version(request))
    if layer.kind == Layer.Kind.PRACTICE:
        return HttpResponseClientRedirect(reverse("score", args=[pk]))
    if approvable_by(request.user).filter(pk=pk).exists():
        return HttpResponseClientRedirect(reverse("approve", args=[pk]))
    messages.success(request, _("Submitted."))
    return HttpResponseClientRedirect(reverse("document", args=[layer.document_id]))


@require_POST
def withdraw(request: Request, pk: int) -> HttpResponse:
    services.withdraw(layer=layer_for(request.user, pk), user=request.user)
    return redirect("editor", pk)


@require_POST
def discard(request: Request, pk: int) -> HttpResponse:
    layer = layer_for(request.user, pk)
    services.discard(layer=layer, user=request.user)
    return redirect("document", layer.document_id)


routes = [
    path("layers/<int:pk>/", show, name="editor"),
    path("layers/<int:pk>/history/", history, name="history"),
    path("layers/<int:pk>/submit/", submit, name="submit"),
    path("layers/<int:pk>/withdraw/", withdraw, name="withdraw"),
    path("layers/<int:pk>/discard/", discard, name="discard"),
]
