"""Shows a service's refusal as a page, or as plain text for htmx."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import middleware
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from annotator.errors import ConflictError
from coref.errors import InputError

_STATUS = {InputError: 400, PermissionDenied: 403, ConflictError: 409}


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    def handle_no_permission(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> Any:
        if getattr(request, "htmx", None):  # it would put the login page inside a panel
            return _plain(
                _("Your login has ended. Log in again in another tab, then go on here."), 401
            )
        return super().handle_no_permission(request, view_func)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), None)
        if status is None:
            return None
        if getattr(request, "htmx", None):
            return _plain(str(error), status)
        return render(request, "refused.html", {"reason": str(error)}, status=status)


def _plain(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
