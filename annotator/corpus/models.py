from django.db import models

from annotator.accounts.models import Project, User
from annotator.corpus import stored
from annotator.fields import MessageField
from coref.corrections.edits import Edit, Shift
from coref.syntax.parse import Parse, Word
from coref.text import Span, Text
from coref.text.treebank import Block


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
