"""An invitation is a link for joining a project. Only the hash of its secret is stored."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.access import projects_of, require_manager
from annotator.accounts.models import Invitation, Membership, Project, Role, User
from annotator.errors import ConflictError

USUAL_DAYS, MOST_DAYS = 7, 365
MOST_USES = 10_000


def invitations_for(user: User, project: Project) -> QuerySet[Invitation]:
    require_manager(project, user)
    return project.invitations.select_related("created_by")


def invitation_for(user: User, pk: int) -> Invitation:
    invitation = get_object_or_404(Invitation, pk=pk, project__in=projects_of(user))
    require_manager(invitation.project, user)
    return invitation


def invitation_with_secret(secret: str) -> Invitation:
    return get_object_or_404(Invitation, digest=_digest(secret))


@transaction.atomic
def invite(
    *, project: Project, user: User, role: str, days: int = USUAL_DAYS, most_uses: int | None = None
) -> tuple[Invitation, str]:
    """Returns a new invitation and the secret for its link."""
    require_manager(project, user)
    secret = secrets.token_hex(16)
    invitation = project.invitations.create(
        digest=_digest(secret),
        role=role,
        most_uses=most_uses,
        created_by=user,
        expires_at=timezone.now() + timedelta(days=days),
    )
    audit.record(project, user, "made", number=invitation.pk, role=invitation.role)
    return invitation, secret


@transaction.atomic
def revoke(*, invitation: Invitation, user: User) -> None:
    """Ends an invitation. Those who have joined by it stay members."""
    require_manager(invitation.project, user)
    if invitation.state == Invitation.State.REVOKED:
        raise ConflictError(_("This invitation is revoked already."))
    _revoke(invitation, user)


def revoke_links_of(membership: Membership, *, user: User, keeping: str | None = None) -> int:
    """Revokes the open links that a member made or joined by, and says how many there were.

    With one of them, someone who loses a role could take it back under a new name. Links to the
    role that they are `keeping`, or to a lower one, stay.
    """
    known = membership.project.invitations.filter(
        Q(created_by=membership.user) | Q(pk=membership.invitation_id),
        role__in=Role.values[Role.values.index(keeping) + 1 :] if keeping else Role.values,
    )
    still_open = [invitation for invitation in known if invitation.is_open]
    for invitation in still_open:
        _revoke(invitation, user)
    return len(still_open)


def _revoke(invitation: Invitation, user: User) -> None:
    invitation.revoked_at = timezone.now()
    invitation.save(update_fields=("revoked_at",))
    audit.record(invitation.project, user, "revoked", number=invitation.pk, role=invitation.role)


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
