from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotator.accounts.models import Project, User
from annotator.fields import MessageField
from coref.messages import Message, message

HEARTBEAT = timedelta(seconds=2)
SILENCE = timedelta(seconds=20)
MOST_ATTEMPTS = 3
KEPT = timedelta(days=7)


class Queue(models.TextChoices):
    """Names the two queues. Slow work has its own, so that quick jobs never wait behind it."""

    DEFAULT = "default"
    SLOW = "slow"


def waiting() -> Message:
    return message("stage.waiting")


def interface_language() -> str:
    return get_language() or ""


class Run(models.Model):
    """Records one piece of background work. An app subclasses it to say what the work is about.

    `task` is the dotted name of what does it. `unsent` says that Redis could not be told of it.
    `asked_in` is the language of whoever asked, in which it may refuse their input. A
    `temporary` run is deleted once it has been `KEPT` after its end.
    """

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.QUEUED, State.RUNNING)

    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    requested_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    task = models.CharField(max_length=200, default="")
    queue = models.CharField(max_length=10, choices=Queue, default=Queue.DEFAULT)
    temporary = models.BooleanField(default=False)
    unsent = models.BooleanField(default=False)
    attempts = models.PositiveSmallIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    stage = MessageField(default=waiting)
    progress = models.FloatField(default=0)
    failure = MessageField(null=True)
    asked_in = models.CharField(max_length=15, default=interface_language)
    created_at = models.DateTimeField(auto_now_add=True)
    heartbeat = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = (
            models.Index(fields=("state", "queue")),
            models.Index(fields=("finished_at",), condition=Q(temporary=True), name="expiring"),
        )

    def __str__(self) -> str:
        return f"Run {self.pk} ({self.state})"

    @property
    def active(self) -> bool:
        return self.state in self.ACTIVE

    @property
    def error(self) -> str:
        return str(self.failure or "")

    @property
    def kept_until(self) -> datetime | None:
        return self.finished_at + KEPT if self.temporary and self.finished_at else None

    @property
    def delay(self) -> str:
        """Tells the person who waits what holds up an active run, if anything does."""
        now = timezone.now()
        if self.state == self.State.RUNNING and self.heartbeat and now - self.heartbeat > SILENCE:
            return _("The worker stopped. This starts again as soon as one is back.")
        if self.state != self.State.QUEUED:
            return ""
        if self.unsent:
            return _(
                "Background jobs are unavailable, because Redis does not answer. This starts "
                "as soon as it is back, and you can go on annotating."
            )
        if now - self.created_at > 2 * HEARTBEAT and not Worker.serves(self.queue):
            return _(
                "No worker is running. This starts as soon as one is, and you can go on annotating."
            )
        return ""


class Part(models.Model):
    """Holds a piece of a file that a run reads or makes."""

    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        abstract = True
        ordering = ("number",)

    def __str__(self) -> str:
        return f"Part {self.number}"


class TemporaryPart(Part):
    """Belongs to a temporary run, and is in no backup. `file` tells the run's files apart."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="temporary_parts")
    file = models.CharField(max_length=10, blank=True)

    class Meta(Part.Meta):
        constraints = (
            models.UniqueConstraint(fields=("run", "file", "number"), name="temporary_part_once"),
        )


def in_turn(runs: models.QuerySet[Run]) -> models.QuerySet[Run]:
    """Puts quick runs first, and one that has given way behind those that were waiting then."""
    return runs.order_by("queue", Coalesce("heartbeat", "created_at"), "pk")


class Worker(models.Model):
    """Records a worker process's sign of life. With no `queue`, it takes runs from all."""

    name = models.CharField(max_length=300, primary_key=True)
    queue = models.CharField(max_length=10, choices=Queue, blank=True)
    heartbeat = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def serves(cls, queue: str) -> bool:
        alive = cls.objects.filter(heartbeat__gt=timezone.now() - SILENCE)
        return alive.filter(Q(queue=queue) | Q(queue="")).exists()
