"""Reports whether the database, the workers and Redis are working."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from annotator.jobs import broker
from annotator.jobs.models import Queue, Worker


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Answers 503 only without the database, since people can annotate with no worker or Redis."""
    try:
        parts = {"database": True, "worker": all(map(Worker.serves, Queue.values))}
    except Error:
        parts = {"database": False, "worker": False}
    if settings.REDIS_URL:
        parts["redis"] = broker.answers()
    status = "ok" if all(parts.values()) else "degraded" if parts["database"] else "failing"
    report = {part: "ok" if well else "unavailable" for part, well in parts.items()}
    return JsonResponse({"status": status, **report}, status=200 if parts["database"] else 503)
