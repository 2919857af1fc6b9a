import json
import zlib
from collections.abc import Sequence
from typing import Any

from django.db import models
from django.utils.translation import gettext

from annotator.accounts.models import Project, User
from annotator.corpus import stored
from annotator.corpus.models import Document, TextRevision
from annotator.fields import MessageListField
from annotator.jobs.models import Run
from annotator.layers.models import Layer
from coref.messages import Message, message

_MESSAGES = MessageListField.adapter


class _WithoutFiles(models.Manager["TrainedModel"]):
    def get_queryset(self) -> models.QuerySet["TrainedModel"]:
        return super().get_queryset().defer("file")


class TrainedModel(models.Model):
    """A model trained on a project's gold. The one that was adopted last is in use.

    `scores` are its own, cross-validated. `rival_scores` are those of the model that was then in
    use, `rival`: on the same documents if `rival_rescored`, and otherwise its own cross-validated
    ones, because it had learnt some of these texts. `shipped_scores` are always on the same
    documents. They are null for a model of Paatra 0.1, which shipped another model.
    """

    project = models.ForeignKey(Project, models.PROTECT, related_name="trained_models")
    number = models.PositiveIntegerField()
    file = models.BinaryField()
    encoder = models.TextField(blank=True)
    documents = models.ManyToManyField(Document, related_name="+")
    format = models.PositiveSmallIntegerField(default=stored.FORMAT)
    scores = models.JSONField()
    rival = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    rival_scores = models.JSONField()
    rival_rescored = models.BooleanField(default=True)
    shipped_scores = models.JSONField(null=True)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    adopted_at = models.DateTimeField(null=True)

    objects = _WithoutFiles()

    class Meta:
        ordering = ("-number",)
        constraints = (
            models.UniqueConstraint(fields=("project", "number"), name="one_model_per_number"),
        )

    def __str__(self) -> str:
        return gettext("model %(number)s") % {"number": self.number}


class TrainingRun(Run):
    """A run that trains a model. Without an `encoder`, it uses the shipped one if it can."""

    encoder = models.TextField(blank=True)


class ComparisonRun(Run):
    """A run that scores the project's suggesters on its gold."""

    tables = models.JSONField(default=list)


class OutsideAnnotation(models.Model):
    """What a file or a language model, called `name`, suggests for a revision of a document.

    `dropped` counts the parts of a model's answers that did not fit. `empty` says that none did.
    """

    class Source(models.TextChoices):
        FILE = "file"
        LANGUAGE_MODEL = "llm"

    document = models.ForeignKey(Document, models.PROTECT, related_name="outside_annotations")
    revision = models.ForeignKey(TextRevision, models.PROTECT, related_name="+")
    source = models.CharField(max_length=10, choices=Source)
    name = models.TextField()
    format = models.PositiveSmallIntegerField(default=stored.FORMAT)
    data = models.JSONField()
    dropped = models.PositiveIntegerField(default=0)
    empty = models.BooleanField(default=False)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("document", "source"), name="one_of_each_source"),
        )

    def __str__(self) -> str:
        return f"{self.source}: {self.name}"

    @property
    def kind(self) -> str:
        """Names it across documents, each of which may have a file of its own."""
        return self.source if self.source == self.Source.FILE else str(self)

    @property
    def notes(self) -> list[Message]:
        return [message("note.outside_dropped", count=self.dropped)] if self.dropped else []


class Consent(models.Model):
    """Lets a project's texts go to the language model at the address that `digest` stands for."""

    project = models.OneToOneField(Project, models.PROTECT, related_name="consent")
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return str(self.project)


class ReadingRun(Run):
    """A run in which the language model reads the `revisions` with these ids."""

    revisions = models.JSONField(default=list)
    documents_read = models.PositiveIntegerField(default=0)
    tokens = models.PositiveBigIntegerField(default=0)
    dropped = models.PositiveIntegerField(default=0)


class StoredReading(models.Model):
    """What a language model has answered so far, for a `share` of a revision."""

    revision = models.OneToOneField(TextRevision, models.CASCADE, related_name="+")
    model = models.TextField()
    share = models.FloatField()
    format = models.PositiveSmallIntegerField(default=stored.FORMAT)
    data = models.JSONField()

    def __str__(self) -> str:
        return f"{self.revision}, by {self.model}"


class StoredEmbedding(models.Model):
    """One encoder's vectors for a revision's tokens from `start` to `stop`, or to its end.

    A revision's parts follow each other from its first token. `data` has its own format number.
    """

    revision = models.ForeignKey(TextRevision, models.CASCADE, related_name="embeddings")
    encoder = models.TextField()
    start = models.PositiveIntegerField(default=0)
    stop = models.PositiveIntegerField(null=True)
    data = models.BinaryField()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("revision", "encoder", "start"), name="one_part_per_start"
            ),
        )

    def __str__(self) -> str:
        return f"{self.revision}, by {self.encoder}"


class ResolverRun(Run):
    """A run of a suggester on a layer. No `model` means the shipped one.

    `syntax` names the analyser. In a long text, mentions are suggested around the offset `near`.
    An `incremental` run answers from what is analysed so far, which `analyses` sums up.
    `outside` names the file or the language model whose annotation was suggested, if one was.
    """

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="runs")
    resolver = models.CharField(max_length=20)
    model = models.ForeignKey(TrainedModel, models.PROTECT, null=True, related_name="+")
    outside = models.TextField(blank=True)
    finds_mentions = models.BooleanField(default=True)
    near = models.PositiveIntegerField(default=0)
    incremental = models.BooleanField(default=False)
    analyses = models.CharField(max_length=20, blank=True)
    syntax = models.TextField(blank=True)
    notes = MessageListField(default=list)


class SuggestionSet(models.Model):
    """What a layer's latest run found, in `revision` of its text: links, mentions and speech.

    Each run replaces thousands while saves wait for the database, so each list is one small value.
    """

    layer = models.OneToOneField(Layer, models.CASCADE, related_name="suggestion_set")
    run = models.ForeignKey(ResolverRun, models.CASCADE, related_name="+")
    revision = models.ForeignKey(TextRevision, models.CASCADE, related_name="+")
    format = models.PositiveSmallIntegerField(default=2)
    links = models.BinaryField()
    mentions = models.BinaryField()
    speeches = models.BinaryField(default=bytes)

    def __str__(self) -> str:
        return f"Suggestions for {self.layer}"

    @staticmethod
    def pack(rows: Sequence[object]) -> bytes:
        """Writes two lines of JSON: the distinct messages, and the rows, which number them."""
        numbers: dict[Message, int] = {}

        def number(message: Message) -> dict[str, int]:
            return {"message": numbers.setdefault(message, len(numbers))}

        listed = json.dumps(rows, ensure_ascii=False, default=number).encode()
        return zlib.compress(_MESSAGES.dump_json(list(numbers)) + b"\n" + listed, level=1)

    @staticmethod
    def unpack(data: bytes | memoryview | None) -> list[Any]:
        if not data:
            return []
        table, listed = zlib.decompress(data).split(b"\n")
        messages = _MESSAGES.validate_json(table)
        rows: list[Any] = json.loads(listed, object_hook=lambda one: messages[one["message"]])
        return rows


class AnalysisRun(Run):
    """One step in embedding or parsing a revision in the background."""

    revision = models.ForeignKey(TextRevision, models.CASCADE, related_name="+")


class EncoderDownload(Run):
    """A download of the shipped encoder."""


class ParserDownload(Run):
    """A download of Stanza's model for a language."""

    language = models.CharField(max_length=3)
