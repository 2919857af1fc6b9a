from django.db import models

from annotator.corpus import stored
from annotator.corpus.models import Document


class Tally(models.Model):
    """Holds what one document adds to its project's figures.

    It is derived, and holds nobody's work. `together` are the counts of `coref.metrics.agreement`
    for all its annotators, and `pairs` has [user id, user id, counts] for each two of them. With
    just two, those counts are left out as the same. `assisted` is null where only some had
    suggestions, or one was imported. `not_blind` counts the layers that are left out, as their
    owners could read other people's work. A tally is `stale` from a change, or a migration,
    until it is counted again.
    """

    document = models.OneToOneField(Document, models.CASCADE, related_name="tally")
    format = models.PositiveSmallIntegerField(default=stored.FORMAT)
    annotators = models.PositiveSmallIntegerField()
    not_blind = models.PositiveSmallIntegerField(default=0)
    stale = models.BooleanField(default=False)
    blind = models.BooleanField()
    assisted = models.BooleanField(null=True)
    together = models.JSONField()
    pairs = models.JSONField()
    figures = models.JSONField()
    links = models.JSONField()
    verification = models.JSONField()

    def __str__(self) -> str:
        return f"Counts for {self.document}"
