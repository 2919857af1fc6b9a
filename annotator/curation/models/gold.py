from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from annotator.accounts.models import User
from annotator.corpus.models import Document
from annotator.curation.models.adjudications import Adjudication
from annotator.curation.models.reviews import Review
from annotator.layers.models import Layer, Snapshot


class Gold(models.Model):
    """Stores a document's approved annotation.

    A row that is reopened or replaced stays, but not current. Following a correction of the text
    makes a new row, which is `corrected_from` the one before and keeps its `created_at`, the time
    of approval.
    """

    class Method(models.TextChoices):
        VERIFIED = "verified"
        ADJUDICATED = "adjudicated"
        IMPORTED = "imported"
        UNVERIFIED = "unverified"

    document = models.ForeignKey(Document, models.PROTECT, related_name="golds")
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+")
    method = models.CharField(max_length=20, choices=Method)
    annotators = models.ManyToManyField(User, related_name="+")
    approved_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    review = models.ForeignKey(Review, models.PROTECT, null=True, related_name="golds")
    adjudication = models.ForeignKey(Adjudication, models.PROTECT, null=True, related_name="golds")
    corrected_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    current = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("document_id",)
        constraints = (
            models.UniqueConstraint(
                fields=("document",), condition=Q(current=True), name="one_current_gold"
            ),
        )

    def __str__(self) -> str:
        return f"Gold for {self.document}"

    @cached_property
    def credited(self) -> list[User]:
        return list(self.annotators.all())


class Reopening(models.Model):
    """Records that a manager opened the `gold` for changes, which are made in `layer`."""

    class State(models.TextChoices):
        OPEN = "open"
        APPROVED = "approved"
        CANCELLED = "cancelled"

    gold = models.ForeignKey(Gold, models.PROTECT, related_name="reopenings")
    layer = models.ForeignKey(Layer, models.PROTECT, related_name="reopenings")
    reason = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(
                fields=("gold",), condition=Q(state="open"), name="one_reopening_at_a_time"
            ),
        )

    def __str__(self) -> str:
        return self.reason

    def close(self, state: str) -> None:
        self.state = state
        self.save(update_fields=("state",))
