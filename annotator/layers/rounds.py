"""Begins and ends a round of blind annotation. Call these with the document's text locked.

It begins with the first assignment or layer in a project with the independent workflow. It ends
when at least two people have submitted and nobody else is expected to, and cannot begin again
once there is work to show.
"""

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.accounts.access import active_members, require_manager
from annotator.accounts.models import Project, Role, User, Workflow
from annotator.corpus.models import Document
from annotator.corpus.services import lock_text
from annotator.errors import ConflictError
from annotator.layers import exposure
from annotator.layers.models import Assignment, Layer, Round, Snapshot


def begin(document: Document) -> None:
    """Does nothing once work on the document has been shown, since it would not be blind."""
    shown = Snapshot.objects.filter(layer__document=document)
    if document.project.workflow == Workflow.INDEPENDENT and not shown.exists():
        if document.layers.exists():
            for manager in document.project.memberships.filter(role=Role.MANAGER):
                exposure.record_if_readable(document, manager.user)
        Round.objects.get_or_create(document=document)


def is_under_way(document: Document) -> bool:
    return Round.objects.filter(document=document, ended_at=None).exists()


def require_none_under_way(document: Document) -> None:
    if is_under_way(document):
        raise ConflictError(_("This document is still being annotated blind."))


def has_ended(document: Document) -> bool:
    return Round.objects.filter(document=document).exclude(ended_at=None).exists()


def require_not_ended(document: Document) -> None:
    if has_ended(document):
        raise ConflictError(
            _("The blind annotation of “%(title)s” has ended, and its layers have been shown.")
            % {"title": document}
        )


def stalled(project: Project) -> QuerySet[Document]:
    """Returns documents whose round cannot end, because only one person has worked on them."""
    layers = Layer.objects.filter(kind=Layer.Kind.PERSONAL, document=OuterRef("document"))
    layers = layers.filter(owner=OuterRef("user"))
    present = active_members(project)
    awaited = Assignment.objects.filter(~Exists(layers), document=OuterRef("pk"), user__in=present)
    personal = Q(layers__kind=Layer.Kind.PERSONAL) & (
        Q(layers__owner__in=present) | ~Q(layers__state=Layer.State.OPEN)
    )
    return (
        project.documents.filter(~Exists(awaited), archived=False)
        .filter(pk__in=Round.objects.filter(ended_at=None).values("document"))
        .alias(begun=Count("layers", filter=personal))
        .alias(done=Count("layers", filter=personal & ~Q(layers__state=Layer.State.OPEN)))
        .filter(begun=1, done=1)
    )


def end_if_complete(document: Document) -> None:
    personal = document.layers.filter(kind=Layer.Kind.PERSONAL)
    done = personal.exclude(state=Layer.State.OPEN).values("owner")
    members = document.project.memberships.filter(user__is_active=True).exclude(user__in=done)
    awaited = members.filter(user__in=personal.values("owner")) | members.filter(
        user__in=document.assignments.values("user")
    )
    if done.count() >= 2 and not awaited.exists():
        _end(document)


@transaction.atomic
def end(*, document: Document, user: User) -> None:
    """Ends the round without waiting for everyone.

    Whoever has not submitted stays blind until they do. If there is no work to show yet, it is as
    if the round had not begun.
    """
    require_manager(document.project, user)
    lock_text(document)
    if not is_under_way(document):
        raise ConflictError(_("This document is not being annotated blind."))
    if document.layers.filter(Q(version__gt=0) | Q(snapshots__isnull=False)).exists():
        _end(document)
    else:
        Round.objects.filter(document=document).delete()


def _end(document: Document) -> None:
    Round.objects.filter(document=document, ended_at=None).update(ended_at=timezone.now())
