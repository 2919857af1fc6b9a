"""Stores a file in the database in parts, so that it is never all in memory or in one write."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from django.db.models import QuerySet

from annotator.jobs.turns import Turns

PART_BYTES = 2**20

Turn = Callable[[], AbstractContextManager[None]]


def write_parts(stream: IO[bytes], create: Callable[..., object], turn: Turn) -> None:
    """Calls `create` with the `number` and `data` of each part, in a turn of its own."""
    stream.seek(0)
    for number, data in enumerate(iter(lambda: stream.read(PART_BYTES), b"")):
        with turn():
            create(number=number, data=data)


def read_parts(parts: QuerySet[Any]) -> Iterator[bytes]:
    """Reads with a query for each part, so that a slow download keeps no cursor open."""
    for pk in list(parts.values_list("pk", flat=True)):
        yield bytes(parts.get(pk=pk).data)


@contextmanager
def joined_parts(parts: QuerySet[Any]) -> Iterator[IO[bytes]]:
    with TemporaryFile() as stream:
        stream.writelines(read_parts(parts))
        yield stream


def delete_parts(parts: QuerySet[Any], turn: Turn | None = None) -> None:
    turn = turn or Turns().take
    for pk in list(parts.values_list("pk", flat=True)):
        with turn():
            parts.filter(pk=pk).delete()
