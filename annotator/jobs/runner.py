"""Does a run's task, and keeps its row up to date meanwhile."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any, Generic, NoReturn, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import Error, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import override

from annotator.errors import ConflictError
from annotator.jobs import recovery
from annotator.jobs.failures import describe_failure
from annotator.jobs.models import HEARTBEAT, Run
from annotator.jobs.turns import Turns
from coref import suggestions
from coref.errors import InputError
from coref.messages import Message, message, verbatim

logger = logging.getLogger(__name__)

SomeRun = TypeVar("SomeRun", bound=Run)

_SECONDS_BETWEEN_REPORTS = 0.25


class Stopped(BaseException):
    """The run was cancelled, overran or went to another worker. `except Exception` lets it by."""


class Progress(suggestions.Progress):
    """Holds one attempt at a run.

    Each method raises `Stopped` once the attempt is no longer wanted.
    """

    def __init__(self, run: Run) -> None:
        self.row: QuerySet[Run] = Run.objects.filter(
            pk=run.pk, state=Run.State.RUNNING, attempts=run.attempts
        )
        self._turns = Turns()
        self._reported = self._spared_until = time.monotonic()

    def begin(self, stage: Message, done: float = 0) -> None:
        self._report(stage=stage, progress=done)

    def advance(self, done: float, stage: Message | None = None) -> None:
        """Reports the share of the current stage that is done, at most four times a second."""
        if time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._report(progress=done, **({"stage": stage} if stage else {}))

    def sleep(self, seconds: float) -> None:
        for _second in range(math.ceil(seconds)):
            time.sleep(1)
            self._report(heartbeat=timezone.now())

    def spare(self, seconds: float) -> None:
        """Keeps the worker from ending a cancelled attempt by force, while a paid answer is due."""
        self._spared_until = time.monotonic() + seconds

    @property
    def is_spared(self) -> bool:
        return time.monotonic() < self._spared_until

    def holds_others_up(self) -> bool:
        return Run.objects.filter(state=Run.State.QUEUED).exists()

    def holds_up(self, queue: str) -> bool:
        return Run.objects.filter(state=Run.State.QUEUED, queue=queue).exists()

    def give_way(self) -> NoReturn:
        """Puts the run at the back of its queue, with its progress. A sweep tells Redis of it."""
        self._report(state=Run.State.QUEUED, attempts=F("attempts") - 1, heartbeat=timezone.now())
        raise Stopped

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Opens a short transaction, which is undone unless the attempt is still wanted."""
        with self._turns.take():
            yield
            if not self.row.update(heartbeat=timezone.now()):
                raise Stopped

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """Opens a transaction that stores the results and ends the run, or does neither."""
        with transaction.atomic():
            yield
            self._report(state=Run.State.DONE, progress=1, finished_at=timezone.now())

    def _report(self, **fields: Any) -> None:
        if not self.row.update(**fields):
            raise Stopped
        self._reported = time.monotonic()


@dataclass(frozen=True)
class Task(Generic[SomeRun]):
    model: type[SomeRun]
    work: Callable[[SomeRun, Progress], None]
    limit: timedelta

    @property
    def name(self) -> str:
        return f"{self.work.__module__}.{self.work.__name__}"


def task(
    model: type[SomeRun], *, limit: timedelta
) -> Callable[[Callable[[SomeRun, Progress], None]], Task[SomeRun]]:
    """Makes a task of a module's function. It may be started again, so it must bear repeating.

    A service's refusal ends the run with its message. After any other error it is tried again.
    """
    return lambda work: Task(model, work, limit)


def perform(pk: int, on_start: Callable[[Progress], None] = lambda progress: None) -> None:
    """Does the run's task unless another worker has taken it, and records how it ended."""
    run = Run.objects.filter(pk=pk, state=Run.State.QUEUED).first()
    if run is None:
        return
    unclaimed = Run.objects.filter(pk=pk, state=Run.State.QUEUED, attempts=run.attempts)
    try:
        job: Task[Run] = import_string(run.task)
    except ImportError:
        logger.exception("Run %s has no task", pk)
        recovery.fail(unclaimed, message("failure.other_version"))
        return
    run.attempts += 1
    now = timezone.now()
    if not unclaimed.update(
        state=Run.State.RUNNING, attempts=run.attempts, heartbeat=now, deadline=now + job.limit
    ):
        return
    progress = Progress(run)
    on_start(progress)
    try:
        with override(run.asked_in or None):
            job.work(job.model._default_manager.get(pk=pk), progress)
    except Stopped:
        logger.info("Run %s was stopped", pk)
    except (InputError, ConflictError, PermissionDenied) as error:
        _record(partial(recovery.fail, progress.row, verbatim(str(error))))
    except Exception as error:
        logger.exception("Run %s failed at attempt %s", pk, run.attempts)
        failure = describe_failure(error, pk)
        _record(partial(recovery.try_again, progress.row, run, giving_up=failure))
    else:
        done = {"state": Run.State.DONE, "progress": 1, "finished_at": timezone.now()}
        _record(partial(progress.row.update, **done))


def _record(write: Callable[[], object]) -> None:
    """Retries until the run's end is stored, or the run would pass for a dead worker's.

    The fault that ended the run may have spoilt the connection, so each new try has a new one.
    """
    while True:
        try:
            write()
        except Error as error:
            if connection.in_atomic_block:
                raise
            logger.warning("The worker waits for the database: %s", error)
            connection.close()
            time.sleep(HEARTBEAT.total_seconds())
        else:
            return
