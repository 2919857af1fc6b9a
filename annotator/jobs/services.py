"""Starts and cancels background work."""

from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.errors import ConflictError
from annotator.jobs import broker
from annotator.jobs.models import Queue, Run, waiting
from annotator.jobs.runner import SomeRun, Task


def queue(task: Task[SomeRun], run: SomeRun, *, slow: bool = False) -> SomeRun:
    """Saves a new run, which a worker takes once it is committed."""
    run.task, run.queue = task.name, Queue.SLOW if slow else Queue.DEFAULT
    run.save()
    broker.announce(run)
    return run


def queue_again(run: Run) -> None:
    """Queues a run that has ended. Call it with the run's row locked."""
    run.state, run.stage, run.progress = Run.State.QUEUED, waiting(), 0
    run.failure = run.finished_at = None
    run.save(update_fields=("state", "stage", "progress", "failure", "finished_at"))
    broker.announce(run)


def cancel(*, run: Run) -> None:
    """Cancels a run, which anyone who sees it may do.

    Nothing that it has yet to store is stored.
    """
    Run.objects.filter(pk=run.pk, state__in=Run.ACTIVE).update(
        state=Run.State.CANCELLED, finished_at=timezone.now()
    )
    run.refresh_from_db()
    if run.state != Run.State.CANCELLED:
        raise ConflictError(_("This has already ended, so it cannot be cancelled."))
