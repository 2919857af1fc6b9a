"""Administrators manage accounts. They see a project only by being its member."""

from typing import Unpack

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotator.accounts import audit, invitations
from annotator.accounts.access import require_administrator
from annotator.accounts.models import User
from annotator.accounts.services import Rights, create_user
from annotator.errors import ConflictError


def accounts_for(user: User, named: str = "") -> QuerySet[User]:
    require_administrator(user)
    return User.objects.filter(username__icontains=named).order_by("username")


def account_for(user: User, pk: int) -> User:
    return get_object_or_404(accounts_for(user), pk=pk)


def add_account(
    *, user: User, username: str, admin: bool = False, **rights: Unpack[Rights]
) -> tuple[User, str]:
    """Returns the new account and its generated password."""
    require_administrator(user)
    return create_user(username=username, admin=admin, **rights)


@transaction.atomic
def change_account(
    *,
    account: User,
    user: User,
    active: bool | None = None,
    admin: bool | None = None,
    **rights: Unpack[Rights],
) -> None:
    """Changes what is given. A deactivated account keeps its roles and work, but cannot log in."""
    require_administrator(user)
    if account == user and False in (active, admin):
        raise ConflictError(_("Only another administrator can take away your own access."))
    if active is not None and active != account.is_active:
        account.is_active = active
        audit.record_about(account, user, "activated" if active else "deactivated")
        for membership in () if active else account.memberships.all():
            invitations.revoke_links_of(membership, user=user)
    if admin is not None:
        account.is_staff = admin
    for right, given in rights.items():
        setattr(account, right, given)
    account.save(update_fields=("is_active", "is_staff", *rights))
