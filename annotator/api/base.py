"""These are the base classes of the API's views."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, ClassVar, TypeVar, cast

from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.fields import empty
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotator.accounts.models import User
from annotator.api.field_names import check_request
from annotator.api.pagination import PageQuery, Pagination
from annotator.api.schema import AutoSchema
from coref.errors import InputError

Item = TypeVar("Item")
Input = serializers.Serializer[Any]


class Endpoint(APIView):
    """A handler takes only the `request` and `parameters` of its `extend_schema`.

    It reads them, validated, as `body` and `query`, once it has found what the address names.
    """

    pagination_class = Pagination

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in self.allowed_methods:
            handler = getattr(self, request.method.lower())
            declared = getattr(handler, "kwargs", {}).get("schema", AutoSchema)()
            declared.view = self
            self._body = (declared.get_request_serializer() or Input)(data=request.data)
            self._queries = declared.get_override_parameters()
            check_request(request, self._body, self._queries)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Ignores `Accept`, which may name only the type of the file that is asked for."""
        return JSONRenderer(), JSONRenderer.media_type

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @cached_property
    def body(self) -> dict[str, Any]:
        body = _validate(self._body) if self._body.fields else {}
        if self.request.method == "PATCH" and not body:
            fields = ", ".join(self._body.fields)
            raise InputError(
                _("This changes nothing. Give any of %(fields)s.") % {"fields": fields}
            )
        return body

    @cached_property
    def query(self) -> dict[str, Any]:
        [own] = (query for query in self._queries if query is not PageQuery)
        return _validate(own(data=self.request.query_params))

    @cached_property
    def paginator(self) -> Pagination:
        return self.pagination_class()

    def paginate(self, items: Iterable[Item]) -> list[Item]:
        return self.paginator.paginate_queryset(cast(Any, items), self.request) or []

    def page(self, items: Iterable[Item], show: Callable[[Item], Any]) -> Response:
        return self.paginator.get_paginated_response(list(map(show, self.paginate(items))))


class OpenEndpoint(Endpoint):
    """Needs no token. Where it changes something, a secret in its address is the authority."""

    authentication_classes = ()
    permission_classes = ()


class ActionEndpoint(Endpoint):
    """Serves several routes under `prefix`, each of which calls one service on the same object."""

    prefix: ClassVar[str]
    service: Any = None
    serializer_class: type[Input] | None = None
    description = ""

    @classmethod
    def route(
        cls, name: str, service: Callable[..., object], body: type[Input] | None, description: str
    ) -> URLPattern:
        view = cls.as_view(service=service, serializer_class=body, description=description)
        return path(f"{cls.prefix}/<int:pk>/{name}/", view)


def _validate(serializer: Input) -> dict[str, Any]:
    for field in serializer.fields.values():  # or a flag that a form leaves out would be False
        field.default_empty_html = empty
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
