from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.accounts.models import User
from annotator.corpus import stored
from annotator.corpus.models import Document, TextRevision
from annotator.fields import MessageField
from coref.annotation import Annotation
from coref.editing import Delta


class Layer(models.Model):
    """Stores one annotation of one document. Only its owner changes it, and only while it is open.

    A layer that is not `assisted` gets no suggestions. `suggester` names its latest source.
    """

    class Kind(models.TextChoices):
        PERSONAL = "personal"
        IMPORTED = "imported"
        REVIEW = "review"
        ADJUDICATED = "adjudicated"
        PRACTICE = "practice"
        REOPENED = "reopened"

    class State(models.TextChoices):
        OPEN = "open", gettext_lazy("In progress")
        SUBMITTED = "submitted", gettext_lazy("Submitted")
        IN_REVIEW = "in_review", gettext_lazy("In review")
        APPROVED = "approved", gettext_lazy("Approved")
        CLOSED = "closed", gettext_lazy("Closed")

    document = models.ForeignKey(Document, models.PROTECT, related_name="layers")
    revision = models.ForeignKey(TextRevision, models.PROTECT, related_name="+")
    owner = models.ForeignKey(User, models.PROTECT, related_name="layers")
    kind = models.CharField(max_length=20, choices=Kind)
    state = models.CharField(max_length=20, choices=State, default=State.OPEN)
    version = models.PositiveIntegerField(default=0)
    assisted = models.BooleanField(default=True)
    suggester = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)
        # Without it, SQLite reads all of a person's layers to find their one of each document.
        indexes = (models.Index(fields=("owner", "document")),)
        constraints = (
            models.UniqueConstraint(
                fields=("document", "owner", "kind"),
                condition=Q(kind__in=("personal", "practice")),
                name="one_personal_layer_each",
            ),
        )

    def __str__(self) -> str:
        names = {
            self.Kind.IMPORTED: _("Imported by %(name)s"),
            self.Kind.REVIEW: _("Review by %(name)s"),
            self.Kind.ADJUDICATED: _("Adjudicated by %(name)s"),
            self.Kind.PRACTICE: _("Practice by %(name)s"),
            self.Kind.REOPENED: _("Reopened for %(name)s"),
        }
        return names.get(self.Kind(self.kind), "%(name)s") % {"name": self.owner}


class Assignment(models.Model):
    """Records that someone was asked to annotate a document.

    Their layer of it says how far they are.
    """

    document = models.ForeignKey(Document, models.PROTECT, related_name="assignments")
    user = models.ForeignKey(User, models.PROTECT, related_name="assignments")
    assisted = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("document", "user"), name="assigned_once"),)

    def __str__(self) -> str:
        return f"{self.document}, for {self.user}"


class Verifier(models.Model):
    """Records someone who was asked to verify a document, and so may see the work on it."""

    document = models.ForeignKey(Document, models.PROTECT, related_name="verifiers")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("document", "user"), name="asked_once"),)

    def __str__(self) -> str:
        return str(self.user)


class Exposure(models.Model):
    """Records that someone could read other people's work on a document.

    What they submit later is not blind.
    """

    document = models.ForeignKey(Document, models.PROTECT, related_name="exposures")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("document", "user"), name="exposed_once"),)

    def __str__(self) -> str:
        return f"{self.user}: {self.document}"


class Round(models.Model):
    """Records the blind annotation of a document. Until it ends, only its owner sees a layer."""

    document = models.OneToOneField(Document, models.PROTECT, related_name="round")
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Blind annotation of {self.document}"


class Entity(models.Model):
    """`key` is the id that the library and the API use. It outlives the row, through undo."""

    layer = models.ForeignKey(Layer, models.PROTECT, related_name="entities")
    key = models.TextField()
    type = models.TextField(blank=True)
    canonical = models.TextField()
    members = models.JSONField(default=list)
    name = models.TextField(blank=True)
    attributes = models.JSONField(default=dict)
    character = models.TextField(blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("layer", "key"), name="entity_key_once"),
            models.CheckConstraint(condition=~Q(canonical=""), name="entity_has_canonical"),
        )

    def __str__(self) -> str:
        return self.key


