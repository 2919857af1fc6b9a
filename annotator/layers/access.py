"""Decides who may see a layer.

Work in progress is its owner's and, to look at, a manager's. Once submitted it is open to every
member who is not blind to the document, unless it was practice.
"""

from django.core.exceptions import PermissionDenied
from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotator.accounts.models import Membership, Project, Role, User
from annotator.corpus.models import Document
from annotator.joins import Join
from annotator.layers.models import Assignment, Layer, Round, Verifier

OWN_KINDS = (Layer.Kind.PERSONAL, Layer.Kind.PRACTICE)
SUBMITTED_KINDS = (Layer.Kind.PERSONAL, Layer.Kind.IMPORTED, Layer.Kind.REOPENED)

_OWN_LAYER = Join(
    """
    layers_layer l JOIN corpus_document d ON d.id = l.document_id
    JOIN accounts_project p ON p.id = d.project_id
    JOIN accounts_membership m ON m.project_id = p.id AND m.user_id = l.owner_id
    WHERE l.id = %s AND l.owner_id = %s
    """,
    l=Layer,
    d=Document,
    p=Project,
)


def blind_to(user: User, document: str = "document") -> Q:
    """Matches rows whose field `document` is one on which the user sees nobody else's work.

    That holds while they have `yet_to_submit`. An annotator is also blind until they have
    submitted a layer of their own, unless they are asked to verify.
    """
    here = {"document": OuterRef(document)}
    own = Layer.objects.filter(owner=user, kind__in=OWN_KINDS, **here)
    asked = Verifier.objects.filter(user=user, **here)
    return yet_to_submit(user, document) | Q(
        Exists(_as_annotator(user, document)), ~Exists(own), ~Exists(asked)
    )


def yet_to_submit(user: User, document: str = "document") -> Q:
    """Matches documents in a blind round, and those that the user is tagging or is expected to."""
    here = {"document": OuterRef(document)}
    own = Layer.objects.filter(owner=user, kind__in=OWN_KINDS, **here)
    expected = Exists(Assignment.objects.filter(user=user, **here)) | Exists(
        _as_annotator(user, document).filter(practice=True)
    )
    return Q(
        Exists(Round.objects.filter(ended_at=None, **here))
        | Exists(own.filter(state=Layer.State.OPEN))
        | (expected & ~Exists(own))
    )


def _as_annotator(user: User, document: str) -> QuerySet[Document]:
    projects = user.memberships.filter(role=Role.ANNOTATOR).values("project")
    return Document.objects.filter(pk=OuterRef(document), project__in=projects)


def working_on(document: Document) -> QuerySet[User]:
    """Gives the people who are tagging the document, or are assigned to it and have not begun."""
    own = document.layers.filter(kind__in=OWN_KINDS)
    not_begun = document.assignments.exclude(user__in=own.values("owner"))
    tagging = own.filter(state=Layer.State.OPEN)
    return User.objects.filter(
        Q(pk__in=tagging.values("owner")) | Q(pk__in=not_begun.values("user"))
    )


def is_blind(user: User, document: Document) -> bool:
    return Document.objects.filter(blind_to(user, "pk"), pk=document.pk).exists()


def with_own_work(documents: QuerySet[Document], user: User) -> QuerySet[Document]:
    """Says of each whether the user has `started` a layer, and whether they `may_start` one."""
    here = {"document": OuterRef("pk")}
    shown = Exists(Round.objects.filter(**here).exclude(ended_at=None))
    free = Q(project__assigned_only=False) & ~shown
    return documents.annotate(
        started=Exists(user.layers.filter(kind__in=OWN_KINDS, **here)),
        may_start=Q(practice=True) | Exists(user.assignments.filter(**here)) | free,
    )


def layers_for(user: User) -> QuerySet[Layer]:
    member = Membership.objects.filter(user=user, project=OuterRef("document__project"))
    private = Q(state=Layer.State.OPEN) | Q(kind=Layer.Kind.PRACTICE)
    shown = ~private | Exists(member.filter(role=Role.MANAGER))
    visible = Layer.objects.filter(Exists(member), Q(owner=user) | (shown & ~blind_to(user)))
    return visible.select_related("owner", "document__project")


def layer_for(user: User, pk: int) -> Layer:
    """Returns the layer, or raises Http404 if the user may not see it. Otherwise 404."""
    return _own_layer(user, pk) or get_object_or_404(layers_for(user), pk=pk)


def _own_layer(user: User, pk: int) -> Layer | None:
    """Loads the user's own layer in plain SQL, which is quicker, because every save does it."""
    found = _OWN_LAYER.first(pk, user.pk) if pk <= BigIntegerField.MAX_BIGINT else None
    if not found:
        return None
    layer: Layer = found[0]
    layer.owner, layer.document = user, found[1]
    layer.document.project = found[2]
    return layer


def require_owner(layer: Layer, user: User) -> None:
    if layer.owner_id != user.pk:
        raise PermissionDenied(_("Only %(name)s can change this layer.") % {"name": layer.owner})
