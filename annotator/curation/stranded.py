"""Puts back, or leaves out, the mentions that could not follow a correction.

A layer's owner decides. For the gold, so can a manager.
"""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.access import manages, require_manager
from annotator.accounts.models import Role, User
from annotator.corpus.services import lock_text
from annotator.corrections import restoration
from annotator.corrections.models import StrandedMention
from annotator.curation import gold
from annotator.errors import ConflictError
from annotator.layers import operations
from annotator.layers.access import layers_for
from annotator.layers.models import Layer, Operation
from annotator.layers.signals import work_changed
from annotator.layers.snapshots import Contents, contents_after
from annotator.locking import prepared
from coref.errors import InputError
from coref.text import Span


def stranded_for(user: User) -> QuerySet[StrandedMention]:
    """Gives the undecided ones in the user's own layers and, for a manager, in all they see."""
    managed = user.memberships.filter(role=Role.MANAGER).values("project")
    layers = layers_for(user).filter(Q(owner=user) | Q(document__project__in=managed))
    return StrandedMention.objects.filter(layer__in=layers, cleared=False)


def stranded_in(layer: Layer, user: User) -> QuerySet[StrandedMention]:
    if layer.owner != user:
        require_manager(layer.document.project, user)
    return layer.stranded.filter(cleared=False)


def is_gold(layer: Layer) -> bool:
    return layer.document.golds.filter(current=True, snapshot__layer=layer).exists()


def may_decide(layer: Layer, user: User) -> bool:
    return layer.owner == user or (is_gold(layer) and manages(layer.document.project, user))


@transaction.atomic
def leave_out(*, layer: Layer, user: User, ids: Iterable[int]) -> None:
    """Takes ids, and never "all", so that none is left out before someone has seen it."""
    lock_text(layer.document)
    operations.lock(layer)
    items = _chosen(layer, user, ids)
    if is_gold(layer):
        for item in items.filter(cleared=False):
            audit.record(
                layer.document.project, user, "left_out", words=item.words, title=layer.document
            )
    items.update(cleared=True)


def put_back(*, layer: Layer, user: User, id: int, revision: int, start: int, end: int) -> None:
    """Tags these words of the text at `revision` as the mention, in the entity that it had."""

    def compute() -> tuple[StrandedMention, operations.Rewrite, Contents | None]:
        item = _chosen(layer, user, [id]).get()
        if layer.revision_id != revision:
            raise ConflictError(_("The text has been corrected since you saw it. Look again."))
        if layer.state != Layer.State.OPEN and not is_gold(layer):
            raise ConflictError(
                _("A mention can be put back only in an open layer, or in the gold.")
            )
        change = restoration.restoring(item, layer, Span(start, end))
        origin = Operation.Origin.TYPED
        return item, change, contents_after(layer, change, origin) if is_gold(layer) else None

    with prepared(compute, gold.versions_of(layer.document, layer)) as (item, change, contents):
        restoration.restore(item, layer, user, change)
        if contents:
            gold.follow_layer(layer.document, user, {layer.pk: contents})
            work_changed.send(layer.document)


def _chosen(layer: Layer, user: User, ids: Iterable[int]) -> QuerySet[StrandedMention]:
    if not may_decide(layer, user):
        raise PermissionDenied(_("Only %(name)s can change this layer.") % {"name": layer.owner})
    chosen = set(ids)
    if unknown := chosen - set(layer.stranded.values_list("pk", flat=True)):
        raise InputError(
            _("There is no stranded mention %(id)s in this layer.") % {"id": min(unknown)}
        )
    return layer.stranded.filter(pk__in=chosen)
