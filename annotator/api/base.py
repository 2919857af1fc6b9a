from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.fields import empty
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotator.accounts.models import User
from annotator.api.field_names import check_names
from annotator.api.inspector import AutoSchema
from coref.errors import InputError

Item = TypeVar("Item")
Input = serializers.Serializer[Any]

_PAGE, _SHORT_PAGE = 1000, 20


class Paging(Input):
    limit = serializers.IntegerField(
        min_value=1,
        max_value=1_000_000,
        required=False,
        help_text=f"By default {_PAGE}, or {_SHORT_PAGE} for searches, cases, findings and models.",
    )
    offset = serializers.IntegerField(min_value=0, default=0)


class _AlwaysJSON(DefaultContentNegotiation):
    """Or a client that accepts only the type of the file that it asks for would be refused."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class Endpoint(APIView):
    """A route of the API. A handler takes only the fields that its schema declares."""

    content_negotiation_class = _AlwaysJSON

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method not in self.allowed_methods:
            return
        handler = getattr(self, request.method.lower())
        declared = getattr(handler, "kwargs", {}).get("schema", AutoSchema)()
        declared.view = self
        body, query = (declared.get_request_serializer() or Input)(), Input()
        for parameters in declared.get_override_parameters():
            query.fields.update(parameters().get_fields())
        for name in request.query_params.keys() & body.fields.keys() - query.fields.keys():
            raise InputError(_("“%(name)s” belongs in the request’s body.") % {"name": name})
        check_names(query, request.query_params)
        check_names(body, _body_of(request))

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def given(self, shape: type[Input]) -> dict[str, Any]:
        """The request's body, checked."""
        given = _checked(shape(data=self.request.data))
        if self.request.method == "PATCH" and not given:
            fields = ", ".join(map(str, shape().fields))
            raise InputError(f"This changes nothing. Give any of {fields}.")
        return given

    def asked(self, shape: type[Input]) -> dict[str, Any]:
        """The request's query string, checked."""
        return _checked(shape(data=self.request.query_params))

    def page(self, items: Iterable[Item], show: Callable[[Item], Any]) -> Response:
        return self._paged(items, lambda chosen: map(show, chosen), _PAGE)

    def short_page(
        self, items: Iterable[Item], show_all: Callable[[list[Item]], Iterable[Any]]
    ) -> Response:
        """For items that each take work to show."""
        return self._paged(items, show_all, _SHORT_PAGE)

    def _paged(
        self, items: Iterable[Item], show_all: Callable[[list[Item]], Iterable[Any]], usual: int
    ) -> Response:
        paginator = LimitOffsetPagination()
        paginator.default_limit = self.asked(Paging).get("limit", usual)
        chosen: list[Any] = paginator.paginate_queryset(cast(Any, items), self.request) or []
        return paginator.get_paginated_response(list(show_all(chosen)))


class OpenEndpoint(Endpoint):
    """Needs no token. Where it changes something, a secret in its address is the authority."""

    authentication_classes = ()
    permission_classes = ()


def _body_of(request: Request) -> Mapping[str, Any]:
    data: object = request.data
    if isinstance(data, QueryDict):  # a form from a browser carries its proof of origin
        return MultiValueDict({k: v for k, v in data.lists() if k != "csrfmiddlewaretoken"})
    if not isinstance(data, Mapping | None):
        raise InputError(_("The request’s body must be an object with named fields."))
    return data or {}


def _checked(serializer: Input) -> dict[str, Any]:
    for field in serializer.fields.values():  # or a flag that a form leaves out would be False
        field.default_empty_html = empty
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
