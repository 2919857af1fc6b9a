"""Lets each person choose the interface's language, which otherwise is their browser's.

A choice is kept in a cookie, for the pages before a login, and in the account, for any browser.
"""

from functools import cache
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog, set_language

from annotator.accounts.models import User
from coref.errors import InputError

_CHOSEN = "language"  # in the session, from a choice on the login page until the login


class AccountLanguageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if isinstance(request.user, User) and _is_offered(request.user.language):
            translation.activate(request.user.language)


@login_not_required
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if not _is_offered(language):
        raise InputError(translation.gettext("Paatra does not speak that language."))
    if isinstance(request.user, User):
        _keep(request.user, language)
    else:
        request.session[_CHOSEN] = language
    return set_language(request)


@receiver(user_logged_in)
def keep_choice(request: HttpRequest, user: User, **more: Any) -> None:
    if language := request.session.pop(_CHOSEN, ""):
        _keep(user, language)


@login_not_required
@require_safe
@cache_control(max_age=365 * 24 * 60 * 60, immutable=True)
def catalogue(request: HttpRequest, language: str) -> HttpResponse:
    if not _is_offered(language):
        raise Http404
    return HttpResponse(_script(language), "text/javascript; charset=utf-8")


def catalogue_url() -> str:
    """Gives the address of the scripts' translations, which changes whenever they do."""
    language = translation.get_language()
    version = sha256(_script(language)).hexdigest()[:12]
    return reverse("js-catalogue", args=[language], query={"v": version})


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog().get(HttpRequest()).content


def _is_offered(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def _keep(user: User, language: str) -> None:
    user.language = language
    user.save(update_fields=["language"])


routes = [
    path("language/", choose, name="choose-language"),
    path("messages/<str:language>.js", catalogue, name="js-catalogue"),
]
