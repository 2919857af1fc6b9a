"""These pages show and describe a document."""

from collections import Counter

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from annotator.accounts.access import manages, require_manager
from annotator.corpus.access import document_for
from annotator.corpus.services import describe_document
from annotator.curation import gold
from annotator.curation.access import adjudications_for, gold_for, reviews_for
from annotator.curation.adjudications import adjudicable_by
from annotator.curation.approval import approvable_by
from annotator.curation.reopenings import candidates
from annotator.curation.stranded import stranded_for
from annotator.curation.work import reviewable_by
from annotator.layers import rounds, verifiers
from annotator.layers.access import SUBMITTED_KINDS, is_blind, layers_for, with_own_work
from annotator.layers.models import Layer
from annotator.layers.services import is_untouched, start_layer
from annotator.pages.base import Request, submitted
from annotator.pages.forms import DocumentForm

_FINISHED = (Layer.State.APPROVED, Layer.State.CLOSED)


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    document, user = document_for(request.user, pk), request.user
    revision = document.revision
    text = revision.text
    visible = list(layers_for(user).filter(document=document))
    listed = Q(kind__in=SUBMITTED_KINDS) | Q(
        kind=Layer.Kind.PRACTICE, pk__in=[layer.pk for layer in visible]
    )
    layers = document.layers.filter(listed).select_related("owner")
    personal = document.layers.filter(kind=Layer.Kind.PERSONAL)
    assignments = document.assignments.select_related("user")
    ended = rounds.has_ended(document)
    found = gold_for(user).filter(document=document).annotate(held=gold.is_held()).first()
    stranded = (
        stranded_for(user).filter(layer__document=document).exclude(layer__state__in=_FINISHED)
    )
    is_manager, reopening = manages(document.project, user), gold.open_reopening(document)
    can_hand_over = is_manager and reopening and reopening.layer.state != Layer.State.IN_REVIEW
    asked = document.verifiers.select_related("user")
    context = {
        "project": document.project,
        "document": document,
        "revision": revision,
        "sentences": [text.words[tokens.start : tokens.stop] for tokens in text.sentence_tokens],
        "layers": layers,
        "own": with_own_work(document.project.documents.all(), user).get(pk=pk),
        "round": "ended" if ended else rounds.is_under_way(document) and "under way",
        "comparable": personal.exclude(state=Layer.State.OPEN).count() > 1,
        "not_begun": assignments.exclude(user__in=personal.values("owner")),
        "assignable": document.project.memberships.exclude(
            Q(user__in=assignments.values("user")) | Q(user__in=personal.values("owner"))
        ).select_related("user"),
        "adjudicable": adjudicable_by(user).filter(pk=pk).exists(),
        "adjudications": adjudications_for(user).filter(document=document),
        "untouched": [layer for layer in layers if layer.owner == user and is_untouched(layer)],
        "stranded": Counter(item.layer for item in stranded.select_related("layer__owner")).items(),
        "visible": visible,
        "reviewable": list(reviewable_by(user).filter(document=document)),
        "blind": is_blind(user, document),
        "reviews": reviews_for(user).filter(layer__document=document),
        "gold": found,
        "reopening": reopening,
        "successors": can_hand_over
        and reopening
        and [person for person in candidates(reopening.gold) if person != reopening.layer.owner],
        "approvable": list(approvable_by(user).filter(document=document)),
        "verifiers": asked,
        "askable": verifiers.may_ask(document, user)
        and document.project.memberships.exclude(
            Q(user__in=asked.values("user")) | Q(user=user)
        ).select_related("user"),
        "has_gold": document.golds.filter(current=True).exists(),
        "manages": is_manager,
    }
    return render(request, "documents/show.html", context)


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
