"""Decides what becomes of a run that does not end well."""

import logging

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.jobs import broker
from annotator.jobs.models import MOST_ATTEMPTS, SILENCE, Run, Worker
from coref.messages import message

logger = logging.getLogger(__name__)


def fail(rows: QuerySet[Run], error: str) -> None:
    rows.update(state=Run.State.FAILED, error=error, finished_at=timezone.now())


def try_again(row: QuerySet[Run], run: Run, *, giving_up: str) -> None:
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
        error = _(
            "At every attempt, the worker’s process was ended from outside or crashed. The "
            "system’s log says whether it was killed for lack of memory."
        )
        try_again(silent.filter(pk=run.pk), run, giving_up=error)
    late = running.filter(deadline__lt=now)
    for run in late:
        logger.warning("Run %s overran its time limit", run.pk)
        fail(late.filter(pk=run.pk), _("This took longer than its time limit, so it was stopped."))
    if (gone := Worker.objects.filter(heartbeat__lt=now - SILENCE)).exists():
        gone.delete()
    broker.send_missing()
