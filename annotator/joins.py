"""Loads a row and its relations in one plain query, for the requests that every save makes.

The ORM takes several times as long to build such a query as the database does to run it.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import Model


class Join:
    """`source` is what follows FROM. It calls each model's table by the name given to it here."""

    def __init__(self, source: str, **models: type[Model]) -> None:
        self._source, self._models = source, models

    def first(self, *values: int | str) -> Sequence[Any] | None:
        """Gives an instance of each model, if any row matches."""
        with connection.cursor() as cursor:
            cursor.execute(self._sql, values)
            row = cursor.fetchone()
        if row is None:
            return None
        left, instances = iter(row), []
        for model, columns in self._columns.items():
            own = [_converted(next(left), *column) for column in columns]
            instances.append(model.from_db(connection.alias, (), own))
        return instances

    @cached_property
    def _sql(self) -> str:
        columns = (
            f'{name}."{field.column}"'
            for name, model in self._models.items()
            for field in model._meta.concrete_fields
        )
        return f"SELECT {', '.join(columns)} FROM {self._source}"

    @cached_property
    def _columns(self) -> dict[type[Model], list[tuple[Any, list[Any]]]]:
        return {
            model: [
                (one, connection.ops.get_db_converters(one) + one.get_db_converters(connection))
                for field in model._meta.concrete_fields
                for one in [field.get_col(model._meta.db_table)]
            ]
            for model in self._models.values()
        }


def _converted(value: Any, column: Any, converters: list[Any]) -> Any:
    for convert in converters:
        value = convert(value, column, connection)
    return value
