"""A manager turns the language model on or off, and has it read documents."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from annotator.accounts.access import project_for, require_manager
from annotator.accounts.models import Project, User
from annotator.corpus.access import document_for
from annotator.corpus.models import Document
from annotator.pages.base import Request, unless_done
from annotator.suggestions import consent, outside, readings
from annotator.suggestions.readings import Scope
from coref.errors import InputError


def project_context(project: Project, user: User) -> dict[str, Any] | None:
    if (endpoint := consent.configured()) is None:
        return None
    run, is_on = readings.latest_reading(project), bool(consent.endpoint_for(project))
    scopes = Scope if is_on and not (run and run.active) else ()
    estimates = ((s, readings.estimate(project=project, user=user, chosen=s)) for s in scopes)
    return {
        "address": endpoint.address,
        "model": endpoint.model,
        "on": is_on,
        "run": run,
        "choices": [(scope, estimate) for scope, estimate in estimates if estimate.documents],
    }


def document_context(document: Document, user: User) -> dict[str, Any] | None:
    """Offers nothing where a file's suggestions would be shown anyway."""
    project = document.project
    endpoint = consent.endpoint_for(project)
    if endpoint is None or document.outside_annotations.filter(source=outside.Source.FILE).exists():
        return None
    run = readings.latest_reading(project)
    estimate = readings.estimate(project=project, user=user, chosen=document)
    is_about_it = run and (run.active or document.revision.pk in run.revisions)
    return {
        "address": endpoint.address,
        "model": endpoint.model,
        "run": run if is_about_it else None,
        "estimate": estimate,
        "found": document.outside_annotations.defer("data").first(),
    }


@require_POST
def switch(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    if "off" in request.POST:
        consent.turn_off(project=project, user=request.user)
    else:
        consent.turn_on(project=project, user=request.user, address=request.POST.get("address", ""))
    return redirect("training", pk)


@require_POST
def read_many(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    if (scope := request.POST.get("scope", "")) not in Scope.values:
        raise InputError(_("The form came back incomplete. Reload the page and try again."))
    with unless_done(lambda: _is_reading(project)):
        readings.request_reading(project=project, user=request.user, chosen=scope)
    return redirect("training", pk)


@require_POST
def read_one(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    with unless_done(lambda: _is_reading(document.project)):
        readings.request_reading(project=document.project, user=request.user, chosen=document)
    return redirect("document", pk)


@require_safe
def progress(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    run = readings.latest_reading(project)
    if not (run and run.active):
        return HttpResponseClientRefresh()
    return render(request, "jobs/progress.html", {"run": run, "manages": True})


def _is_reading(project: Project) -> bool:
    run = readings.latest_reading(project)
    return bool(run and run.active)


routes = [
    path("projects/<int:pk>/language-model/", switch, name="switch-language-model"),
    path("projects/<int:pk>/language-model/read/", read_many, name="read-documents"),
    path("projects/<int:pk>/language-model/progress/", progress, name="reading-progress"),
    path("documents/<int:pk>/language-model/read/", read_one, name="read-document"),
]
