"""Decides what becomes of a run that does not end well."""

import logging

from django.db.models import QuerySet
from django.utils import timezone

from annotator.jobs import broker, expiry
from annotator.jobs.models import MOST_ATTEMPTS, SILENCE, Run, Worker
from coref.messages import Message, message

logger = logging.getLogger(__name__)


def fail(rows: QuerySet[Run], failure: Message) -> None:
    rows.update(state=Run.State.FAILED, failure=failure, finished_at=timezone.now())


def try_again(row: QuerySet[Run], run: Run, *, giving_up: Message) -> None:
    """Requeues the run, or fails it after its last attempt. `row` matches it only once."""
    if run.attempts >= MOST_ATTEMPTS:
        fail(row, giving_up)
    elif row.update(state=Run.State.QUEUED, stage=message("stage.retrying"), progress=0):
        broker.announce(run)


def sweep() -> None:
    """Requeues the runs of dead workers and fails overdue ones. Every worker calls it often."""
    now = timezone.now()
    running = Run.objects.filter(state=Run.State.RUNNING)
    silent = running.filter(heartbeat__lt=now - SILENCE)
    for run in silent:
        logger.warning("The worker of run %s stopped at attempt %s", run.pk, run.attempts)
        try_again(silent.filter(pk=run.pk), run, giving_up=message("failure.killed"))
    late = running.filter(deadline__lt=now)
    for run in late:
        logger.warning("Run %s overran its time limit", run.pk)
        fail(late.filter(pk=run.pk), message("failure.late"))
    if (gone := Worker.objects.filter(heartbeat__lt=now - SILENCE)).exists():
        gone.delete()
    broker.send_missing()
    expiry.clear_oldest()
