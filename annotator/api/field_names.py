"""Refuses input that a serializer would ignore, since a misspelt option can do lasting harm."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.serializers import DictField, Field, ListField, ListSerializer, Serializer

from coref.errors import InputError

_LONGEST_SHOWN = 100
_LISTS = (ListField, ListSerializer)


def check_request(request: Request, body: Serializer[Any], queries: Iterable[Any]) -> None:
    query = Serializer[Any]()
    for one in queries:
        query.fields.update(one().get_fields())
    for name in request.query_params.keys() & body.fields.keys() - query.fields.keys():
        raise InputError(_("“%(name)s” belongs in the request’s body.") % {"name": name})
    check_names(query, request.query_params)
    data: object = request.data
    if isinstance(data, MultiValueDict):  # a form from a browser carries its proof of origin
        data = MultiValueDict({k: v for k, v in data.lists() if k != "csrfmiddlewaretoken"})
    if not isinstance(data, Mapping | None):
        raise InputError(_("The request’s body must be an object with named fields."))
    check_names(body, data)


def require_known(names: Iterable[str], known: Collection[str], path: str = "") -> None:
    """Refuses the first name that is not known. `path` leads to the object that has them."""
    for name in names:
        if name not in known:
            shown = name[:_LONGEST_SHOWN]
            [nearest] = get_close_matches(shown.lower(), known, n=1, cutoff=0) or [""]
            message = (
                _("“%(name)s” is not known here. The nearest known field is “%(nearest)s”.")
                if nearest
                else _("“%(name)s” is not known here. Nothing is expected in its place.")
            )
            raise InputError(message % {"name": path + shown, "nearest": path + nearest})


def check_names(field: "Field[Any, Any, Any, Any]", data: object, path: str = "") -> None:
    """Checks the names at every depth of a body or a query string. Values are checked later."""
    if isinstance(field, Serializer) and isinstance(data, Mapping):
        is_form = isinstance(data, MultiValueDict)
        names = [_field_of(key, field.fields) for key in data] if is_form else data
        require_known(names, field.fields.keys(), path)
        for name, child in field.fields.items():
            if isinstance(data, MultiValueDict):
                _require_one_value(child, data.getlist(name), path + name)
            check_names(child, child.get_value(data), f"{path}{name}.")
    elif isinstance(field, _LISTS) and isinstance(data, list) and field.child is not None:
        for item in data:
            check_names(field.child, item, path)
    elif isinstance(field, DictField) and isinstance(data, Mapping):
        for key, item in data.items():
            check_names(field.child, item, f"{path}{key}.")


def _field_of(key: str, fields: Mapping[str, Any]) -> str:
    """A form writes the items of a list as `name[0]`, and those of an object as `name.key`."""
    for pattern, kinds in ((r"(\w+)\[\d+\]", _LISTS), (r"(\w+)\..", (DictField, Serializer))):
        if (match := re.match(pattern, key)) and isinstance(fields.get(match[1]), kinds):
            return match[1]
    return key


def _require_one_value(field: object, values: list[object], name: str) -> None:
    if len(values) > 1 and not isinstance(field, _LISTS):
        raise InputError(_("“%(name)s” is given more than once. Give one value.") % {"name": name})
