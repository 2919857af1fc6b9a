"""Reads many rows a few at a time, and leaves no cursor open between them.

`QuerySet.iterator` keeps its cursor open. On SQLite in WAL mode, a write from a connection with an
open cursor fails at once if anyone has committed since, and the busy timeout does not help.
"""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def in_batches(rows: QuerySet[Row], size: int = 50) -> Iterator[Row]:
    """Yields, in order, the rows that match when reading starts, unless they are deleted since."""
    keys = list(rows.values_list("pk", flat=True))
    # Filtering again would silently drop a row that changed meanwhile, such as replaced gold.
    unfiltered = rows.order_by()
    unfiltered.query.clear_where()
    for start in range(0, len(keys), size):
        batch = keys[start : start + size]
        found = {row.pk: row for row in unfiltered.filter(pk__in=batch)}
        yield from (found.pop(key) for key in batch if key in found)
