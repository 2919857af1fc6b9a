"""Merges several people's layers into gold, by questions about their differences."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.access import require_reviewer
from annotator.accounts.models import Project, Role, User
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import lock_text
from annotator.corrections.layers import annotation_at
from annotator.curation import gold
from annotator.curation.models import Adjudication, Decision, Gold
from annotator.errors import ConflictError
from annotator.layers import operations, rounds
from annotator.layers.access import blind_to, is_blind, require_owner
from annotator.layers.models import Layer, Operation
from annotator.layers.services import create_filled, set_state
from coref.adjudication import Outcome, adjudicate
from coref.errors import InputError
from coref.languages import language_for

State = Adjudication.State
_WAITING = {"kind": Layer.Kind.PERSONAL, "state": Layer.State.SUBMITTED}


@dataclass(frozen=True)
class Standing:
    """Holds an adjudication's outcome, given its answers so far.

    Options number the `annotators`.
    """

    annotators: list[User]
    revision: TextRevision
    outcome: Outcome
    decisions: dict[str, Decision]

    @property
    def last_answered(self) -> str | None:
        """Returns the key of the last question that was answered and is still asked."""
        asked = {question.key for question, _ in self.outcome.answered}
        return next((key for key in reversed(self.decisions) if key in asked), None)

    def answers_of(self, annotator: str) -> dict[str, str]:
        """Returns the annotator's option for each open question that has exactly one."""
        names = [user.username for user in self.annotators]
        if annotator not in names:
            raise InputError(
                _("The layers being adjudicated are those of %(names)s.")
                % {"names": ", ".join(names)}
            )
        who = names.index(annotator)
        theirs = {q.key: [o.key for o in q.options if who in o.by] for q in self.outcome.open}
        return {question: keys[0] for question, keys in theirs.items() if len(keys) == 1}


def standing(adjudication: Adjudication) -> Standing:
    document, sources = adjudication.document, adjudication.sources
    revision = document.revision
    decisions = {d.question: d for d in adjudication.decisions.select_related("user")}
    outcome = adjudicate(
        [annotation_at(source, revision.pk, document.project.scheme) for source in sources],
        {key: decision.option for key, decision in decisions.items()},
        revision.content,
        language_for(document.project.language),
        document.project.scheme,
    )
    return Standing([source.layer.owner for source in sources], revision, outcome, decisions)


def adjudicators(project: Project) -> QuerySet[User]:
    roles = project.memberships.filter(role__in=(Role.REVIEWER, Role.MANAGER))
    return User.objects.filter(pk__in=roles.values("user"), is_active=True)


def adjudicable_by(user: User) -> QuerySet[Document]:
    roles = user.memberships.filter(role__in=(Role.REVIEWER, Role.MANAGER))
    waiting = (
        gold.waiting_layers()
        .filter(**_WAITING)
        .order_by()
        .values("document")
        .annotate(n=Count("pk"))
    )
    return Document.objects.filter(
        ~blind_to(user, "pk"),
        pk__in=waiting.filter(n__gte=2).values("document"),
        project__in=roles.values("project"),
    )


@transaction.atomic
def start(*, document: Document, user: User) -> Adjudication:
    """Starts an adjudication of every personal layer that is waiting.

    An annotator may adjudicate, given the role.
    """
    require_reviewer(document.project, user)
    lock_text(document)
    gold.require_none(document)
    rounds.require_none_under_way(document)
    if is_blind(user, document):
        raise ConflictError(_("Submit your own layer of this document first."))
    if document.layers.filter(state=Layer.State.IN_REVIEW).exists():
        raise ConflictError(_("This document is already being verified or adjudicated."))
    if gold.open_reopening(document):
        raise ConflictError(_("The gold was reopened. Only the reopened layer can replace it."))
    layers = list(document.layers.filter(**_WAITING))
    if len(layers) < 2:
        raise ConflictError(_("Adjudication needs the submitted layers of at least two people."))
    adjudication = document.adjudications.create(started_by=user)
    for layer in layers:
        adjudication.snapshots.add(layer.snapshots.latest("pk"))
        set_state(layer, Layer.State.IN_REVIEW)
    return adjudication


def resume(earlier: Adjudication, layer: Layer) -> None:
    """Opens the result of an adjudication for editing again, in a layer that holds its gold."""
    adjudication = earlier.document.adjudications.create(
        started_by=layer.owner, layer=layer, state=State.EDITING
    )
    adjudication.snapshots.set(earlier.snapshots.all())
    for source in adjudication.sources:
        set_state(source.layer, Layer.State.IN_REVIEW)
    decisions = list(earlier.decisions.values("question", "option", "user_id", "created_at"))
    Decision.objects.bulk_create(Decision(adjudication=adjudication, **one) for one in decisions)


