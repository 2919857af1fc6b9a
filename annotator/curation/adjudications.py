"""Merges several people's layers into gold, by questions about their differences."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.access import require_reviewer
from annotator.accounts.models import Project, Role, User
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import lock_text
from annotator.curation import gold
from annotator.curation.mergings import Answers, merging_of
from annotator.curation.models import Adjudication, Decision, Gold
from annotator.errors import ConflictError
from annotator.layers import operations, rounds
from annotator.layers.access import blind_to, is_blind, require_owner
from annotator.layers.models import Layer, Operation
from annotator.layers.operations import Rewrite
from annotator.layers.services import create_filled, set_state
from annotator.layers.snapshots import Contents, contents_after, contents_of
from annotator.layers.versions import versions_of
from annotator.locking import prepared
from coref.adjudication import Outcome
from coref.errors import InputError

Value = TypeVar("Value")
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
    decisions = {d.question: d for d in adjudication.decisions.prefetch_related("user")}
    merging = merging_of(adjudication)
    outcome = merging.outcome({key: one.option for key, one in decisions.items()})
    annotators = [source.layer.owner for source in adjudication.sources]
    return Standing(annotators, merging.revision, outcome, decisions)


@contextmanager
def _while_open(
    adjudication: Adjudication, user: User, compute: Callable[[Answers], Value]
) -> Iterator[Value]:
    """Is `locking.prepared` for a step that depends on the answers so far."""
    require_reviewer(adjudication.document.project, user)
    answers: Answers = {}

    def read() -> object:
        nonlocal answers
        adjudication.refresh_from_db(fields=("state", "layer"))
        answers = dict(adjudication.decisions.values_list("question", "option"))
        return adjudication.state, answers

    def checked() -> Value:
        _require_among(adjudication, State.OPEN)
        return compute(answers)

    with prepared(checked, versions_of(adjudication.document, also=read)) as value:
        yield value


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
        adjudication.snapshots.add(layer.snapshots.only("layer").latest("pk"))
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


def answer(*, adjudication: Adjudication, user: User, question: str, option: str) -> None:
    def check(answers: Answers) -> None:
        options = merging_of(adjudication).open_options(answers).get(question)
        if options is None:
            raise ConflictError(_("That question is not open. It may have just been answered."))
        if option not in options:
            raise InputError(_("That question has no option %(option)s.") % {"option": option})

    with _while_open(adjudication, user, check):
        adjudication.decisions.filter(question=question).delete()  # one that no longer fitted
        adjudication.decisions.create(question=question, option=option, user=user)


def side_with(*, adjudication: Adjudication, user: User, annotator: str) -> None:
    """Gives the annotator's answer to each open question that has one.

    Questions that wait on these stay unanswered, so that taking someone's mentions does not also
    take their links.
    """

    def compute(_answers: Answers) -> dict[str, str]:
        theirs = standing(adjudication).answers_of(annotator)
        if not theirs:
            raise ConflictError(
                _("No open question has an answer from %(name)s.") % {"name": annotator}
            )
        return theirs

    with _while_open(adjudication, user, compute) as given:
        adjudication.decisions.filter(question__in=given).delete()  # those that no longer fitted
        Decision.objects.bulk_create(
            Decision(adjudication=adjudication, question=question, option=option, user=user)
            for question, option in given.items()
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


def finish(*, adjudication: Adjudication, user: User, edit: bool = False) -> None:
    """Makes the result gold or, with `edit`, a layer in which to correct what everyone missed.

    A result that would replace earlier gold always waits in that layer, for its approval.
    """
    document, origin = adjudication.document, Operation.Origin.REVIEW

    def compute(answers: Answers) -> tuple[TextRevision, Rewrite, Contents | None]:
        merging = merging_of(adjudication)
        outcome = merging.outcome(answers)
        if count := len(outcome.open):
            sentence = ngettext(
                "Answer every question first: %(count)s is still open.",
                "Answer every question first: %(count)s are still open.",
                count,
            )
            raise ConflictError(sentence % {"count": count})
        change = operations.filling(outcome.annotation, document.project.scheme)
        revision = document.revisions.only("document").get(pk=merging.revision.pk)
        return revision, change, None if edit else contents_after(None, change, origin)

    with _while_open(adjudication, user, compute) as (revision, change, contents):
        kind = Layer.Kind.ADJUDICATED
        layer = create_filled(
            revision=revision, user=user, kind=kind, annotation=change, origin=origin
        )
        adjudication.layer, adjudication.state = layer, State.EDITING
        adjudication.save(update_fields=("layer", "state"))
        if contents and not gold.earlier(document):
            _make_gold(adjudication, layer, contents, user)


def approve(*, adjudication: Adjudication, user: User, version: int) -> None:
    """Makes the edited result gold."""
    require_reviewer(adjudication.document.project, user)
    adjudication.refresh_from_db(fields=("state", "layer"))
    _require_among(adjudication, State.EDITING)
    layer = adjudication.layer
    assert layer is not None
    require_owner(layer, user)
    with prepared(lambda: contents_of(layer), versions_of(layer.document, layer)) as contents:
        _require_state(adjudication, user, State.EDITING)
        operations.require_open(layer, version)  # it is closed if it was handed on
        _make_gold(adjudication, layer, contents, user)


def _make_gold(adjudication: Adjudication, layer: Layer, contents: Contents, user: User) -> None:
    set_state(layer, Layer.State.APPROVED)
    end(adjudication, State.APPROVED, Layer.State.CLOSED)
    annotators = [source.layer.owner for source in adjudication.sources]
    gold.create(
        layer, contents, Gold.Method.ADJUDICATED, user, annotators, adjudication=adjudication
    )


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
    _require_among(adjudication, *states)


def _require_among(adjudication: Adjudication, *states: str) -> None:
    if adjudication.state not in states:
        state = adjudication.get_state_display()
        raise ConflictError(
            _("That cannot be done now. The adjudication is: %(state)s.") % {"state": state}
        )