class Mention(models.Model):
    """`spans` is "start-end", with commas between several, so that it can be unique."""

    layer = models.ForeignKey(Layer, models.PROTECT, related_name="mentions")
    key = models.TextField()
    entity = models.ForeignKey(Entity, models.PROTECT, related_name="mentions")
    spans = models.TextField()
    kind = models.CharField(max_length=10, blank=True)
    head = models.TextField(blank=True)
    fields = models.JSONField(default=dict)
    attributes = models.JSONField(default=dict)
    note = models.TextField(blank=True)
    unsure = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("layer", "key"), name="mention_key_once"),
            models.UniqueConstraint(fields=("layer", "spans"), name="span_tagged_once"),
            models.CheckConstraint(condition=~Q(spans=""), name="mention_has_span"),
        )

    def __str__(self) -> str:
        return self.key


class Rejection(models.Model):
    """Stores the keys of two mentions that are not linked, or of one that starts an entity."""

    layer = models.ForeignKey(Layer, models.PROTECT, related_name="rejections")
    mention = models.TextField()
    other = models.TextField(blank=True)

    class Meta:
        indexes = (models.Index(fields=("layer", "other")),)
        constraints = (
            models.UniqueConstraint(fields=("layer", "mention", "other"), name="rejected_once"),
        )

    def __str__(self) -> str:
        return f"{self.mention} is not {self.other or 'an earlier mention'}"


class Dismissal(models.Model):
    layer = models.ForeignKey(Layer, models.PROTECT, related_name="dismissals")
    check_name = models.TextField()
    spans = models.TextField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("layer", "spans", "check_name"), name="dismissed_once"),
        )

    def __str__(self) -> str:
        return f"{self.check_name} at {self.spans}"


class Speech(models.Model):
    """`speaker` and `addressee` are the keys of entities."""

    layer = models.ForeignKey(Layer, models.PROTECT, related_name="speeches")
    key = models.TextField()
    spans = models.TextField()
    speaker = models.TextField(blank=True)
    addressee = models.TextField(blank=True)

    class Meta:
        indexes = tuple(
            models.Index(fields=("layer", column)) for column in ("spans", "speaker", "addressee")
        )
        constraints = (models.UniqueConstraint(fields=("layer", "key"), name="speech_key_once"),)

    def __str__(self) -> str:
        return self.key


class Operation(models.Model):
    """Records one change to a layer, which took it to `version`. Its delta, reversed, undoes it."""

    class Origin(models.TextChoices):
        TYPED = "typed"
        SUGGESTION = "suggestion"  # accepted singly
        SENTENCE = "sentence"  # confirmed with its sentence
        IMPORT = "import"
        REVIEW = "review"
        REVISION = "revision"
        SCHEME = "scheme"
        CAST = "cast"

    SUGGESTED = (Origin.SUGGESTION, Origin.SENTENCE)
    FOLLOWED = (Origin.REVISION, Origin.SCHEME, Origin.CAST)  # none is the owner's edit

    class Standing(models.TextChoices):
        UNDOABLE = "undoable"
        REDOABLE = "redoable"
        FINAL = "final"

    layer = models.ForeignKey(Layer, models.PROTECT, related_name="operations")
    version = models.PositiveIntegerField()
    key = models.CharField(max_length=100)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    origin = models.CharField(max_length=20, choices=Origin)
    suggester = models.TextField(blank=True)
    standing = models.CharField(max_length=10, choices=Standing)
    format = models.PositiveSmallIntegerField(default=stored.FORMAT)
    command = models.JSONField()
    summary = MessageField()
    change = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("version",)
        indexes = (models.Index(fields=("layer", "standing", "version")),)
        constraints = (
            models.UniqueConstraint(fields=("layer", "version"), name="one_operation_per_version"),
            models.UniqueConstraint(fields=("layer", "key"), name="operation_key_once"),
        )

    def __str__(self) -> str:
        return str(self.summary)

    @cached_property
    def delta(self) -> Delta:
        return stored.load(Delta, self.change)


class Snapshot(models.Model):
    """Stores a layer as it was at one version, and how its `links` were made. It never changes.

    It is `blind` if its owner submitted it before they could read anyone else's work.
    """

    layer = models.ForeignKey(Layer, models.PROTECT, related_name="snapshots")
    revision = models.ForeignKey(TextRevision, models.PROTECT, related_name="+")
    version = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=stored.FORMAT)
    data = models.JSONField()
    links = models.JSONField(default=list)
    blind = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.layer}, version {self.version}"

    @property
    def annotation(self) -> Annotation:
        return stored.load(Annotation, self.data)
