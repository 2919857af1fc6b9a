"""Reopens gold: one person gets a layer that holds exactly the gold, to change it there."""

from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.access import require_manager
from annotator.accounts.models import User
from annotator.corpus.models import Document
from annotator.curation import adjudications, gold, reviews
from annotator.curation.models import Adjudication, Gold, Reopening, Review, Step
from annotator.errors import ConflictError
from annotator.layers import exposure, operations, store
from annotator.layers.access import working_on
from annotator.layers.models import Layer, Operation
from annotator.layers.operations import Rewrite
from annotator.layers.services import create_filled, set_state
from annotator.layers.signals import work_changed
from annotator.layers.snapshots import Contents, contents_of
from annotator.layers.versions import versions_of_all
from annotator.locking import prepared
from coref.annotation import Annotation
from coref.errors import InputError
from coref.messages import message


def candidates(found: Gold) -> list[User]:
    """Lists who can be given this gold to change, starting with the one who made it."""
    document = found.document
    members = User.objects.filter(memberships__project=document.project, is_active=True)
    if found.adjudication_id:
        members = User.objects.filter(pk__in=adjudications.adjudicators(document.project))
    annotating = working_on(document)
    if reopening := gold.open_reopening(document):
        annotating = annotating.exclude(pk=reopening.layer.owner_id)
    maker = found.review.author_id if found.review else found.approved_by_id
    free = members.exclude(pk__in=annotating).order_by("username")
    return sorted(free, key=lambda person: person.pk != maker)


def reopen(*, document: Document, user: User, note: str = "", username: str = "") -> Reopening:
    """Gives the gold to the person named, or else to whoever made it, or else to the manager."""
    require_manager(document.project, user)

    def choose() -> tuple[Gold, User]:
        found = gold.require_current(document)
        if Document.objects.filter(pk=document.pk, practice=True).exists():
            raise ConflictError(_("Newcomers practise against this gold. End the practice first."))
        maker = found.review.author if found.review else found.approved_by
        name = username or (maker if maker in candidates(found) else user).username
        return found, _chosen(found, name)

    def compute() -> tuple[User, Rewrite]:
        found, person = choose()
        return person, _opening(found, person, found.snapshot.annotation)

    with prepared(compute, versions_of_all(document)) as (person, change):
        found = choose()[0]
        _chosen(found, person.username)
        gold.set_current(found, False)
        layer = _open_layer(found, person, user, change)
        reopening = found.reopenings.create(layer=layer, reason=note.strip(), created_by=user)
        if found.adjudication:
            adjudications.resume(found.adjudication, layer)
        if found.review:
            found.review.steps.create(user=user, action=Step.Action.REOPENED, note=note)
        event = "reopened.reason" if note else "reopened"
        audit.record(document.project, user, event, title=document, reason=note)
        work_changed.send(document)
    return reopening


def hand_over(*, document: Document, user: User, username: str) -> Reopening:
    """Gives the reopened work, with the changes made so far, to someone else."""
    require_manager(document.project, user)

    def compute() -> tuple[Reopening, Rewrite]:
        reopening = _under_way(document)
        person, old = _chosen(reopening.gold, username), reopening.layer
        if old.state == Layer.State.IN_REVIEW:
            raise ConflictError(_("It is being verified. End that review first."))
        if person == old.owner:
            raise InputError(_("%(name)s has it already.") % {"name": person})
        return reopening, _opening(reopening.gold, person, store.load(old))

    with prepared(compute, versions_of_all(document)) as (reopening, change):
        person, old = _chosen(reopening.gold, username), reopening.layer
        set_state(old, Layer.State.CLOSED)
        reopening.layer = _open_layer(reopening.gold, person, user, change)
        reopening.save(update_fields=("layer",))
        Adjudication.objects.filter(layer=old).update(layer=reopening.layer, started_by=person)
        audit.record(document.project, user, "gave", title=document, member=person)
    return reopening


def cancel(*, document: Document, user: User) -> None:
    """Makes the earlier gold current again. The reopened layer is closed, with its edits."""
    require_manager(document.project, user)

    def compute() -> dict[int, Contents]:
        snapshot = _under_way(document).gold.snapshot
        layer = snapshot.layer
        return {} if layer.version == snapshot.version else {layer.pk: contents_of(layer)}

    with prepared(compute, gold.versions_of(document)) as contents:
        reopening = _under_way(document)
        operations.lock(reopening.layer)
        unfinished = (Review.State.OPEN, Review.State.PROPOSED)
        for review in Review.objects.filter(layer__document=document, state__in=unfinished):
            reviews.abandon(review=review, user=user)
        for adjudication in Adjudication.objects.filter(layer=reopening.layer):
            adjudications.end(adjudication, Adjudication.State.ABANDONED, Layer.State.CLOSED)
        set_state(reopening.layer, Layer.State.CLOSED)
        reopening.close(Reopening.State.CANCELLED)
        gold.set_current(reopening.gold, True)
        audit.record(document.project, user, "kept", title=document)
        gold.follow_layer(document, user, contents)
        work_changed.send(document)


def _under_way(document: Document) -> Reopening:
    reopening = gold.open_reopening(document)
    if reopening is None:
        raise ConflictError(_("This document is not reopened."))
    return reopening


def _chosen(found: Gold, username: str) -> User:
    person = next((one for one in candidates(found) if one.username == username), None)
    if person is None:
        raise InputError(
            _(
                "It cannot go to %(name)s. Choose a member who is not still tagging this document "
                "and, for adjudicated gold, is a reviewer or a manager."
            )
            % {"name": username}
        )
    return person


def _own_layer(found: Gold, person: User) -> Layer | None:
    """Gives the layer that was verified, if the person is its author."""
    return found.review.snapshot.layer if found.review and found.review.author == person else None


def _opening(found: Gold, person: User, annotation: Annotation) -> Rewrite:
    if layer := _own_layer(found, person):
        return operations.change_to(layer, annotation)
    return operations.filling(annotation, found.document.project.scheme)


def _open_layer(found: Gold, person: User, manager: User, change: Rewrite) -> Layer:
    """Opens the author's own layer where the gold was verified, and a new layer otherwise."""
    exposure.record(found.document, person)
    origin = Operation.Origin.REVIEW
    if layer := _own_layer(found, person):
        operations.rewrite(layer, manager, change, origin=origin, summary=message("layer.reopened"))
        set_state(layer, Layer.State.OPEN)
        return layer
    return create_filled(
        revision=found.document.revisions.only("document").latest("number"),
        user=person,
        kind=Layer.Kind.ADJUDICATED if found.adjudication_id else Layer.Kind.REOPENED,
        annotation=change,
        origin=origin,
    )
