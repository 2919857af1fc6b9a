"""Gives a person's open work to a successor or, where they cannot have it, back to the team.

Nothing that the person made is changed. Nothing becomes gold here, and nobody is shown the work of
a blind round. Call these with the project's texts locked.
"""

from collections.abc import Callable

from django.db.models import Count, Q

from annotator.accounts.access import role_in
from annotator.accounts.models import Project, User
from annotator.corpus.models import Document
from annotator.curation import adjudications, gold, reopenings, reviews
from annotator.curation.open_work import Work, WorkKind
from annotator.layers import exposure, rounds
from annotator.layers.access import OWN_KINDS, SUBMITTED_KINDS, is_blind
from annotator.layers.models import Layer, Round, Verifier
from annotator.layers.services import set_state
from annotator.layers.takeovers import take_over


def give(work: Work, successor: User, manager: User) -> bool:
    """Gives one piece of work to the successor, and says whether they could have it."""
    giving = _GIVING.get(work.kind)
    return giving is not None and giving(work, successor, manager)


def release(project: Project, person: User, work: list[Work]) -> None:
    """Frees all that only the person could have gone on with, apart from their own layers."""
    for one in work:
        if one.kind == WorkKind.REVIEW:
            reviews.leave(one.row)
    asked = Verifier.objects.filter(
        user=person, document__in=[one.document for one in work if one.kind in _CHECKING]
    )
    if role_in(project, person):
        for verifier in asked.filter(document__layers__isnull=False).distinct():
            exposure.record_if_readable(verifier.document, person)
    asked.delete()
    not_begun = [one.row.pk for one in work if one.kind == WorkKind.ASSIGNMENT]
    person.assignments.filter(pk__in=not_begun).delete()


def end_complete_rounds(project: Project) -> None:
    """Ends the rounds that waited only for people who have gone."""
    submitted = Q(layers__kind=Layer.Kind.PERSONAL) & ~Q(layers__state=Layer.State.OPEN)
    blind = project.documents.filter(pk__in=Round.objects.filter(ended_at=None).values("document"))
    for document in blind.alias(done=Count("layers", filter=submitted)).filter(done__gte=2):
        rounds.end_if_complete(document)


def _give_tagging(work: Work, successor: User, _manager: User) -> bool:
    """The successor goes on from the layer if it is the only one, and otherwise starts afresh."""
    document = work.document
    if _has_part_in(document, successor, OWN_KINDS) or not _wants_tagging(document):
        return False
    if work.kind == WorkKind.LAYER and work.row.version and _is_alone(work.row):
        take_over(work.row, successor, Layer.Kind.PERSONAL)
    elif document.layers.exists():
        exposure.record_if_readable(document, successor)
    document.assignments.create(user=successor, assisted=work.row.assisted)
    return True


def _give_reopening(work: Work, successor: User, manager: User) -> bool:
    if successor not in reopenings.candidates(work.row.gold):
        return False
    reopenings.hand_over(document=work.document, user=manager, username=successor.username)
    return True


def _give_adjudication(work: Work, successor: User, _manager: User) -> bool:
    document, adjudication = work.document, work.row
    able = adjudications.adjudicators(document.project).filter(pk=successor.pk)
    if not able.exists() or is_blind(successor, document):
        return False
    if old := adjudication.layer:
        adjudication.layer = take_over(old, successor, Layer.Kind.ADJUDICATED)
        set_state(old, Layer.State.CLOSED)
    adjudication.started_by = successor
    adjudication.save(update_fields=("layer", "started_by"))
    return True


def _give_checking(work: Work, successor: User, _manager: User) -> bool:
    if _has_part_in(work.document, successor, (*SUBMITTED_KINDS, *OWN_KINDS)):
        return False
    work.document.verifiers.get_or_create(user=successor)
    return True


def _has_part_in(document: Document, person: User, kinds: tuple[str, ...]) -> bool:
    return (
        document.assignments.filter(user=person).exists()
        or document.layers.filter(owner=person, kind__in=kinds).exists()
    )


def _wants_tagging(document: Document) -> bool:
    """One more annotator is no use once the document is on its way to gold."""
    further = [Layer.State.IN_REVIEW, *[Layer.State.SUBMITTED] * rounds.has_ended(document)]
    return not (document.layers.filter(state__in=further).exists() or gold.open_reopening(document))


def _is_alone(layer: Layer) -> bool:
    """Says whether no blind round, and no other annotator, is to be compared with the layer."""
    document = layer.document
    others = document.project.memberships.filter(user__is_active=True).exclude(user=layer.owner)
    present = others.values("user")
    personal = document.layers.filter(kind=Layer.Kind.PERSONAL).exclude(owner=layer.owner)
    return not (
        Round.objects.filter(document=document).exists()
        or document.assignments.filter(user__in=present).exists()
        or personal.filter(Q(owner__in=present) | ~Q(state=Layer.State.OPEN)).exists()
    )


_CHECKING = (WorkKind.REVIEW, WorkKind.VERIFIER)
# Fixes pass to the managers and a hard case to the rest of the team, so neither is given.
_GIVING: dict[WorkKind, Callable[[Work, User, User], bool]] = {
    WorkKind.ASSIGNMENT: _give_tagging,
    WorkKind.LAYER: _give_tagging,
    WorkKind.REOPENING: _give_reopening,
    WorkKind.ADJUDICATION: _give_adjudication,
    WorkKind.REVIEW: _give_checking,
    WorkKind.VERIFIER: _give_checking,
}
