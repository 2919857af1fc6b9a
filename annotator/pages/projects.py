"""These pages list, create, show and configure projects."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotator.accounts import services
from annotator.accounts.access import (
    manages,
    project_for,
    require_manager,
    require_may_start_projects,
    reviews_in,
)
from annotator.curation.access import gold_for
from annotator.curation.gold import corpus_of
from annotator.curation.models import Gold
from annotator.curation.progress import gold_counts
from annotator.curation.work import task_counts, tasks
from annotator.layers import rounds
from annotator.layers.access import SUBMITTED_KINDS, with_own_work
from annotator.layers.assignments import with_words
from annotator.layers.models import Assignment, Layer
from annotator.pages.base import Request, refusals_on, submitted
from annotator.pages.forms import ProjectForm, SettingsForm

_DOCUMENTS_PER_PAGE = 100


@require_safe
def home(request: Request) -> HttpResponse:
    memberships = request.user.memberships.select_related("project").order_by("project__name")
    golds, waiting = gold_counts(request.user), task_counts(request.user)
    cards = [(m, *golds.get(m.project_id, (0, 0)), waiting[m.project_id]) for m in memberships]
    return render(request, "projects/list.html", {"cards": cards})


@require_safe
def glossary(request: Request) -> HttpResponse:
    return render(request, "glossary.html")


def _in_own_language() -> dict[str, str | None]:
    """Someone who reads the pages in English says nothing by that of their texts."""
    return {} if get_language() == "en" else {"language": get_language()}


def create(request: Request) -> HttpResponse:
    require_may_start_projects(request.user)
    form = ProjectForm(initial=_in_own_language(), **submitted(request))
    if form.is_valid():
        with refusals_on(form):
            project = services.create_project(user=request.user, **form.cleaned_data)
            return redirect("project", project.pk)
    return render(request, "projects/create.html", {"form": form})


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    user, archived = request.user, "archived" in request.GET
    layers = Layer.objects.filter(kind__in=SUBMITTED_KINDS)
    begun = layers.filter(kind=Layer.Kind.PERSONAL, document=OuterRef("document"))
    not_begun = Assignment.objects.filter(~Exists(begun.filter(owner=OuterRef("user"))))
    documents = (
        with_own_work(with_words(project.documents.filter(archived=archived)), user)
        .annotate(is_gold=Exists(Gold.objects.filter(current=True, document=OuterRef("pk"))))
        .select_related("work")
        .prefetch_related(
            Prefetch("layers", layers.select_related("owner")),
            Prefetch("assignments", not_begun.select_related("user")),
        )
    )
    context = {
        "project": project,
        "manages": manages(project, request.user),
        "documents": Paginator(documents, _DOCUMENTS_PER_PAGE).get_page(request.GET.get("page")),
        "may_export": reviews_in(project, user),
        "gold_count": documents.filter(is_gold=True).count(),
        "gold_on_offer": gold_for(user).filter(pk__in=corpus_of(project)).exists(),
        "stalled": set(rounds.stalled(project).values_list("pk", flat=True)),
        "archived": archived,
        "archived_count": project.documents.filter(archived=True).count(),
        "tasks": tasks(user, project),
    }
    return render(request, "projects/show.html", context)


def configure(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    form = SettingsForm(initial=vars(project), **submitted(request))
    if form.is_valid():
        with refusals_on(form):
            services.configure_project(project=project, user=request.user, **form.cleaned_data)
            messages.success(request, _("Settings saved."))
            return redirect("project", pk)
    context = {"project": project, "form": form, "manages": True}
    return render(request, "projects/settings.html", context)


routes = [
    path("", home, name="home"),
    path("glossary/", glossary, name="glossary"),
    path("projects/new/", create, name="new-project"),
    path("projects/<int:pk>/", show, name="project"),
    path("projects/<int:pk>/settings/", configure, name="settings"),
]
