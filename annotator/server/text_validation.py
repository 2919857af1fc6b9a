"""Refuses a request with a NUL or half a surrogate pair, which a database cannot store as text."""

import re
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework.parsers import JSONParser

from annotator.server.failures import refuse
from coref.errors import InputError

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_DEEPEST = 100


def _check(value: object, depth: int = 0) -> None:
    if depth > _DEEPEST:
        raise InputError(_("This is nested too deeply."))
    if isinstance(value, str):
        if _NOT_TEXT.search(value):
            raise InputError(
                _(
                    "This holds a NUL or half of a character, which is not text. Nothing was "
                    "changed."
                )
            )
    elif isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            _check(part, depth + 1)


class TextValidationMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            _check([request.path, request.COOKIES, *request.headers.values()])
            _check([*request.GET.lists(), *request.POST.lists()])
        except InputError as error:
            return refuse(request, 400, "invalid", str(error))
        if not request.headers.get("Authorization", "").isascii():
            return refuse(request, 400, "invalid", _("A token has only letters and digits."))
        return self.get_response(request)


class TextValidationJSONParser(JSONParser):
    def parse(self, *arguments: Any, **options: Any) -> Any:
        try:
            data = super().parse(*arguments, **options)
        except RecursionError:
            raise InputError(_("This is nested too deeply.")) from None
        _check(data)
        return data
