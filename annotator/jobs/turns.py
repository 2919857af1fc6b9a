"""Lets long work write in short transactions, and leave the database to others between them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from annotator.locking import writing

_LONGEST_REST = 1.0  # seconds


class Turns:
    """SQLite has one write lock. After a turn with it, it stays free for as long again."""

    def __init__(self) -> None:
        self._resting_until = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        """Opens a transaction. What was computed since the last one counts as rest."""
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(0, self._resting_until - time.monotonic()))
        with writing():
            began = time.monotonic()
            yield
            ended = time.monotonic()
            self._resting_until = ended + min(ended - began, _LONGEST_REST)
