from django.http import HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from annotator.jobs import services
from annotator.jobs.access import run_for
from annotator.pages.base import Request


@require_POST
def cancel(request: Request, pk: int) -> HttpResponse:
    """Cancels the run. The page that shows the run is polling for it, so it needs no answer."""
    services.cancel(run=run_for(request.user, pk))
    return HttpResponse(status=204)


routes = [path("runs/<int:pk>/cancel/", cancel, name="cancel-run")]
