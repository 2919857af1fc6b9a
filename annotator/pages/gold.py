"""These pages reopen gold, and approve a layer without a verifier."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from annotator.accounts.access import require_manager
from annotator.accounts.models import User
from annotator.corpus.access import document_for
from annotator.corpus.models import Document
from annotator.curation import adjudications, approval, gold, reopenings
from annotator.curation.access import adjudications_for, gold_for, replaced_gold_for
from annotator.curation.models import Gold
from annotator.layers import selectors
from annotator.layers.access import layer_for, require_owner
from annotator.layers.models import Layer
from annotator.pages.base import Request, refusals_on, seen_version, submitted
from annotator.pages.forms import PlainForm


class ReopeningForm(PlainForm):
    username = forms.ChoiceField(label=gettext_lazy("Give it to"))
    note = forms.CharField(
        label=gettext_lazy("What should they change?"), widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, found: Gold, **options: Any) -> None:
        super().__init__(**options)
        names = [person.username for person in reopenings.candidates(found)]
        self.fields["username"].choices = zip(names, names, strict=True)  # type: ignore[attr-defined]


def reopen(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    require_manager(document.project, request.user)
    form = ReopeningForm(gold.require_current(document), **submitted(request))
    if form.is_valid():
        with refusals_on(form):
            reopenings.reopen(document=document, user=request.user, **form.cleaned_data)
            return redirect("document", pk)
    context = {"project": document.project, "document": document, "form": form}
    return render(request, "gold/reopen.html", context)


@require_POST
def hand_over(request: Request, pk: int) -> HttpResponse:
    document, username = document_for(request.user, pk), request.POST.get("username", "")
    reopenings.hand_over(document=document, user=request.user, username=username)
    return redirect("document", pk)


@require_POST
def cancel(request: Request, pk: int) -> HttpResponse:
    reopenings.cancel(document=document_for(request.user, pk), user=request.user)
    messages.success(request, _("The earlier gold is the gold again."))
    return redirect("document", pk)


def approve(request: Request, pk: int) -> HttpResponse:
    """Shows what the layer changes in any earlier gold. A POST makes it gold."""
    layer, user = layer_for(request.user, pk), request.user
    require_owner(layer, user)
    adjudication = adjudications_for(user).filter(layer=layer).first()
    if request.method == "POST":
        if adjudication:
            adjudications.approve(
                adjudication=adjudication, user=user, version=seen_version(request)
            )
        else:
            approval.approve(layer=layer, user=user, version=seen_version(request))
        messages.success(request, _("It is now this document’s gold."))
        return redirect("document", layer.document_id)
    context = {
        "project": layer.document.project,
        "document": layer.document,
        "layer": layer,
        "adjudication": adjudication,
        **differences_context(replaced_gold_for(user, layer), layer),
    }
    return render(request, "gold/approve.html", context)


def differences_context(earlier: Gold | None, layer: Layer) -> dict[str, Any]:
    """Gives what gold/differences.html shows."""
    return {
        "earlier": earlier,
        "differences": gold.differences(earlier, layer),
        "content": selectors.context(layer).content,
        "lost": earlier and earlier.snapshot.layer.stranded.filter(cleared=False),
    }


def gold_context(document: Document, user: User, *, is_manager: bool) -> dict[str, Any]:
    """Gives what a document's page shows of its gold."""
    reopening, successors = gold.open_reopening(document), []
    if is_manager and reopening and reopening.layer.state != Layer.State.IN_REVIEW:
        successors = [
            p for p in reopenings.candidates(reopening.gold) if p != reopening.layer.owner
        ]
    return {
        "gold": gold_for(user).filter(document=document).annotate(held=gold.is_held()).first(),
        "has_gold": document.golds.filter(current=True).exists(),
        "reopening": reopening,
        "successors": successors,
        "approvable": list(approval.approvable_by(user).filter(document=document)),
    }


routes = [
    path("documents/<int:pk>/reopen/", reopen, name="reopen"),
    path("documents/<int:pk>/reopening/hand-over/", hand_over, name="hand-over"),
    path("documents/<int:pk>/reopening/cancel/", cancel, name="cancel-reopening"),
    path("layers/<int:pk>/approve/", approve, name="approve"),
]
