"""Runs a worker process.

Its main thread does one run at a time, and a second thread keeps watch.
"""

import gc
import logging
import os
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from threading import Event, Thread
from typing import NoReturn

import rq
from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.db.models import F
from django.utils import timezone
from redis import Redis, RedisError
from rq.serializers import JSONSerializer

from annotator.jobs import broker, recovery
from annotator.jobs.models import HEARTBEAT, SILENCE, Queue, Run, Worker, in_turn, waiting
from annotator.jobs.runner import Progress, perform

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 0.2
_OBJECTS_BEFORE_COLLECTING = 20_000

_stopping = Event()
_attempts: list[Progress] = []  # the one in hand, if any


def work(queue: str, warm_up: Callable[[], None] = lambda: None) -> NoReturn:
    """Takes runs from one queue, or from all if none is named, until `stop` or a signal.

    A worker that takes quick runs calls `warm_up` first.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    Thread(target=_send_heartbeats, args=(queue,), daemon=True).start()
    queues = [queue] if queue else Queue.values
    if Queue.DEFAULT in queues:
        warm_up()
    _collect_less()
    while True:
        with _ignoring_outages():
            (_listen if settings.REDIS_URL else _poll)(queues)
        time.sleep(HEARTBEAT.total_seconds())


def _collect_less() -> None:
    """Shortens the pauses for garbage collection, which may come while a lock is held."""
    gc.freeze()  # Django and the libraries need not be searched again and again
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)


def stop(*signalled: object) -> None:
    """Ends the process at once. The run in hand goes back to its queue."""
    _stopping.set()


def take(pk: int) -> None:
    close_old_connections()
    try:
        perform(pk, on_start=_attempts.append)
    finally:
        _attempts.clear()


def _poll(queues: list[str]) -> None:
    waiting = Run.objects.filter(state=Run.State.QUEUED, queue__in=queues)
    while not _stopping.is_set():
        if pk := in_turn(waiting).values_list("pk", flat=True).first():
            take(pk)
        else:
            time.sleep(_SECONDS_BETWEEN_LOOKS)


class _RQWorker(rq.SimpleWorker):
    """Takes RQ jobs without forking for each, so that the parser is loaded only once."""

    max_connection_wait_time = HEARTBEAT.total_seconds()

    def request_stop(self, *signalled: object) -> None:
        stop()


def _listen(queues: list[str]) -> None:
    redis = Redis.from_url(settings.REDIS_URL)
    listened = [broker.rq_queue(name, redis) for name in queues]
    _RQWorker(listened, connection=redis, serializer=JSONSerializer).work(logging_level="WARNING")


class Pulse:
    """Tracks a worker's own heartbeats, to tell a dead worker from a database that was held up."""

    def __init__(self, now: datetime) -> None:
        self._last = self._steady_from = now

    def beat(self, now: datetime) -> bool:
        """Says whether others have had time to be heard since this worker was last held up."""
        if now - self._last > SILENCE / 2:
            self._steady_from = now + SILENCE / 2
        self._last = now
        return now >= self._steady_from


def _send_heartbeats(queue: str) -> None:
    me = Worker(name=f"{socket.gethostname()}:{os.getpid()}", queue=queue)
    unwanted, pulse = None, Pulse(timezone.now())
    while not _stopping.is_set():
        with _ignoring_outages():
            me.heartbeat = timezone.now()
            me.save()
            for attempt in _attempts[:]:
                if not attempt.row.update(heartbeat=timezone.now()):
                    if attempt is unwanted and not attempt.is_spared:
                        _restart()
                    unwanted = attempt  # it has until the next beat to notice
            if pulse.beat(timezone.now()):
                recovery.sweep()
        _stopping.wait(HEARTBEAT.total_seconds())
    with _ignoring_outages():
        me.delete()
        for attempt in _attempts[:]:
            attempt.row.update(
                state=Run.State.QUEUED, stage=waiting(), progress=0, attempts=F("attempts") - 1
            )
    os._exit(0)


def _restart() -> NoReturn:
    """Restarts the process to end stuck work, because Python cannot interrupt a thread."""
    logger.warning("Starting the worker afresh, to end work that did not stop when told to")
    os.execv(sys.executable, sys.orig_argv)


@contextmanager
def _ignoring_outages() -> Iterator[None]:
    try:
        yield
    except (Error, RedisError) as error:
        logger.warning("The worker waits for the database or Redis: %s", error)
        connection.close()
