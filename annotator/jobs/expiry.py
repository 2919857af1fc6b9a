"""Clears away temporary runs, with their files."""

from django.utils import timezone

from annotator.jobs.models import KEPT, Run
from annotator.jobs.parts import delete_parts


def clear(run: Run) -> None:
    """Deletes a run that has ended."""
    delete_parts(run.temporary_parts.all())
    Run.objects.filter(pk=run.pk).delete()


def clear_oldest() -> None:
    """Deletes one expired run, which is quick enough to do between a worker's heartbeats."""
    expired = Run.objects.filter(temporary=True, finished_at__lt=timezone.now() - KEPT)
    if run := expired.order_by("finished_at").first():
        clear(run)
