"""Lets a manager make gold of an imported layer, or of one that nobody else can verify."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotator.accounts.access import require_manager
from annotator.accounts.models import Membership, Role, User
from annotator.curation import gold
from annotator.curation.models import Gold, Reopening
from annotator.errors import ConflictError
from annotator.layers import operations
from annotator.layers.access import blind_to
from annotator.layers.models import Layer
from annotator.layers.services import set_state
from annotator.layers.snapshots import Contents, contents_of
from annotator.layers.versions import versions_of
from annotator.locking import prepared


def approvable_by(user: User) -> QuerySet[Layer]:
    """Gives the manager's own waiting layers that may become gold without a verifier.

    Those are imported ones, reopened gold that was never verified, and any in a one-person project.
    """
    others = Membership.objects.filter(project=OuterRef("document__project"), user__is_active=True)
    never_verified = Reopening.objects.filter(
        layer=OuterRef("pk"),
        state=Reopening.State.OPEN,
        gold__method__in=(Gold.Method.IMPORTED, Gold.Method.UNVERIFIED),
    )
    return gold.waiting_layers().filter(
        ~blind_to(user),
        Q(kind=Layer.Kind.IMPORTED) | Exists(never_verified) | ~Exists(others.exclude(user=user)),
        owner=user,
        document__project__in=user.memberships.filter(role=Role.MANAGER).values("project"),
    )


def approve(*, layer: Layer, user: User, version: int) -> Gold:
    """Makes a submitted layer gold as its owner saw it at `version`, recorded as not verified."""
    require_manager(layer.document.project, user)
    with prepared(lambda: contents_of(layer), versions_of(layer.document, layer)) as contents:
        gold.require_waiting(layer)
        if not approvable_by(user).filter(pk=layer.pk).exists():
            raise ConflictError(_("Another member has to verify this layer."))
        if layer.version != version:
            raise operations.StaleVersionError(layer, version)
        return _create(layer, contents, user)


def declare(*, layer: Layer, user: User, contents: Contents | None = None) -> Gold:
    """Takes a layer that was just imported, perhaps with its `contents`, as the first gold."""
    require_manager(layer.document.project, user)
    versions = versions_of(layer.document, layer)
    with prepared(lambda: contents or contents_of(layer), versions) as ready:
        _require_first(layer)
        return _create(layer, ready, user)


def _require_first(layer: Layer) -> None:
    if gold.earlier(layer.document):
        raise ConflictError(
            _(
                "“%(title)s” had gold before. Import the file as your own layer and submit that, "
                "to see what it changes before you approve it."
            )
            % {"title": layer.document}
        )
    if layer.document.layers.filter(state=Layer.State.IN_REVIEW).exists():
        raise ConflictError(_("Another layer of this document is already on its way to gold."))


def _create(layer: Layer, contents: Contents, user: User) -> Gold:
    set_state(layer, Layer.State.APPROVED)
    if layer.kind == Layer.Kind.IMPORTED:
        return gold.create(layer, contents, Gold.Method.IMPORTED, user, [])
    return gold.create(layer, contents, Gold.Method.UNVERIFIED, user, [user])
