import regex
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.fields import MessageField, SchemeField
from coref import suggesters
from coref.annotation.entity_types import ACTOR_TYPES
from coref.annotation.scheme import Scheme
from coref.languages import language_for
from coref.messages import Message


def validate_username(name: str) -> None:
    """Allows vowel signs, which Django's rule refuses and most Hindi and Bengali names have."""
    if not regex.fullmatch(r"[\p{L}\p{M}\p{N}@.+_-]+", name):
        raise ValidationError(
            _("A username has only letters, digits and @ . + - _, and no spaces.")
        )
    if not regex.search(r"[\p{L}\p{N}]", name):  # ".." cannot stand in an address
        raise ValidationError(_("A username needs a letter or a digit."))


class User(AbstractUser):
    """An account is deactivated and never deleted, so that its work keeps its author.

    `is_staff` marks an administrator, who has both of the rights that an administrator gives:
    `starts_projects` and `creates_accounts`. A login or a reset link holds for one `epoch`, which
    ends when the account is deactivated or activated. With no `language`, the browser's is used.
    """

    username = models.CharField(max_length=150, unique=True, validators=[validate_username])
    starts_projects = models.BooleanField(default=False)
    creates_accounts = models.BooleanField(default=False)
    epoch = models.PositiveIntegerField(default=0)
    language = models.CharField(max_length=15, blank=True)

    def get_session_auth_hash(self) -> str:
        plain = super().get_session_auth_hash()
        return salted_hmac(str(self.epoch), plain).hexdigest() if self.epoch else plain

    @property
    def may_start_projects(self) -> bool:
        return self.is_staff or self.starts_projects

    @property
    def may_create_accounts(self) -> bool:
        """Whoever creates accounts learns which names are taken, so they may also add by name."""
        return self.is_staff or self.creates_accounts


class Token(models.Model):
    """Holds a token's name and times. knox checks its secret, in a row with the same `digest`.

    That is no foreign key, because knox's migrations replace their table's primary key.
    """

    user = models.ForeignKey(User, models.PROTECT, related_name="tokens")
    digest = models.CharField(max_length=128, unique=True)
    name = models.CharField(max_length=100)
    beginning = models.CharField(max_length=8)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return self.name

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


def default_types() -> list[str]:
    """Is named by the first migration."""
    return list(ACTOR_TYPES)


def default_resolver() -> str:
    return suggesters.DEFAULT


class Workflow(models.TextChoices):
    VERIFICATION = (
        "verification",
        gettext_lazy("Cross-verification: one person tags, another verifies"),
    )
    INDEPENDENT = (
        "independent",
        gettext_lazy("Independent: several people tag blind, then it is adjudicated"),
    )


class Project(models.Model):
    """`unassisted_percent` is the share of its assignments that get no suggestions.

    `language` is a BCP 47 code. `language_digest` sums up the language's data that the stored
    forms of the project's words were worked out with.
    """

    name = models.CharField(max_length=200)
    language = models.CharField(max_length=12)
    language_digest = models.CharField(max_length=16, blank=True)
    scheme: Scheme = SchemeField(default=Scheme)  # type: ignore[assignment]
    speakers = models.BooleanField(default=False)
    dropped_pronouns = models.BooleanField(default=False)
    resolver = models.CharField(max_length=20, default=default_resolver)
    guidelines = models.TextField(blank=True)
    workflow = models.CharField(max_length=20, choices=Workflow, default=Workflow.VERIFICATION)
    unassisted_percent = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(100)]
    )
    assigned_only = models.BooleanField(default=False)
    reviewers_have_last_word = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("name", "pk")

    def __str__(self) -> str:
        return self.name

    @property
    def types(self) -> list[str]:
        return list(self.scheme.offered)

    @property
    def language_name(self) -> str:
        return language_for(self.language).name()

    @property
    def direction(self) -> str:
        return language_for(self.language).direction


class Role(models.TextChoices):
    """Each role may do all that the roles before it may."""

    ANNOTATOR = "annotator", gettext_lazy("Annotator")
    REVIEWER = "reviewer", gettext_lazy("Reviewer")
    MANAGER = "manager", gettext_lazy("Manager")


class Invitation(models.Model):
    class State(models.TextChoices):
        OPEN = "open"
        REVOKED = "revoked"
        USED_UP = "used_up"
        EXPIRED = "expired"

    project = models.ForeignKey(Project, models.PROTECT, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=20, choices=Role)
    uses = models.PositiveIntegerField(default=0)
    most_uses = models.PositiveIntegerField(null=True)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-pk",)
        constraints = (
            models.CheckConstraint(
                condition=models.Q(uses__lte=models.F("most_uses")) | models.Q(most_uses=None),
                name="invitation_not_overused",
            ),
        )

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def state(self) -> State:
        if self.revoked_at:
            return self.State.REVOKED
        if self.uses == self.most_uses:
            return self.State.USED_UP
        return self.State.OPEN if timezone.now() < self.expires_at else self.State.EXPIRED

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def creates_accounts(self) -> bool:
        """A newcomer signs up by the right of the link's maker, for as long as they have it."""
        return self.created_by.may_create_accounts


class Membership(models.Model):
    project = models.ForeignKey(Project, models.PROTECT, related_name="memberships")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    invitation = models.ForeignKey(Invitation, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ("user__username",)
        constraints = (
            models.UniqueConstraint(fields=("project", "user"), name="one_role_per_member"),
            models.CheckConstraint(condition=models.Q(role__in=Role.values), name="known_role"),
        )

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"


class AuditEntry(models.Model):
    """Records one change to a project, and who made it. It is never edited or deleted."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="audit_entries")
    # Nobody, for a command that was run on the server.
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    event = MessageField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        who = str(self.user or _("A command on the server"))
        return str(Message(self.event.code, self.event.parameters | {"user": who}))

    @property
    def action(self) -> str:
        """A fixed English phrase for programs, such as "approved"."""
        return str(
            self.event.parameters.get("action") or self.event.code.split(".")[1].replace("_", " ")
        )