@transaction.atomic
def answer(*, adjudication: Adjudication, user: User, question: str, option: str) -> None:
    _require_state(adjudication, user, State.OPEN)
    now = standing(adjudication)
    asked = next((one for one in now.outcome.open if one.key == question), None)
    if asked is None:
        raise ConflictError(_("That question is not open. It may have just been answered."))
    if option not in (offered.key for offered in asked.options):
        raise InputError(_("That question has no option %(option)s.") % {"option": option})
    adjudication.decisions.filter(question=question).delete()  # one that no longer fitted
    adjudication.decisions.create(question=question, option=option, user=user)


@transaction.atomic
def side_with(*, adjudication: Adjudication, user: User, annotator: str) -> None:
    """Gives the annotator's answer to each open question that has one.

    Questions that wait on these stay unanswered, so that taking someone's mentions does not also
    take their links.
    """
    _require_state(adjudication, user, State.OPEN)
    answers = standing(adjudication).answers_of(annotator)
    if not answers:
        raise ConflictError(
            _("No open question has an answer from %(name)s.") % {"name": annotator}
        )
    adjudication.decisions.filter(question__in=answers).delete()  # those that no longer fitted
    Decision.objects.bulk_create(
        Decision(adjudication=adjudication, question=question, option=option, user=user)
        for question, option in answers.items()
    )


@transaction.atomic
def undo(*, adjudication: Adjudication, user: User, question: str) -> None:
    """Removes the answer to a question.

    Answers that depended on it are kept, and count again if their questions come back.
    """
    _require_state(adjudication, user, State.OPEN)
    removed, _counts = adjudication.decisions.filter(question=question).delete()
    if not removed:
        raise ConflictError(_("That question has no answer to undo."))


@transaction.atomic
def finish(*, adjudication: Adjudication, user: User, edit: bool = False) -> None:
    """Makes the result gold or, with `edit`, a layer in which to correct what everyone missed.

    A result that would replace earlier gold always waits in that layer, for its approval.
    """
    _require_state(adjudication, user, State.OPEN)
    now = standing(adjudication)
    if now.outcome.open:
        count = len(now.outcome.open)
        sentence = ngettext(
            "Answer every question first: %(count)s is still open.",
            "Answer every question first: %(count)s are still open.",
            count,
        )
        raise ConflictError(sentence % {"count": count})
    adjudication.layer = create_filled(
        revision=now.revision,
        user=user,
        kind=Layer.Kind.ADJUDICATED,
        annotation=now.outcome.annotation,
        origin=Operation.Origin.REVIEW,
    )
    adjudication.state = State.EDITING
    adjudication.save(update_fields=("layer", "state"))
    if not edit and not gold.earlier(adjudication.document):
        approve(adjudication=adjudication, user=user, version=adjudication.layer.version)


@transaction.atomic
def approve(*, adjudication: Adjudication, user: User, version: int) -> None:
    """Makes the edited result gold."""
    _require_state(adjudication, user, State.EDITING)
    layer = adjudication.layer
    assert layer is not None
    require_owner(layer, user)
    operations.lock(layer)
    operations.require_open(layer, version)
    set_state(layer, Layer.State.APPROVED)
    end(adjudication, State.APPROVED, Layer.State.CLOSED)
    annotators = [source.layer.owner for source in adjudication.sources]
    gold.create(layer, Gold.Method.ADJUDICATED, user, annotators, adjudication=adjudication)


@transaction.atomic
def abandon(*, adjudication: Adjudication, user: User) -> None:
    """Ends the adjudication without a result.

    Its answers stay on record, and the layers wait again.
    """
    _require_state(adjudication, user, State.OPEN, State.EDITING)
    if gold.open_reopening(adjudication.document):
        raise ConflictError(_("This is reopened gold. A manager can cancel the reopening."))
    if adjudication.layer:
        set_state(adjudication.layer, Layer.State.CLOSED)
    end(adjudication, State.ABANDONED, Layer.State.SUBMITTED)


def end(adjudication: Adjudication, state: str, sources: str) -> None:
    adjudication.state = state
    adjudication.save(update_fields=("state",))
    for source in adjudication.sources:
        set_state(source.layer, sources)


def _require_state(adjudication: Adjudication, user: User, *states: str) -> None:
    require_reviewer(adjudication.document.project, user)
    lock_text(adjudication.document)
    adjudication.refresh_from_db(fields=("state", "layer"))
    if adjudication.state not in states:
        state = adjudication.get_state_display()
        raise ConflictError(
            _("That cannot be done now. The adjudication is: %(state)s.") % {"state": state}
        )
