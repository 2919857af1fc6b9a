"""Records who could read other people's work on a document, so that agreement leaves theirs out.

The record is made before each step that would hide that work again: an assignment, a new layer,
a withdrawn submission, a blind round, a lower role, or leaving the project.
"""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.accounts.models import Membership, Role, User
from annotator.corpus.models import Document
from annotator.layers.access import blind_to
from annotator.layers.models import Exposure, Layer


def record(document: Document, user: User) -> None:
    """Records that the user has been shown other people's work on the document."""
    Exposure.objects.get_or_create(document=document, user=user)


def record_if_readable(document: Document, user: User) -> None:
    _record_readable(Document.objects.filter(pk=document.pk), user)


def before_membership_changes(instance: Membership, **_: Any) -> None:
    if instance.pk:
        _record_readable(instance.project.documents.all(), instance.user)


def _record_readable(documents: QuerySet[Document], user: User) -> None:
    layers = Layer.objects.filter(document=OuterRef("pk")).exclude(kind=Layer.Kind.PRACTICE)
    others = layers.exclude(owner=user)
    managed = user.memberships.filter(role=Role.MANAGER).values("project")
    readable = documents.filter(
        ~blind_to(user, "pk"),
        Exists(others.filter(snapshots__isnull=False))
        | Q(Exists(others.filter(version__gt=0)), project__in=managed)
        | Exists(layers.filter(owner=user, kind=Layer.Kind.IMPORTED)),
    )
    rows = [Exposure(document_id=pk, user=user) for pk in readable.values_list("pk", flat=True)]
    Exposure.objects.bulk_create(rows, ignore_conflicts=True)
