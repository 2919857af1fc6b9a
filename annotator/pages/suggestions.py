"""What the editor's panels ask for: the resolver's state, its suggestions, and the problems."""

from datetime import timedelta

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from annotator.layers import selectors
from annotator.layers.access import layer_for
from annotator.pages.base import Request
from annotator.pages.parts import changed_parts
from annotator.suggestions import suggestion_sets
from annotator.suggestions.models import ResolverRun, SuggestionSet
from annotator.suggestions.problems import problems_in
from annotator.suggestions.services import latest_download, latest_run, request_suggestions
from coref.errors import InputError
from coref.suggesters import SUGGESTERS

_UNNOTICED = timedelta(seconds=3)


class SuggestionForm(forms.Form):
    mentions = forms.BooleanField(required=False)
    near = forms.IntegerField()


def status(request: Request, pk: int) -> HttpResponse:
    """A POST asks for new suggestions first."""
    layer = layer_for(request.user, pk)
    if request.method == "POST":
        form = SuggestionForm(request.POST)
        if not form.is_valid():
            raise InputError("The request does not say where in the text to look.")
        request_suggestions(layer=layer, user=request.user, **form.cleaned_data)
    run = latest_run(layer)  # before the proposal, so that a finished run's is there
    found = SuggestionSet.objects.filter(layer=layer)
    runs = ResolverRun.objects.filter(pk__in=found.values("run")).select_related("model")
    source = runs.defer("model__file").first()
    # A refresh after each pause should not draw the eye from the text.
    unnoticed = run and source and timezone.now() - run.created_at < _UNNOTICED
    context = {
        "layer": layer,
        "run": run,
        "source": source,
        "outdated": found.exclude(revision=layer.revision_id).exists(),
        "waiting": run and run.active and not unnoticed,
        "resolver": source and SUGGESTERS[source.resolver].title,
        "download": latest_download(layer.document.project.language),
    }
    return render(request, "editor/resolver.html", context)


@require_safe
@never_cache
def suggestions(request: Request, pk: int) -> HttpResponse:
    layer = layer_for(request.user, pk)
    annotation = selectors.current(layer)
    links, mentions = (
        suggestion_sets.links(layer, annotation),
        suggestion_sets.mentions(layer, annotation),
    )
    items: list[tuple[int, object]] = [
        *((annotation.mention[link["mention"]].spans[0].start, link) for link in links),
        *((mention["spans"][0][0], mention) for mention in mentions),
    ]
    return changed_parts(request, layer, items)


@require_safe
@never_cache
def problems(request: Request, pk: int) -> HttpResponse:
    layer = layer_for(request.user, pk)
    return changed_parts(request, layer, ((one["spans"][0][0], one) for one in problems_in(layer)))


routes = [
    path("layers/<int:pk>/suggestions/", status, name="suggestions"),
    path("layers/<int:pk>/suggestions/parts/", suggestions, name="suggestion-parts"),
    path("layers/<int:pk>/problems/parts/", problems, name="problem-parts"),
]
