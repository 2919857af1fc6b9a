from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.accounts.models import User
from annotator.curation.models.reviews import Review
from annotator.fields import MessageField
from coref.messages import Message, message
from coref.text.excerpts import Excerpt


class Dispute(models.Model):
    """Stores a reviewer's fix, shown at a mention.

    Without a `fix` it is a doubt, which changes nothing. `subject` names what the fix is about,
    `outcome` identifies what it leads to, and `version` counts its changes. A `hard` case is put to
    the team. The casebook searches `normalized`.
    """

    class State(models.TextChoices):
        DRAFT = "draft", gettext_lazy("Not sent yet")
        OPEN = "open", gettext_lazy("Open")
        ACCEPTED = "accepted", gettext_lazy("Accepted")
        UPHELD = "upheld", gettext_lazy("Decided by the reviewer")
        WITHDRAWN = "withdrawn", gettext_lazy("Withdrawn")
        LAPSED = "lapsed", gettext_lazy("Left unsettled")

    SETTLED = (State.ACCEPTED, State.UPHELD, State.WITHDRAWN)

    review = models.ForeignKey(Review, models.PROTECT, related_name="disputes")
    subject = models.TextField(default="")
    mention = models.TextField()
    before = models.TextField()
    words = models.TextField()
    after = models.TextField()
    submitted_as = MessageField(null=True)
    fix = MessageField(null=True)
    outcome = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)
    hard = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    normalized = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=("review", "subject"), name="one_dispute_per_subject"),
        )

    def __str__(self) -> str:
        return f"The dispute about “{self.words}”"

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(self.before, self.words, self.after)

    @property
    def description(self) -> Message:
        """Says what the fix does or, for a doubt, that nothing changes."""
        fix: Message | None = self.fix
        return fix or message("fix.none")

    @property
    def removes(self) -> bool:
        """Says whether accepting the fix takes the mention out."""
        parts = self.description.parameters.get("text")
        return (parts[0] if isinstance(parts, list) else self.description).code == "fix.removed"


class Comment(models.Model):
    """Records something that a person said or did in a dispute."""

    class Action(models.TextChoices):
        SAID = "said", gettext_lazy("%(name)s wrote")
        ACCEPTED = "accepted", gettext_lazy("%(name)s accepted")
        ASKED = "asked", gettext_lazy("%(name)s put it to the team")
        AGREED = "agreed", gettext_lazy("%(name)s agreed")
        DISAGREED = "disagreed", gettext_lazy("%(name)s disagreed")
        CHANGED = "changed", gettext_lazy("%(name)s changed the fix. The earlier fix was:")
        WITHDREW = "withdrew", gettext_lazy("%(name)s withdrew the fix")

    dispute = models.ForeignKey(Dispute, models.PROTECT, related_name="comments")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    action = models.CharField(max_length=10, choices=Action, default=Action.SAID)
    text = models.TextField(blank=True)
    earlier_fix = MessageField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.get_action_display() % {"name": self.user}

    @property
    def note(self) -> str:
        return str(self.earlier_fix or self.text)


class Vote(models.Model):
    """Records someone who was asked about a hard case, and their answer to its present fix."""

    dispute = models.ForeignKey(Dispute, models.PROTECT, related_name="votes")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    agrees = models.BooleanField(null=True)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("dispute", "user"), name="one_vote_each"),)

    def __str__(self) -> str:
        answers = {
            None: _("%(name)s has not answered"),
            True: _("%(name)s agrees"),
            False: _("%(name)s disagrees"),
        }
        return answers[self.agrees] % {"name": self.user}
