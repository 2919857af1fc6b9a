from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from annotator.jobs import services
from annotator.jobs.access import run_for
from annotator.pages.base import Request


@require_safe
def progress(request: Request, pk: int) -> HttpResponse:
    """Shows an active run to a page that polls, and has that page load again once it has ended."""
    run = run_for(request.user, pk)
    if not run.active:
        return HttpResponseClientRefresh()
    return render(request, "jobs/progress.html", {"run": run})


@require_POST
def cancel(request: Request, pk: int) -> HttpResponse:
    """Cancels the run. The page that shows the run is polling for it, so it needs no answer."""
    services.cancel(run=run_for(request.user, pk))
    return HttpResponse(status=204)


routes = [
    path("runs/<int:pk>/", progress, name="run-progress"),
    path("runs/<int:pk>/cancel/", cancel, name="cancel-run"),
]
