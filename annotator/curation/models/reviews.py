from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.accounts.models import User
from annotator.layers.models import Layer, Snapshot


class Review(models.Model):
    """Records one person's check of another's submitted snapshot, made in `layer`, a copy of it.

    `earlier_gold` is the gold that it would replace.
    """

    class State(models.TextChoices):
        OPEN = "open", gettext_lazy("In progress")
        PROPOSED = "proposed", gettext_lazy("Under discussion")
        APPROVED = "approved", gettext_lazy("Approved")
        RETURNED = "returned", gettext_lazy("Returned")
        ABANDONED = "abandoned", gettext_lazy("Given up")

    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="reviews")
    layer = models.OneToOneField(Layer, models.PROTECT, related_name="review")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+")
    earlier_gold = models.ForeignKey("Gold", models.PROTECT, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    started_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.CheckConstraint(condition=~Q(author=F("reviewer")), name="never_the_author"),
            models.UniqueConstraint(
                fields=("snapshot",),
                condition=Q(state__in=("open", "proposed")),
                name="one_review_at_a_time",
            ),
        )

    def __str__(self) -> str:
        return _("%(reviewer)s’s review of %(author)s’s layer") % {
            "reviewer": self.reviewer,
            "author": self.author,
        }


class Verdict(models.Model):
    """Records that the reviewer confirmed a mention: its words, its type and its entity.

    For a mention that the review lacks, they confirmed leaving it out. One that was given in an
    `earlier` review holds here because the mention has not changed.
    """

    review = models.ForeignKey(Review, models.PROTECT, related_name="verdicts")
    mention = models.TextField()
    earlier = models.ForeignKey(Review, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("review", "mention"), name="one_verdict_per_mention"),
        )

    def __str__(self) -> str:
        return f"{self.mention} confirmed"


class Step(models.Model):
    """Records something that a person did with a review as a whole, and what they said with it."""

    class Action(models.TextChoices):
        APPROVED = "approved", gettext_lazy("%(name)s finished checking")
        RETURNED = "returned", gettext_lazy("%(name)s returned the document")
        RESUMED = "resumed", gettext_lazy("%(name)s went back to change the fixes")
        TOOK_FIXES = "took_corrections", gettext_lazy("%(name)s applied the fixes to their layer")
        ABANDONED = "abandoned", gettext_lazy("%(name)s ended the review without a result")
        LEFT = "left", gettext_lazy("%(name)s left. The next verifier goes on from here")
        REOPENED = "reopened", gettext_lazy("%(name)s reopened the gold")

    review = models.ForeignKey(Review, models.PROTECT, related_name="steps")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    action = models.CharField(max_length=20, choices=Action)
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.get_action_display() % {"name": self.user}
