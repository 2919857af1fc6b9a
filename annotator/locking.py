"""Keeps transactions short. On SQLite, one that is open stops everyone else's writes."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, TypeVar

from django.db import DatabaseError, transaction

logger = logging.getLogger(__name__)

Value = TypeVar("Value")

TRIES = 4
_waiting: ContextVar[list[Callable[[], None]] | None] = ContextVar("waiting", default=None)


class Versions(Protocol):
    def __call__(self, *, lock: bool) -> object:
        """Reads something that changes, never to come back, whenever a computation's input does.

        With `lock`, it keeps that input from changing until the transaction ends.
        """


@contextmanager
def prepared(compute: Callable[[], Value], versions: Versions) -> Iterator[Value]:
    """Computes with no lock, and gives the result inside a transaction in which it is current.

    `compute` must write nothing. It is called again if the versions change meanwhile, and in the
    end with the lock held, so that steady saving cannot keep it from finishing.
    """
    for _ in range(TRIES):
        seen = versions(lock=False)
        try:
            value = compute()
        except Exception:
            if versions(lock=False) == seen:
                raise
            continue  # it may have read half of each of two versions
        with writing():
            if versions(lock=True) == seen:
                yield value
                return
    with writing():
        versions(lock=True)
        yield compute()


@contextmanager
def writing() -> Iterator[None]:
    """Is `transaction.atomic`. When the outermost one has ended well, it does what waits for it."""
    if _waiting.get() is not None:
        with transaction.atomic():
            yield
        return
    waiting: list[Callable[[], None]] = []
    token = _waiting.set(waiting)
    try:
        with transaction.atomic():
            yield
    finally:
        _waiting.reset(token)
    for task in waiting:
        try:
            task()
        except DatabaseError:  # the caller's own change is stored, and must not seem to have failed
            logger.exception("What follows from a change could not be stored")


def afterwards(task: Callable[[], None]) -> None:
    """Does the task when `writing` ends, or at once outside it.

    Unlike `on_commit`, that holds inside a caller's own transaction, which may need the result.
    The process may end first, so `server.derived` must be able to tell that it was not done.
    """
    if (waiting := _waiting.get()) is None:
        task()
    else:
        waiting.append(task)
