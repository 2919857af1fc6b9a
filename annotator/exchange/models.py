from django.db import models

from annotator.jobs.models import Run


class ImportRun(Run):
    """Holds a large import. `options` are an `Options`.

    `file` names the one of its temporary files that is whole, and so says how far it has come.
    """

    class File(models.TextChoices):
        UPLOAD = "upload"
        PREVIEW = "preview"  # the upload as it was read
        ITEMS = "items"

    class Preview(models.TextChoices):
        """Says when an import stops after reading."""

        NEVER = "never"
        OF_TEXTS = "texts"
        ALWAYS = "always"

    name = models.TextField()
    options = models.JSONField()
    preview = models.CharField(max_length=10, choices=Preview, default=Preview.NEVER)
    file = models.CharField(max_length=10, choices=File, blank=True)
    total = models.PositiveIntegerField(default=0)
    notes = models.JSONField(default=list)

    @property
    def awaits_confirmation(self) -> bool:
        return self.state == self.State.DONE and self.file == self.File.PREVIEW


class ImportStep(models.Model):
    """Records what became of one item, in the transaction that added it."""

    run = models.ForeignKey(ImportRun, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    data = models.JSONField()

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("run", "number"), name="imported_once"),)

    def __str__(self) -> str:
        return f"Step {self.number} of run {self.run_id}"


class ExportRun(Run):
    """Holds a large export. `golds` and `layers` are the ids of those in its file."""

    class Scope(models.TextChoices):
        GOLD = "gold"
        EVERYTHING = "everything"
        CAST = "cast"

    scope = models.CharField(max_length=10, choices=Scope)
    format = models.CharField(max_length=20, blank=True)
    filename = models.TextField(blank=True)
    media_type = models.TextField(blank=True)
    size = models.PositiveBigIntegerField(default=0)
    notes = models.JSONField(default=list)
    golds = models.JSONField(default=list)
    layers = models.JSONField(default=list)
