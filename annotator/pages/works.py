"""This page puts documents in a work, in order."""

from django import forms
from django.db.models import F, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy

from annotator.accounts.access import project_for, require_manager
from annotator.accounts.models import Project
from annotator.characters.access import work_for
from annotator.characters.works import arrange
from annotator.corpus.models import Work
from annotator.pages.base import Request, refusals_on, submitted, whole_number
from annotator.pages.forms import PlainForm

_MOST_OFFERED = 300  # of the documents that are in no work, the latest


class WorkForm(PlainForm):
    title = forms.CharField(label=gettext_lazy("Title"), max_length=200)


def add(request: Request, pk: int) -> HttpResponse:
    return _arrange(request, project_for(request.user, pk), None)


def edit(request: Request, pk: int) -> HttpResponse:
    work = work_for(request.user, pk)
    return _arrange(request, work.project, work)


def _arrange(request: Request, project: Project, work: Work | None) -> HttpResponse:
    require_manager(project, request.user)
    form = WorkForm(initial={"title": work.title if work else ""}, **submitted(request))
    if form.is_valid():
        with refusals_on(form):
            ticked = list(map(whole_number, request.POST.getlist("document")))
            # One with no number comes after those that have one.
            ticked.sort(key=lambda pk: whole_number(request.POST.get(f"place-{pk}") or "1000000"))
            title = form.cleaned_data["title"]
            work = arrange(
                project=project, user=request.user, work=work, title=title, documents=ticked
            )
            return redirect(reverse("cast", args=[project.pk], query={"work": work.pk}))
    loose = project.documents.filter(work=None, archived=False).order_by("-pk")[:_MOST_OFFERED]
    offered = Q(pk__in=list(loose.values_list("pk", flat=True))) | (Q(work=work) if work else Q())
    documents = project.documents.filter(offered).order_by(
        F("work").asc(nulls_last=True), "position", "pk"
    )
    context = {"project": project, "form": form, "work": work, "documents": documents}
    return render(request, "characters/work.html", context)


routes = [
    path("projects/<int:pk>/works/new/", add, name="new-work"),
    path("works/<int:pk>/edit/", edit, name="edit-work"),
]
