"""Reports whether the database, the workers and Redis are working."""

import os
import shutil

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from annotator.jobs import broker
from annotator.jobs.models import Queue, Worker
from annotator.server import failures

_LEAST_FREE_BYTES = 16 * 2**20


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Answers 503 only if nothing can be saved: people can annotate with no worker or Redis."""
    try:
        parts = {"worker": all(map(Worker.serves, Queue.values))}
        database = "unwritable" if _is_unwritable() else "ok"
    except Error:
        parts, database = {"worker": False}, "unavailable"
    if settings.REDIS_URL:
        parts["redis"] = broker.answers()
    status = "failing" if database != "ok" else "ok" if all(parts.values()) else "degraded"
    report = {part: "ok" if well else "unavailable" for part, well in parts.items()}
    return JsonResponse(
        {"status": status, "database": database, **report}, status=200 if database == "ok" else 503
    )


def _is_unwritable() -> bool:
    """Tries no write, which would wait for other writers. PostgreSQL's disk cannot be seen."""
    if failures.write_failed_lately():
        return True
    folder = settings.DATA_DIR
    return connection.vendor == "sqlite" and (
        not os.access(folder, os.W_OK) or shutil.disk_usage(folder).free < _LEAST_FREE_BYTES
    )
