"""People accept an invitation with their account, or by creating one."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.models import Invitation, Membership, User
from annotator.accounts.services import create_user, lock_project
from annotator.errors import ConflictError


def require_open(invitation: Invitation) -> None:
    if not invitation.is_open:
        refusals = {
            "revoked": _("This invitation is revoked. Ask the project’s manager for a new link."),
            "used_up": _("This invitation is used up. Ask the project’s manager for a new link."),
            "expired": _("This invitation is expired. Ask the project’s manager for a new link."),
        }
        raise ConflictError(refusals[invitation.state])


@transaction.atomic
def join(*, invitation: Invitation, user: User) -> Membership:
    """Adds the user to the project. A member keeps their role, and the use is not counted."""
    project = invitation.project
    lock_project(project)
    if membership := project.memberships.filter(user=user).first():
        return membership
    invitation.refresh_from_db()
    require_open(invitation)
    invitation.uses += 1
    invitation.save(update_fields=("uses",))
    audit.record(project, user, "joined_by", number=invitation.pk, role=invitation.role)
    return project.memberships.create(user=user, role=invitation.role, invitation=invitation)


@transaction.atomic
def sign_up(*, invitation: Invitation, username: str, password: str) -> Membership:
    require_open(invitation)  # first, so that a dead link cannot be used to try out usernames
    if not invitation.creates_accounts:
        raise PermissionDenied(
            _("This link is for people who have an account. Ask an administrator for one.")
        )
    user, _password = create_user(username=username, password=password)
    return join(invitation=invitation, user=user)
