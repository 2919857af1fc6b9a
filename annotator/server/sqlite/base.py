"""Gives SQLite's one write lock to writers in the order in which they come, across processes.

SQLite's own waiting is to try again at growing intervals, of up to 100 ms. So the lock stands idle
while writers sleep, and a job that writes batch after batch hardly ever loses it. Here writers line
up for a file's lock, and only the one at the front tries for SQLite's. Whoever has just written
goes to the back.
"""

import fcntl
import math
import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.conf import settings
from django.db.backends.sqlite3 import base

_WRITE = re.compile(r"\s*(BEGIN|DELETE|INSERT|UPDATE)\b", re.IGNORECASE)
_HELD_BY_ANOTHER = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
_SECONDS_BETWEEN_TRIES = 0.001
_SECONDS_OUTSIDE_LINE = 0.05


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
        started = time.monotonic()
        # A lone statement, such as a worker's heartbeat, first tries from outside the line. At the
        # front it would hold everyone up whenever another thread kept the interpreter from it.
        lines_up_at = started + (0 if query.startswith("BEGIN") else _SECONDS_OUTSIDE_LINE)
        with self._without_waiting(), ExitStack() as place:
            while True:
                if time.monotonic() >= lines_up_at:
                    place.enter_context(_front_of_line())
                    lines_up_at = math.inf
                try:
                    return super().execute(query, params)
                except sqlite3.OperationalError as error:
                    # Those in front came earlier and give up earlier, so this bounds all waiting.
                    late = time.monotonic() > started + self.patience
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
