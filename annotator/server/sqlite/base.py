"""Gives SQLite's one write lock to writers in the order in which they come, across processes.

SQLite's own waiting is to try again at growing intervals, of up to 100 ms. So the lock stands idle
while writers sleep, and a job that writes batch after batch hardly ever loses it. Here writers line
up for a file's lock, and only the one at the front tries for SQLite's. Whoever has just written
goes to the back.
"""

import fcntl
import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db.backends.sqlite3 import base

_WRITE = re.compile(r"\s*(BEGIN|DELETE|INSERT|UPDATE)\b", re.IGNORECASE)
_HELD_BY_ANOTHER = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
_SECONDS_BETWEEN_TRIES = 0.001


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> "Cursor":
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.patience = self.settings_dict["OPTIONS"]["timeout"]
        return cursor


class Cursor(base.SQLiteCursorWrapper):
    patience: float

    def execute(self, query: str, params: Any = None) -> Any:
        if self.connection.in_transaction or not _WRITE.match(query):
            return super().execute(query, params)
        # Those in front came earlier and so give up earlier, which bounds the wait in the line.
        deadline = time.monotonic() + self.patience
        with _front_of_line(), self._without_waiting():
            while True:
                try:
                    return super().execute(query, params)
                except sqlite3.OperationalError as error:
                    late = time.monotonic() > deadline
                    if late or error.sqlite_errorcode not in _HELD_BY_ANOTHER:
                        raise
                time.sleep(_SECONDS_BETWEEN_TRIES)

    @contextmanager
    def _without_waiting(self) -> Iterator[None]:
        self.connection.execute("PRAGMA busy_timeout = 0")
        try:
            yield
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {1000 * self.patience:.0f}")


@contextmanager
def _front_of_line() -> Iterator[None]:
    """The lock belongs to the opened file, so it keeps threads apart as it does processes."""
    line = os.open(settings.DATA_DIR / "writers.lock", os.O_RDONLY | os.O_CREAT, 0o600)
    try:
        fcntl.flock(line, fcntl.LOCK_EX)
        yield
    finally:
        os.close(line)
