from django.db import models
from django.utils.crypto import get_random_string

from annotator.accounts.models import Project, User
from annotator.corpus import stored
from annotator.fields import MessageField
from coref.annotation.records import character_label
from coref.corrections.edits import Edit, Shift
from coref.syntax.parse import Parse, Word
from coref.text import Span, Text
from coref.text.treebank import Block


class Work(models.Model):
    """Documents in an order, such as a novel's chapters. It has a cast of its own."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="works")
    title = models.TextField()

    class Meta:
        ordering = ("title", "pk")

    def __str__(self) -> str:
        return self.title


class Document(models.Model):
    """Stores a text in a project. `metadata` is what else its file said about it, kept for export.

    An archived document is left out of lists and of the project's gold, and nothing of it is lost.
    The gold of a `practice` document is there to score newcomers, and is no part of the corpus.
    """

    project = models.ForeignKey(Project, models.PROTECT, related_name="documents")
    title = models.TextField()
    source = models.TextField(blank=True)
    genre = models.TextField(blank=True)
    licence = models.TextField(blank=True)
    work = models.ForeignKey(Work, models.PROTECT, null=True, related_name="documents")
    position = models.PositiveIntegerField(default=0)
    archived = models.BooleanField(default=False)
    practice = models.BooleanField(default=False)
    metadata = models.JSONField(default=dict)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.title

    @property
    def revision(self) -> "TextRevision":
        return self.revisions.latest("number")


def new_key(name: str) -> str:
    """Makes a character's key, which people can read and no other project's file will have."""
    return (
        f"{'_'.join(name.split())[:60]}#{get_random_string(6, '0123456789abcdefghjkmnpqrstvwxyz')}"
    )


class Character(models.Model):
    """Someone or some place in the cast of a `work`, or of the project. Entities name its `key`.

    One that rose from an entity of the gold of `origin` follows that entity until it is `edited`.
    It is never deleted: an entity that is tied to it is whoever it has been `merged_into`.
    """

    project = models.ForeignKey(Project, models.PROTECT, related_name="characters")
    work = models.ForeignKey(Work, models.PROTECT, null=True, related_name="characters")
    key = models.TextField()
    name = models.TextField()
    other_names = models.JSONField(default=list)
    type = models.TextField(blank=True)
    description = models.TextField(blank=True)
    identifier = models.TextField(blank=True)
    edited = models.BooleanField(default=False)
    origin = models.ForeignKey(Document, models.PROTECT, null=True, related_name="characters")
    origin_entity = models.TextField(blank=True)
    origin_names = models.JSONField(default=list)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="merged")
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ("pk",)
        indexes = (models.Index(fields=("project", "changed_at")),)
        constraints = (
            models.UniqueConstraint(fields=("project", "key"), name="character_key_once"),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        return character_label(self.key)


class TextRevision(models.Model):
    """Stores a document's text, cut into sentences and tokens. It never changes.

    `edits` made its content from that of the revision before. `normalized` is what search reads.
    `fingerprint` finds the text on which a file's offsets fit, and `sketch` finds any copy.
    """

    document = models.ForeignKey(Document, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    content = models.TextField()
    word_count = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=stored.FORMAT)
    sentences = models.JSONField()
    treebank = models.JSONField(default=list)
    normalized = models.TextField()
    fingerprint = models.CharField(max_length=64, db_index=True, default="")
    sketch = models.BinaryField(default=b"")
    edits = models.JSONField(default=list)
    summary = MessageField(null=True)
    corrected_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("document", "number"), name="one_revision_per_number"),
        )

    def __str__(self) -> str:
        return f"{self.document}, revision {self.number}"

    @property
    def text(self) -> Text:
        sentences = (tuple(map(Span._make, sentence)) for sentence in self.sentences)
        return Text(self.content, tuple(sentences))

    @property
    def blocks(self) -> tuple[Block, ...]:
        return stored.load(tuple[Block, ...], self.treebank)

    @property
    def shift(self) -> Shift:
        return Shift(stored.load(tuple[Edit, ...], self.edits), self.content)


class Analysis(models.Model):
    """Stores tags and a parse for a revision's tokens.

    `analyser` has the model's name and version.
    """

    revision = models.ForeignKey(TextRevision, models.CASCADE, related_name="analyses")
    analyser = models.TextField()
    format = models.PositiveSmallIntegerField(default=stored.FORMAT)
    words = models.JSONField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("revision", "analyser"), name="analysed_once"),
        )

    def __str__(self) -> str:
        return f"{self.revision}, by {self.analyser}"

    @property
    def parse(self) -> Parse:
        return Parse(self.analyser, tuple(map(Word._make, self.words)))
