"""These pages show each person's tasks, and a team's assignments, progress and practice."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST, require_safe

from annotator.accounts.access import manages, project_for, require_manager
from annotator.accounts.models import Project, Role, User, Workflow
from annotator.agreement.findings import Finding
from annotator.corpus.access import document_for
from annotator.corpus.models import Document
from annotator.curation import practice
from annotator.curation.open_work import left_behind
from annotator.curation.progress import STAGES, progress
from annotator.curation.work import tasks
from annotator.layers import assignments, rounds, selectors, verifiers
from annotator.layers.access import layer_for
from annotator.layers.models import Layer
from annotator.pages.base import Request, refusals_on, submitted
from annotator.pages.forms import PlainForm
from coref.text.excerpts import excerpt


class SharingForm(PlainForm):
    usernames = forms.MultipleChoiceField(
        label=gettext_lazy("Among"), widget=forms.CheckboxSelectMultiple
    )
    overlap = forms.IntegerField(
        min_value=0,
        max_value=100,
        label=gettext_lazy("Overlap, in percent"),
        help_text=gettext_lazy(
            "This share of the documents, chosen at random, goes to several people."
        ),
    )
    copies = forms.IntegerField(
        min_value=2, max_value=20, label=gettext_lazy("People on each of those")
    )
    verify = forms.BooleanField(
        required=False, label=gettext_lazy("They also verify each other’s work")
    )

    def __init__(self, project: Project, **options: Any) -> None:
        members = project.memberships.filter(user__is_active=True).values_list(
            "user__username", "role"
        )
        initial = {
            "usernames": [name for name, role in members if role == Role.ANNOTATOR],
            "overlap": 100 if project.workflow == Workflow.INDEPENDENT else 0,
            "copies": 2,
        }
        super().__init__(initial=initial, **options)
        self.fields["usernames"].choices = [(name, name) for name, _role in members]  # type: ignore[attr-defined]


@require_safe
def my_work(request: Request) -> HttpResponse:
    return render(request, "team/work.html", {"tasks": tasks(request.user)})


def show_progress(request: Request, pk: int) -> HttpResponse:
    """Shows the project's progress. A POST shares out the documents that are left."""
    project = project_for(request.user, pk)
    form = SharingForm(project, **submitted(request))
    if form.is_bound:
        require_manager(project, request.user)
    if form.is_valid():
        with refusals_on(form):
            made = assignments.share_out(project=project, user=request.user, **form.cleaned_data)
            sentence = ngettext(
                "Made %(count)s assignment.", "Made %(count)s assignments.", len(made)
            )
            messages.success(request, sentence % {"count": len(made)})
            return redirect("progress", pk)
    so_far = progress(project)
    context = {
        "project": project,
        "manages": manages(project, request.user),
        "form": form,
        "unassigned": assignments.unassigned(project).count(),
        "stalled": rounds.stalled(project),
        "stages": [(name, STAGES[name], count) for name, count in so_far.documents.items()],
        "people": so_far.people,
    }
    return render(request, "team/progress.html", context)


@require_POST
def assign(request: Request, pk: int) -> HttpResponse:
    document, user = document_for(request.user, pk), request.user
    if "remove" in request.POST:
        assignments.unassign(document=document, user=user, username=str(request.POST["remove"]))
    else:
        assignments.assign(document=document, user=user, usernames=request.POST.getlist("username"))
    return redirect("document", pk)


@require_POST
def ask_verifier(request: Request, pk: int) -> HttpResponse:
    service = verifiers.take_back if "remove" in request.POST else verifiers.ask
    username = request.POST.get("remove") or request.POST.get("username", "")
    service(document=document_for(request.user, pk), user=request.user, username=username)
    return redirect("document", pk)


@require_POST
def end_round(request: Request, pk: int) -> HttpResponse:
    rounds.end(document=document_for(request.user, pk), user=request.user)
    return redirect("document", pk)


@require_POST
def set_practice(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    practice.set_practice(document=document, user=request.user, practice="on" in request.POST)
    return redirect("document", pk)


@require_safe
def score(request: Request, pk: int) -> HttpResponse:
    layer = layer_for(request.user, pk)
    result, content = practice.score(layer), selectors.context(layer).content
    mistakes = [
        Finding(
            mistake.topic,
            mistake.places,
            [excerpt(content, spans) for spans in mistake.places],
            {layer.owner.username: mistake.first, _("The gold"): mistake.second},
        )
        for mistake in result.mistakes
    ]
    context = {
        "project": layer.document.project,
        "document": layer.document,
        "layer": layer,
        "figures": result.figures,
        "findings": mistakes,
    }
    return render(request, "team/score.html", context)


def assignments_context(document: Document, user: User) -> dict[str, Any]:
    """Gives what a document's page shows of its round, its assignments and its verifiers."""
    members = document.project.memberships.filter(user__is_active=True).select_related("user")
    begun = document.layers.filter(kind=Layer.Kind.PERSONAL).values("owner")
    assigned = document.assignments.select_related("user")
    asked = document.verifiers.select_related("user")
    ended, is_manager = rounds.has_ended(document), manages(document.project, user)
    return {
        "round": "ended" if ended else rounds.is_under_way(document) and "under way",
        "not_begun": assigned.exclude(user__in=begun),
        "assignable": members.exclude(Q(user__in=assigned.values("user")) | Q(user__in=begun)),
        "verifiers": asked,
        "left_behind": left_behind(document.project, document) if is_manager else {},
        "askable": verifiers.may_ask(document, user)
        and members.exclude(Q(user__in=asked.values("user")) | Q(user=user)),
    }


routes = [
    path("work/", my_work, name="my-work"),
    path("projects/<int:pk>/progress/", show_progress, name="progress"),
    path("documents/<int:pk>/assign/", assign, name="assign"),
    path("documents/<int:pk>/verifiers/", ask_verifier, name="ask-verifier"),
    path("documents/<int:pk>/end-round/", end_round, name="end-round"),
    path("documents/<int:pk>/practice/", set_practice, name="set-practice"),
    path("layers/<int:pk>/score/", score, name="score"),
]
