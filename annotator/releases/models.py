from django.db import models

from annotator.accounts.models import Project, User
from annotator.curation.models import Gold
from annotator.fields import MessageListField
from annotator.jobs.models import Part as AnyPart
from annotator.jobs.models import Run

# Of the archive's layout, which release.json states too, and of a release's JSON columns.
FORMAT = 1


class Split(models.TextChoices):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


class ReleaseRun(Run):
    """Holds what a manager asked for. `dev` and `test` are percentages of the documents."""

    version = models.CharField(max_length=40)
    description = models.TextField(blank=True)
    licence = models.TextField()
    formats = models.JSONField()
    dev = models.PositiveSmallIntegerField()
    test = models.PositiveSmallIntegerField()
    seed = models.PositiveIntegerField()
    pseudonyms = models.BooleanField()

    @property
    def shares(self) -> dict[str, int]:
        return {"train": 100 - self.dev - self.test, "dev": self.dev, "test": self.test}


class Release(models.Model):
    """Stores a release, which never changes and is never deleted.

    `notes` say what each format could not hold. `warnings` are for managers alone, and are not in
    the archive.
    """

    project = models.ForeignKey(Project, models.PROTECT, related_name="releases")
    version = models.CharField(max_length=40)
    run = models.OneToOneField(ReleaseRun, models.PROTECT, related_name="release")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    filename = models.TextField()
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    card = models.JSONField()
    counts = models.JSONField()
    notes = models.JSONField()
    warnings = MessageListField()
    created_at = models.DateTimeField()

    class Meta:
        ordering = ("-pk",)
        constraints = (
            models.UniqueConstraint(fields=("project", "version"), name="one_release_per_version"),
        )

    def __str__(self) -> str:
        return f"version {self.version}"

    @property
    def parts(self) -> "models.QuerySet[Part]":
        return Part.objects.filter(run=self.run_id)


class Part(AnyPart):
    """Holds a piece of a release's archive. It is the run's, as it is stored before the release."""

    run = models.ForeignKey(ReleaseRun, models.PROTECT, related_name="parts")

    class Meta(AnyPart.Meta):
        constraints = (models.UniqueConstraint(fields=("run", "number"), name="release_part_once"),)


class Placement(models.Model):
    """Records a document's gold in a release. `name` is what the files call it."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="placements")
    gold = models.ForeignKey(Gold, models.PROTECT, related_name="+")
    name = models.TextField()
    split = models.CharField(max_length=5, choices=Split)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("release", "gold"), name="placed_once"),)

    def __str__(self) -> str:
        return f"{self.name} in {self.split}"


class Pseudonym(models.Model):
    """Stores a person's number, which is the same in all of a project's releases."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="pseudonyms")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=("project", "user"), name="one_pseudonym_each"),
            models.UniqueConstraint(fields=("project", "number"), name="pseudonym_used_once"),
        )

    def __str__(self) -> str:
        return f"Person {self.number}"
