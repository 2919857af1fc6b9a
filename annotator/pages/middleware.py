"""Sends people to log in, and shows a refusal as a page, or as plain text for htmx."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth import middleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from annotator import logins
from annotator.errors import ConflictError
from coref.errors import InputError

_STATUS = {InputError: 400, PermissionDenied: 403, ConflictError: 409}


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    def handle_no_permission(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> Any:
        reason = logins.why_ended(request)
        if getattr(request, "htmx", None):  # it would put the login page inside a panel
            again = _("Your login has ended. Log in again in another tab, then go on here.")
            return _plain(reason or again, 401)
        if reason:
            messages.error(request, reason)
        if request.method in ("GET", "HEAD"):
            return super().handle_no_permission(request, view_func)
        if not reason:
            messages.info(request, _("Your login had ended, so nothing was changed."))
        return redirect_to_login(_page_of_form(request))


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), None)
        if status is None:
            return None
        if getattr(request, "htmx", None):
            return _plain(str(error), status)
        return render(request, "refused.html", {"reason": str(error)}, status=status)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Gives a page to someone who opens the address to which a form is sent."""
        if response.status_code == 405 and request.method == "GET" and not response.content:
            reason = _("This address only takes a form, and has nothing to show.")
            response.content = render(request, "refused.html", {"reason": reason}).content
        return response


def _page_of_form(request: HttpRequest) -> str:
    """Returns the page that sent a form, since the form's own address may take no GET."""
    referer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referer, {request.get_host()}):
        return "/"
    return urlsplit(referer)._replace(scheme="", netloc="").geturl()


def _plain(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
