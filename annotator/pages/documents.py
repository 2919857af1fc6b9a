"""These pages show and describe a document."""

from collections import Counter
from functools import lru_cache
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST, require_safe

from annotator.accounts.access import manages, require_manager
from annotator.accounts.models import User
from annotator.corpus.access import document_for
from annotator.corpus.models import Document
from annotator.corpus.services import describe_document
from annotator.curation.access import adjudications_for, reviews_for
from annotator.curation.adjudications import adjudicable_by
from annotator.curation.stranded import stranded_for
from annotator.curation.work import reviewable_by
from annotator.layers.access import SUBMITTED_KINDS, is_blind, layers_for, with_own_work
from annotator.layers.models import Layer
from annotator.layers.services import is_untouched, start_layer
from annotator.pages.base import Request, submitted
from annotator.pages.forms import DocumentForm
from annotator.pages.gold import gold_context
from annotator.pages.language_model import document_context
from annotator.pages.team import assignments_context
from annotator.suggestions import outside
from coref.text import Span, Text

_FINISHED = (Layer.State.APPROVED, Layer.State.CLOSED)


class _Place(forms.Form):
    start = forms.IntegerField(min_value=0)
    end = forms.IntegerField(min_value=0)


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    document, user = document_for(request.user, pk), request.user
    revision, is_manager = document.revision, manages(document.project, user)
    text = revision.text
    place = _Place(request.GET)
    marked = text.tokens_in(Span(**place.cleaned_data)) if place.is_valid() else range(0)
    context = {
        "project": document.project,
        "document": document,
        "revision": revision,
        "sentences": [_sentence(text, tokens, marked) for tokens in text.sentence_tokens],
        "marked_sentence": text.sentence_of[marked[0]] if marked else None,
        "manages": is_manager,
        "outside": is_manager and outside.serving(document),
        "llm": is_manager and document_context(document, user),
        **_layers_context(document, user),
        **assignments_context(document, user),
        **gold_context(document, user, is_manager=is_manager),
    }
    return render(request, "documents/show.html", context)


def _sentence(text: Text, tokens: range, marked: range) -> SafeString:
    """Writes each word as an element. A template would take seconds over a novel."""
    return SafeString(
        "".join(_word(text.words[at], text.gap_after(at), at in marked) for at in tokens)
    )


@lru_cache(maxsize=1 << 15)
def _word(word: str, gap: str, marked: bool) -> str:
    return format_html("<mark>{}</mark>{}" if marked else "<span>{}</span>{}", word, gap)


def _layers_context(document: Document, user: User) -> dict[str, Any]:
    """Gives the document's layers, reviews and adjudications, and what the user may do next."""
    visible = list(layers_for(user).filter(document=document))
    listed = Q(kind__in=SUBMITTED_KINDS) | Q(
        kind=Layer.Kind.PRACTICE, pk__in=[layer.pk for layer in visible]
    )
    layers = document.layers.filter(listed).select_related("owner")
    personal = document.layers.filter(kind=Layer.Kind.PERSONAL)
    stranded = (
        stranded_for(user).filter(layer__document=document).exclude(layer__state__in=_FINISHED)
    )
    return {
        "layers": layers,
        "visible": visible,
        "own": with_own_work(document.project.documents.all(), user).get(pk=document.pk),
        "blind": is_blind(user, document),
        "untouched": [layer for layer in layers if layer.owner == user and is_untouched(layer)],
        "stranded": Counter(item.layer for item in stranded.select_related("layer__owner")).items(),
        "comparable": personal.exclude(state=Layer.State.OPEN).count() > 1,
        "adjudicable": adjudicable_by(user).filter(pk=document.pk).exists(),
        "adjudications": adjudications_for(user).filter(document=document),
        "reviewable": list(reviewable_by(user).filter(document=document)),
        "reviews": reviews_for(user).filter(layer__document=document),
    }


def describe(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    require_manager(document.project, request.user)
    form = DocumentForm(initial=vars(document), field_order=["title"], **submitted(request))
    if form.is_valid():
        describe_document(document=document, user=request.user, **form.cleaned_data)
        return redirect("document", pk)
    context = {"project": document.project, "document": document, "form": form}
    return render(request, "documents/describe.html", context)


@require_POST
def annotate(request: Request, pk: int) -> HttpResponse:
    layer, _ = start_layer(document=document_for(request.user, pk), user=request.user)
    return redirect("editor", layer.pk)


routes = [
    path("documents/<int:pk>/", show, name="document"),
    path("documents/<int:pk>/details/", describe, name="describe"),
    path("documents/<int:pk>/annotate/", annotate, name="annotate"),
]
