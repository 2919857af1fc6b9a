from django.db import models

from annotator.accounts.models import Project, User
from annotator.corpus.models import Character, Document
from annotator.curation.models import Gold
from annotator.fields import MessageField


class Listing(models.Model):
    """Says from which gold a document's appearances were listed."""

    document = models.OneToOneField(Document, models.CASCADE, related_name="listing")
    gold = models.ForeignKey(Gold, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.document)


class Appearance(models.Model):
    """An entity of a document's present gold that is a character. It is worked out from the gold.

    `tied` is the character that the entity names or gave rise to, and `character` is the one that
    this has been merged into, or itself. `excerpt` has its canonical mention in context.
    """

    document = models.ForeignKey(Document, models.CASCADE, related_name="appearances")
    entity = models.TextField()
    tied = models.ForeignKey(Character, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="appearances")
    mentions = models.PositiveIntegerField()
    excerpt = models.JSONField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.character} in {self.document}"


class Name(models.Model):
    """A name of an appearance. `key` is what its forms share, and `written` the commonest of them.

    It is not `proper` if it is a common noun, which stands in where there is no name.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    appearance = models.ForeignKey(Appearance, models.CASCADE, related_name="names")
    type = models.TextField(blank=True)
    key = models.TextField()
    written = models.TextField()
    uses = models.PositiveIntegerField()
    proper = models.BooleanField()

    def __str__(self) -> str:
        return self.written


class Step(models.Model):
    """Records a reviewer's decision about some characters, so that it can be undone.

    The others of the `characters` were merged into the first, its `subject`, or the second was
    split off it, or all were found to be different.
    """

    class Action(models.TextChoices):
        MERGED = "merged"
        SPLIT = "split"
        KEPT_APART = "kept_apart"

    project = models.ForeignKey(Project, models.PROTECT, related_name="cast_steps")
    action = models.CharField(max_length=20, choices=Action)
    subject = models.ForeignKey(Character, models.PROTECT, related_name="+")
    characters = models.JSONField()
    summary = MessageField()
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return str(self.summary)
