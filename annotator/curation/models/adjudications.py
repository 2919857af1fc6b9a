from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.accounts.models import User
from annotator.corpus.models import Document
from annotator.layers.models import Layer, Snapshot


class Adjudication(models.Model):
    """Records the merging of several people's `snapshots`.

    Its result is in `layer`, once there is one.
    """

    class State(models.TextChoices):
        OPEN = "open", gettext_lazy("In progress")
        EDITING = "editing", gettext_lazy("Being edited")
        APPROVED = "approved", gettext_lazy("Approved")
        ABANDONED = "abandoned", gettext_lazy("Given up")

    document = models.ForeignKey(Document, models.PROTECT, related_name="adjudications")
    snapshots = models.ManyToManyField(Snapshot, related_name="adjudications")
    layer = models.OneToOneField(Layer, models.PROTECT, null=True, related_name="adjudication")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(
                fields=("document",),
                condition=Q(state__in=("open", "editing")),
                name="one_adjudication_at_a_time",
            ),
        )

    def __str__(self) -> str:
        return _("Adjudication by %(name)s") % {"name": self.started_by}

    @property
    def sources(self) -> list[Snapshot]:
        """Returns the snapshots, in the order in which questions number the annotators."""
        snapshots = self.snapshots.select_related("layer__owner").defer("data", "links")
        return list(snapshots.order_by("layer"))


class Decision(models.Model):
    """Records the answer to a question.

    The keys are those of `coref.adjudication`, which must go on making the same.
    """

    adjudication = models.ForeignKey(Adjudication, models.PROTECT, related_name="decisions")
    question = models.CharField(max_length=40)
    option = models.CharField(max_length=40)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=("adjudication", "question"), name="answered_once"),
        )

    def __str__(self) -> str:
        return f"{self.question}: {self.option}"
