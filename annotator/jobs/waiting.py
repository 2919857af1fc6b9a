"""Lets a request wait for a run, and so answer with its result."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread

from django.db import Error, connection
from django.utils import timezone

from annotator.jobs import recovery
from annotator.jobs.models import HEARTBEAT, Run, Worker
from annotator.jobs.runner import Progress, perform

_SECONDS_BETWEEN_LOOKS = 0.25
_PATIENCE_SECONDS = 60


def wait_for(run: Run) -> None:
    """Returns once the run has ended. It does the work itself if no worker takes it in time."""
    patient_until = time.monotonic() + _PATIENCE_SECONDS
    run.refresh_from_db()
    while run.active:
        is_served = Worker.serves(run.queue)
        if run.state == Run.State.QUEUED and (not is_served or time.monotonic() > patient_until):
            with _heartbeats() as attempts:
                perform(run.pk, on_start=attempts.append)
        else:
            if run.state == Run.State.RUNNING:
                patient_until = time.monotonic() + _PATIENCE_SECONDS
            if not is_served:  # or nobody would notice that its worker has died
                recovery.sweep()
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        run.refresh_from_db()


@contextmanager
def _heartbeats() -> Iterator[list[Progress]]:
    """Shows that the attempts in the list are alive, so that no worker takes them over."""
    attempts: list[Progress] = []
    ended = Event()

    def beat() -> None:
        with closing(connection):
            while not ended.wait(HEARTBEAT.total_seconds()):
                with suppress(Error):  # the attempt meets the same fault, and reports it
                    for attempt in attempts:
                        attempt.row.update(heartbeat=timezone.now())

    Thread(target=beat, daemon=True).start()
    try:
        yield attempts
    finally:
        ended.set()
