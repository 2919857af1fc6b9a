"""Writes and reads the library's values in JSON columns.

Each row that holds one also holds `FORMAT`. A change to the shape of these values needs a new
number, and a migration that rewrites the older rows.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db.models.expressions import RawSQL
from pydantic import TypeAdapter

FORMAT = 1

Value = TypeVar("Value")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(kind: type[Value], value: Value) -> Any:
    return _adapter(kind).dump_python(value, mode="json", exclude_defaults=True)


def encode(kind: type[Value], value: Value) -> RawSQL:
    """Is `dump` for a large value. Its JSON is written here, and not as the row is saved."""
    return RawSQL("%s", [_adapter(kind).dump_json(value, exclude_defaults=True).decode()])


def load(kind: type[Value], data: Any) -> Value:
    value: Value = _adapter(kind).validate_python(data)
    return value
