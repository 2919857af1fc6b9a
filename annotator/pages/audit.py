"""This page shows a project's audit trail."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from annotator.accounts.access import project_for
from annotator.accounts.audit import trail_for
from annotator.pages.base import Request

_ENTRIES_PER_PAGE = 100


@require_safe
def trail(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    pages = Paginator(trail_for(request.user, project), _ENTRIES_PER_PAGE)
    entries = pages.get_page(request.GET.get("page"))
    context = {"project": project, "manages": True, "entries": entries}
    return render(request, "audit/trail.html", context)


routes = [path("projects/<int:pk>/audit/", trail, name="audit")]
