"""Tells a caller why a request failed, without using the database."""

import sqlite3
import sys
import time
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from annotator.server.logs import id_of

_SQLITE_UNWRITABLE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")
_POSTGRESQL_UNWRITABLE = ("53100", "58", "25006")  # disk full, I/O error, read-only
_POSTGRESQL_AWAY = ("08", "40", "53", "57")  # connection, deadlock, resources, shutdown
# The time of this empty file is that of the last failed write, for all of a machine's processes.
_FAILED_WRITE, _REMEMBERED_SECONDS = "failed-write", 300


def refuse(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    """Answers with the API's error object, with plain text for htmx, or with a page."""
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(detail, status=status, content_type="text/plain; charset=utf-8")
    return HttpResponse(render_to_string("refused.html", {"reason": detail}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        detail = _("Paatra does not answer to this host name. Add it to PAATRA_ALLOWED_HOSTS.")
    elif isinstance(exception, RequestDataTooBig):
        detail = _("This request is too large.")
    else:
        detail = _("This request is malformed, or has too many fields or files.")
    return refuse(request, 400, "invalid", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    where = _("The server’s log has the details, under %(request)s.") % {"request": id_of(request)}
    if outage := describe_outage(sys.exception()):
        advice = _("Try again later, or tell whoever runs the server.")
        return refuse(request, 503, "unavailable", f"{outage} {advice} {where}")
    return refuse(request, 500, "server_error", " ".join([_("Something went wrong."), where]))


def write_failed_lately() -> bool:
    """Says whether the database was found unwritable in the last five minutes."""
    try:
        failed: float = (settings.DATA_DIR / _FAILED_WRITE).stat().st_mtime
    except FileNotFoundError:
        return False
    return time.time() - failed < _REMEMBERED_SECONDS


def forget_failed_writes() -> None:
    (settings.DATA_DIR / _FAILED_WRITE).unlink(missing_ok=True)


def describe_outage(error: BaseException | None) -> str:
    """Returns a sentence if the database is unavailable or unwritable, and otherwise nothing."""
    if not isinstance(error, Error) or error.__cause__ is None:
        return ""
    if isinstance(error.__cause__, sqlite3.Error):
        code = getattr(error.__cause__, "sqlite_errorname", "")
        unwritable, away = code.startswith(_SQLITE_UNWRITABLE), code.startswith("SQLITE_BUSY")
    else:
        code = getattr(error.__cause__, "sqlstate", None) or ""
        unwritable = code.startswith(_POSTGRESQL_UNWRITABLE)
        unanswered = not code and isinstance(error, OperationalError | InterfaceError)
        away = unanswered or code.startswith(_POSTGRESQL_AWAY)
    if unwritable:
        with suppress(OSError):  # /healthz sees for itself if this folder cannot be written to
            (settings.DATA_DIR / _FAILED_WRITE).touch()
        return _("The database cannot be written to, so nothing was changed. Its disk may be full.")
    return _("The database is not answering.") if away else ""
