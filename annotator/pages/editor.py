"""These pages show the editor, and let a layer's owner submit, withdraw or discard it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from annotator.accounts.models import User
from annotator.characters.known import offered_to
from annotator.curation.access import adjudications_for, reviews_for
from annotator.curation.approval import approvable_by
from annotator.curation.models import Reopening, Review
from annotator.curation.stranded import stranded_for
from annotator.curation.work import reviewable_by
from annotator.layers import rounds, selectors, services
from annotator.layers.access import layer_for
from annotator.layers.models import Layer
from annotator.pages.base import Request, seen_version
from annotator.suggestions.services import latest_run
from coref.languages import language_for
from coref.text.normalization import REPLACEMENTS

_OPERATIONS_SHOWN = 50
_FINISH = {
    Layer.Kind.REVIEW: gettext_lazy("Finish review"),
    Layer.Kind.ADJUDICATED: gettext_lazy("Finish"),
}


@require_safe
@never_cache  # the Back button must not bring back an older version
@ensure_csrf_cookie
def show(request: Request, pk: int) -> HttpResponse:
    layer = layer_for(request.user, pk)
    state = selectors.state_with_history(layer)
    project, revision = layer.document.project, layer.revision
    own = layer.owner == request.user
    editable = own and layer.state == Layer.State.OPEN
    run, language = latest_run(layer), language_for(project.language)
    context = {
        "project": project,
        "document": layer.document,
        "layer": layer,
        "own": own,
        "editable": editable,
        "examples": language.examples,
        "normalization": REPLACEMENTS,
        "tour": editable and _is_untagged_in_demo(layer, state),
        "proposing": run is None or run.finds_mentions,
        **_review_context(layer=layer, user=request.user, editable=editable),
        "data": {
            "content": revision.content,
            "sentences": revision.sentences,
            "scheme": asdict(project.scheme),
            "characters": offered_to(layer) if editable else [],
            "speakers": project.speakers,
            "droppedPronouns": project.dropped_pronouns,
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


def _is_untagged_in_demo(layer: Layer, state: Mapping[str, Any]) -> bool:
    return (
        layer.assisted
        and layer.owner.username.startswith("demo-annotator")
        and not state["mentions"]
    )


def _review_context(*, layer: Layer, user: User, editable: bool) -> dict[str, Any]:
    """Gives where the layer stands, for notices.html and finish.html.

    The page itself reads `finish_label` and `verifying`.
    """
    reviews = reviews_for(user)
    review = reviews.filter(layer=layer).first()
    last_review = reviews.filter(snapshot__layer=layer).last()
    reopening = (
        layer.reopenings.filter(state=Reopening.State.OPEN).select_related("created_by").first()
    )
    if reopening and last_review and last_review.started_at < reopening.created_at:
        last_review = None
    return {
        "reopening": reopening,
        "stranded": stranded_for(user).filter(layer=layer).count(),
        "review": review,
        "last_review": last_review,
        "returned": editable and last_review and last_review.state == Review.State.RETURNED,
        "reviewable": reviewable_by(user).filter(pk=layer.pk).exists(),
        "adjudication": adjudications_for(user).filter(layer=layer).first(),
        "in_round": rounds.is_under_way(layer.document),
        "round_ended": layer.kind == Layer.Kind.PERSONAL and rounds.has_ended(layer.document),
        "finish_label": _FINISH.get(Layer.Kind(layer.kind), _("Submit")),
        "verifying": review
        and {"title": _("Verification"), "url": reverse("review-panel", args=[review.pk])},
    }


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
