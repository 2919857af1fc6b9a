from django.db import models
from django.utils.translation import gettext_lazy

from annotator.corpus.models import TextRevision
from annotator.layers.models import Layer


class StrandedMention(models.Model):
    """Holds a mention that could not follow its layer to `revision`, in the words that it had.

    `entity` is the wording of its entity's canonical mention. Clearing keeps the row.
    """

    class Reason(models.TextChoices):
        DELETED = "deleted", gettext_lazy("Its words were deleted.")
        EDGE = "edge", gettext_lazy("It started or ended inside words that were rewritten.")
        COLLIDED = "collided", gettext_lazy("Another mention now has the same words.")

    layer = models.ForeignKey(Layer, models.PROTECT, related_name="stranded")
    revision = models.ForeignKey(TextRevision, models.PROTECT, related_name="+")
    mention = models.TextField()
    reason = models.CharField(max_length=10, choices=Reason)
    before = models.TextField(blank=True)
    words = models.TextField()
    after = models.TextField(blank=True)
    entity = models.TextField()
    type = models.TextField(blank=True)
    cleared = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.words
