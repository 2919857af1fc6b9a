"""These rows are worked out from a document's present gold, so that no page has to load it.

They know nothing of characters, so a merge in the cast changes none of them.
"""

import json

from django.db import models

from annotator.corpus.models import Document, TextRevision
from annotator.curation.models import Gold


class Outline(models.Model):
    """Says which gold was outlined. `starts` has each sentence's offset in the `revision`.

    `counts` are those of `coref.exploring.statistics`.
    """

    document = models.OneToOneField(Document, models.CASCADE, related_name="outline")
    gold = models.ForeignKey(Gold, models.CASCADE, related_name="+")
    revision = models.ForeignKey(TextRevision, models.CASCADE, related_name="+")
    sentences = models.PositiveIntegerField()
    counts = models.JSONField()
    starts = models.JSONField()

    def __str__(self) -> str:
        return str(self.document)


class Actor(models.Model):
    """An entity, as `coref.exploring.actors.Actor` describes it.

    `speeches` counts those to and from each other entity, which is quicker to read than `spoke`.
    """

    document = models.ForeignKey(Document, models.CASCADE, related_name="+", db_index=False)
    entity = models.TextField()
    name = models.TextField()
    type = models.TextField(blank=True)
    major = models.BooleanField()
    mentions = models.PositiveIntegerField()
    sentences = models.JSONField()
    together = models.JSONField()
    spoke = models.JSONField()
    speeches = models.JSONField()

    class Meta:
        indexes = (models.Index(fields=("document", "entity")),)

    def __str__(self) -> str:
        return self.name


class Wording(models.Model):
    """The mentions of an actor that have the same words, kind and attributes, and their `places`.

    `attributes` has an `attribute_line` for each of their own and of their entity's.
    """

    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    # Both go with their document's outline. A cascade would load every actor to delete it.
    actor = models.ForeignKey(Actor, models.DO_NOTHING, related_name="wordings")
    type = models.TextField(blank=True)
    kind = models.CharField(max_length=10)
    uses = models.PositiveIntegerField()
    normalized = models.TextField()
    attributes = models.TextField(blank=True)
    written = models.TextField()
    places = models.JSONField()

    def __str__(self) -> str:
        return self.written


def attribute_line(name: str, value: str | None = None) -> str:
    """Gives text that a database can search for. Without a value, it is the start of any."""
    return f"\n{json.dumps(name)}\t{'' if value is None else json.dumps(value)}"


def attributes_in(lines: str) -> dict[str, str]:
    pairs = (line.split("\t") for line in lines.split("\n")[1:])
    return {json.loads(name): json.loads(value) for name, value in pairs}
