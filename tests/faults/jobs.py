"""Tasks that misbehave, for real workers to take."""

import time
from datetime import timedelta

from annotator.jobs.runner import task
from annotator.suggestions.models import ResolverRun
from annotator.suggestions.tasks import resolve_layer
from coref.messages import verbatim

HOUR = timedelta(hours=1)


@task(ResolverRun, limit=HOUR)
def slow_at_first(run, progress):
    progress.begin(verbatim("Dawdling"))
    while run.attempts == 1:
        progress.advance(0.5)
        time.sleep(0.05)
    resolve_layer.work(run, progress)


@task(ResolverRun, limit=HOUR)
def failing(run, progress):
    raise RuntimeError("as it always will")


@task(ResolverRun, limit=timedelta(0))
def stuck(run, progress):
    time.sleep(HOUR.seconds)
