"""Tells RQ workers of runs, through Redis. Without Redis, workers look in the table themselves."""

import logging
from collections.abc import Sequence
from functools import cache, partial

import rq
from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError
from rq.serializers import JSONSerializer

from annotator.jobs.models import Queue, Run, in_turn

logger = logging.getLogger(__name__)


def rq_queue(name: str, redis: Redis) -> rq.Queue:
    return rq.Queue(f"paatra-{name}", connection=redis, serializer=JSONSerializer)


def announce(run: Run) -> None:
    """Sends a queued run once it is committed. If Redis is down, `send_missing` does so later."""
    if settings.REDIS_URL:
        transaction.on_commit(partial(_send, run.queue, [run]))


def send_missing() -> None:
    """Sends the queued runs that Redis never heard of, or has forgotten."""
    if settings.REDIS_URL:
        for name in Queue.values:
            if runs := list(in_turn(Run.objects.filter(state=Run.State.QUEUED, queue=name))):
                _send(name, runs)


def answers() -> bool:
    try:
        return bool(_redis_client(settings.REDIS_URL).ping())
    except RedisError:
        return False


def _send(name: str, runs: Sequence[Run]) -> None:
    queue = rq_queue(name, _redis_client(settings.REDIS_URL))
    unsent = False
    try:
        waiting = set(queue.job_ids)
        for run in runs:
            if (key := f"run-{run.pk}-{run.attempts}") not in waiting:
                queue.enqueue(
                    "annotator.jobs.worker.take",
                    run.pk,
                    job_id=key,
                    job_timeout=-1,  # the run has its own deadline
                    result_ttl=0,
                    failure_ttl=60 * 60,
                )
    except RedisError as error:
        unsent = True
        if not all(run.unsent for run in runs):
            logger.warning("Redis does not answer, so runs must wait: %s", error)
    if changed := [run.pk for run in runs if run.unsent != unsent]:
        Run.objects.filter(pk__in=changed).update(unsent=unsent)


@cache
def _redis_client(url: str) -> Redis:
    """Connects with short timeouts, so that no request hangs on a Redis that has stopped."""
    return Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1)
