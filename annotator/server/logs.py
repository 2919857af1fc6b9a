"""Gives each request an id, and logs those that fail under it."""

import logging
import secrets
import sys
import time
from collections.abc import Callable
from typing import Any

from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils.encoding import escape_uri_path

logger = logging.getLogger("paatra.request")

_SLOW_SECONDS = 5


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request.META["paatra.id"] = secrets.token_hex(4)
        started = time.monotonic()
        response = self.get_response(request)
        seconds = time.monotonic() - started
        response["X-Request-ID"] = id_of(request)
        if response.status_code >= 400 or seconds > _SLOW_SECONDS:
            logger.log(
                logging.ERROR if response.status_code >= 500 else logging.WARNING,
                "%s %s %s gave %s in %.0f ms, for %s at %s",
                *(id_of(request), request.method, _path(request), response.status_code),
                *(1000 * seconds, _who(request), request.META.get("REMOTE_ADDR")),
                exc_info=request.META.get("paatra.error"),
            )
        return response


def id_of(request: HttpRequest) -> str:
    return str(request.META.get("paatra.id", ""))


@receiver(got_request_exception)
def _keep_error(request: HttpRequest, **signal: Any) -> None:
    request.META["paatra.error"] = sys.exception()


def _path(request: HttpRequest) -> str:
    """Returns the path without its query, and without any part that may be a link's secret."""
    path = request.path
    for value in request.resolver_match.kwargs.values() if request.resolver_match else ():
        if isinstance(value, str) and len(value) >= 16 and "/" not in value:
            path = path.replace(value, "*")
    return escape_uri_path(path)


def _who(request: HttpRequest) -> str:
    """Names the user only if they are loaded already, since the database may be what failed."""
    user = vars(request).get("user")
    user = getattr(user, "_wrapped", user)
    return getattr(user, "username", "") or "nobody"
