"""Checks a password under the limit on wrong tries, and says why a login has ended."""

from axes.helpers import get_client_ip_address
from axes.utils import reset
from django.conf import settings
from django.contrib.auth import SESSION_KEY, authenticate
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.models import User
from coref.errors import InputError


def require_password(request: HttpRequest, user: User, password: str) -> None:
    """Counts a wrong password as a failed login. Call it outside any transaction."""
    if authenticate(request, username=user.username, password=password) != user:
        raise InputError(_("That is not your present password."))
    reset(ip=get_client_ip_address(request), username=user.username)


def locked_out(request: HttpRequest, *_from_axes: object) -> HttpResponse:
    """Answers in place of any view in which too many passwords were wrong."""
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    reason = ngettext(
        "The password for %(name)s was wrong too often. Using it from this computer is paused "
        "for %(count)s minute.",
        "The password for %(name)s was wrong too often. Using it from this computer is paused "
        "for %(count)s minutes.",
        minutes,
    ) % {"name": vars(request)["axes_credentials"]["username"], "count": minutes}
    if request.path.startswith("/api/"):
        return JsonResponse({"code": "throttled", "detail": reason}, status=429)
    return render(request, "locked_out.html", {"reason": reason}, status=429)


def why_ended(request: HttpRequest) -> str:
    """Returns a sentence if the browser was logged in, and logging in again would not help."""
    pk = request.session.get(SESSION_KEY)
    if pk and User.objects.filter(pk=pk, is_active=False).exists():
        return _("Your access has ended: an administrator has deactivated your account.")
    return ""
