"""Serves the editor's panels: the suggester's state, its suggestions, and the problems."""

from datetime import timedelta

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from annotator.jobs.models import Run
from annotator.layers import selectors
from annotator.layers.access import layer_for
from annotator.layers.models import Layer
from annotator.pages.base import Request
from annotator.pages.parts import changed_parts
from annotator.suggestions import suggestion_sets
from annotator.suggestions.background import latest_analysis
from annotator.suggestions.models import ResolverRun, SuggestionSet
from annotator.suggestions.problems import problems_in
from annotator.suggestions.services import (
    has_fallen_behind,
    is_draft,
    latest_encoder_download,
    latest_parser_download,
    latest_run,
    request_suggestions,
    starts_unasked,
)
from coref.encoder import shipped
from coref.errors import InputError
from coref.suggesters import SUGGESTERS
from coref.suggesters.untested import WARNINGS

_UNNOTICED = timedelta(seconds=3)


class SuggestionForm(forms.Form):
    mentions = forms.BooleanField(required=False)
    near = forms.IntegerField()


def status(request: Request, pk: int) -> HttpResponse:
    """Shows the state of the layer's suggestions. A POST asks for new ones first."""
    layer = layer_for(request.user, pk)
    if request.method == "POST":
        form = SuggestionForm(request.POST)
        if not form.is_valid():
            raise InputError(_("The request does not say where in the text to look."))
        request_suggestions(layer=layer, user=request.user, incremental=True, **form.cleaned_data)
    # Runs are read before their results, so that a run which has ended is never seen without them.
    run = latest_run(layer)
    background = _background(layer, run) if run else []
    found = SuggestionSet.objects.filter(layer=layer)
    runs = ResolverRun.objects.filter(pk__in=found.values("run")).select_related("model", "project")
    source = runs.defer("model__file").first()
    # A refresh after each pause should not draw the eye from the text.
    unnoticed = run and source and timezone.now() - run.created_at < _UNNOTICED
    # The editor asks again by itself, after a pause that each answer to a poll would prolong.
    outdated = (
        source is not None
        and run == source
        and (found.exclude(revision=layer.revision_id).exists() or has_fallen_behind(source))
    )
    context = {
        "layer": layer,
        "run": run,
        "source": source,
        "outdated": outdated,
        "starts": run is None and starts_unasked(layer, request.user),
        "draft": source and is_draft(source),
        "warnings": source and [note for note in source.notes if note in WARNINGS],
        "notes": source and [note for note in source.notes if note not in WARNINGS],
        "waiting": run and run.active and not unnoticed,
        "resolver": source and _(SUGGESTERS[source.resolver].title),
        "background": background,
        "poll": None if outdated else _poll_delay(run, source, [job for _label, job in background]),
    }
    return render(request, "editor/resolver.html", context)


def _background(layer: Layer, run: ResolverRun) -> list[tuple[str, Run]]:
    """Lists the latest runs of the work that will bring better suggestions, with their labels."""
    downloading = _("Downloading the encoder (%(size)s)") % {"size": shipped.size()}
    jobs = (
        (downloading, latest_encoder_download() if run.incremental else None),
        (_("Downloading Stanza’s parser"), latest_parser_download(run.project.language)),
        (_("Reading the text, for more suggestions"), latest_analysis(layer.revision_id)),
    )
    return [(label, job) for label, job in jobs if job]


def _poll_delay(run: Run | None, source: Run | None, background: list[Run]) -> str | None:
    if run and run.active:
        return "500ms" if source else "250ms"
    return "2s" if any(job.active for job in background) else None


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
        *((one["spans"][0][0], one) for one in suggestion_sets.speeches(layer, annotation)),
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
