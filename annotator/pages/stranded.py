"""This page lets someone decide about a layer's stranded mentions."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotator.corrections.restoration import place_of
from annotator.curation import stranded
from annotator.layers import selectors
from annotator.layers.access import layer_for
from annotator.layers.models import Layer
from annotator.pages.base import Request, whole_number
from coref.text import Span

_PER_PAGE = 20


def show(request: Request, pk: int) -> HttpResponse:
    """Lists the stranded mentions. A POST leaves out the mentions that it names."""
    layer, user = layer_for(request.user, pk), request.user
    if request.method == "POST":
        ids = map(whole_number, request.POST.getlist("ids"))
        stranded.leave_out(layer=layer, user=user, ids=ids)
        return _next(request, layer)
    page = Paginator(stranded.stranded_in(layer, user), _PER_PAGE).get_page(request.GET.get("page"))
    is_gold, may_decide = stranded.is_gold(layer), stranded.may_decide(layer, user)
    content, items = selectors.context(layer).content, []
    for item in page:
        words, likeliest = [], None
        if may_decide and (is_gold or layer.state == Layer.State.OPEN):
            tokens, likeliest = place_of(item, layer)
            words = [(token, token.of(content)) for token in tokens]
        items.append((item, words, likeliest))
    context = {
        "project": layer.document.project,
        "document": layer.document,
        "layer": layer,
        "page": page,
        "items": items,
        "is_gold": is_gold,
        "may_decide": may_decide,
    }
    return render(request, "corrections/stranded.html", context)


@require_POST
def put_back(request: Request, pk: int) -> HttpResponse:
    layer = layer_for(request.user, pk)
    given = {key: whole_number(request.POST.get(key)) for key in ("id", "revision", "start", "end")}
    stranded.put_back(layer=layer, user=request.user, **given)
    words = Span(given["start"], given["end"]).of(selectors.context(layer).content)
    messages.success(request, _("It is back, as “%(words)s”.") % {"words": words})
    return _next(request, layer)


def _next(request: Request, layer: Layer) -> HttpResponse:
    if stranded.stranded_in(layer, request.user).exists():
        return redirect("stranded", layer.pk)
    if layer.state == Layer.State.OPEN:
        return redirect("editor", layer.pk)
    return redirect("document", layer.document_id)


routes = [
    path("layers/<int:pk>/stranded/", show, name="stranded"),
    path("layers/<int:pk>/put-back/", put_back, name="put-back"),
]
