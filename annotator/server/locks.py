"""Processes that use the database share a lock, which restoring and migrating need alone.

A lock ends with its process, however that ends. On PostgreSQL it is an advisory lock, so it holds
across machines. On SQLite it is on a file of its own, so it holds when the database is damaged.
"""

import math
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.backends.signals import connection_created
from django.utils.translation import gettext as _

from annotator.jobs.models import HEARTBEAT, Queue, Worker
from annotator.private_files import ensure_file
from coref.errors import InputError

_KEY = int.from_bytes(b"paatra")
_PATIENCE_SECONDS = 2  # enough for a process that is ending


class InUseError(InputError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "A server, worker or command of Paatra is using this database, so nothing was "
                "changed. Stop them all, on every machine, and try again."
            )
        )


@contextmanager
def shared() -> Iterator[None]:
    """Waits until no restore or migration is under way, and keeps any from beginning."""
    if connection.vendor == "sqlite":
        with file_lock("database", alone=False):
            yield
        return
    # Each connection takes it, so it is back as soon as PostgreSQL is after a restart.
    connection_created.connect(_share)
    try:
        if connection.connection:
            _share(connection)
        yield
    finally:
        connection_created.disconnect(_share)
        _release()


@contextmanager
def exclusive() -> Iterator[None]:
    """Keeps every other process of Paatra out. Raises `InUseError` if one is there."""
    with ExitStack() as stack:
        if connection.vendor == "sqlite":
            stack.enter_context(file_lock("database", seconds=_PATIENCE_SECONDS))
        else:
            _wait_for(_take_alone, _PATIENCE_SECONDS)
            stack.callback(_release)
        if _a_worker_beats():
            raise InUseError
        yield


@contextmanager
def file_lock(name: str, *, alone: bool = True, seconds: float = math.inf) -> Iterator[None]:
    """Locks a file in the data folder through SQLite, which can do so on every system."""
    begin = "BEGIN EXCLUSIVE" if alone else "BEGIN; SELECT * FROM sqlite_master"

    def take() -> bool:
        try:
            lock.executescript(f"PRAGMA journal_mode=OFF; {begin}")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    with closing(
        sqlite3.connect(ensure_file(settings.DATA_DIR / f"{name}.lock"), timeout=0)
    ) as lock:
        _wait_for(take, seconds)
        yield


def _wait_for(take: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not take():
        if time.monotonic() > deadline:
            raise InUseError
        time.sleep(0.05)


def _share(connection: Any, **signal: Any) -> None:
    connection.connection.execute("SELECT pg_advisory_lock_shared(%s)", [_KEY])


def _take_alone() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [_KEY])
        return bool(cursor.fetchone()[0])


def _release() -> None:
    if connection.connection:
        with suppress(Error):  # a broken connection holds no lock
            connection.cursor().execute("SELECT pg_advisory_unlock_all()")


def _a_worker_beats() -> bool:
    """Version 0.1.0 takes no lock, but its workers leave a sign of life."""
    beats = Worker.objects.values_list("name", "heartbeat")
    with suppress(Error):  # the table may be missing or damaged
        if any(map(Worker.serves, Queue.values)):
            before = set(beats.all())
            time.sleep(1.5 * HEARTBEAT.total_seconds())
            return bool(set(beats.all()) - before)
    return False
