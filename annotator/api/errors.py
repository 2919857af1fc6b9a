"""Every error is `{"code": …, "detail": …}`, with a sentence for a person in `detail`."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotator.errors import ConflictError
from annotator.layers import selectors
from annotator.layers.operations import StaleVersionError
from coref.errors import InputError


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, StaleVersionError):
        return _error(409, "stale_version", str(error), **selectors.state(error.layer))
    if isinstance(error, ConflictError):
        return _error(409, "conflict", str(error))
    if isinstance(error, InputError):
        return _error(400, "invalid", str(error))
    if isinstance(error, exceptions.ValidationError):
        return _error(400, "invalid", _sentences(error.detail))
    response = exception_handler(
        exceptions.NotFound() if isinstance(error, Http404) else error, context
    )
    if response is not None:
        response.data["code"] = response.data["detail"].code
    return response


def _error(status: int, code: str, detail: str, /, **more: Any) -> Response:
    return Response({"code": code, "detail": detail, **more}, status=status)


def _sentences(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{field}: {_sentences(problem)}" for field, problem in detail.items())
    return " ".join(map(_sentences, detail)) if isinstance(detail, list) else str(detail)


@csrf_exempt
@login_not_required
def no_such_route(request: HttpRequest, path: str) -> JsonResponse:
    hint = [] if path.endswith("/") else [_("Routes end with a slash.")]
    detail = " ".join([_("There is no such route."), *hint])
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)
