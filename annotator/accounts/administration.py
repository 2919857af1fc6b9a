"""Administrators manage accounts. They see a project only by being its member."""

from typing import Unpack

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotator.accounts import audit, invitations
from annotator.accounts.access import require_administrator, role_in
from annotator.accounts.models import Membership, Project, Role, User
from annotator.accounts.services import Rights, create_user, lock_project, user_named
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


def has_administrator() -> bool:
    return User.objects.filter(is_staff=True, is_active=True).exists()


def promote(*, account: User) -> None:
    """Makes an administrator, for a command on the server."""
    account.is_staff = True
    account.save(update_fields=("is_staff",))


def unmanaged_for(user: User, without: User | None = None) -> QuerySet[Project]:
    """Gives the projects that have no active manager, or would have none `without` an account."""
    require_administrator(user)
    managers = Membership.objects.filter(
        project=OuterRef("pk"), role=Role.MANAGER, user__is_active=True
    )
    return Project.objects.filter(~Exists(managers.exclude(user=without) if without else managers))


def unmanaged_project_for(user: User, pk: int) -> Project:
    return get_object_or_404(unmanaged_for(user), pk=pk)


@transaction.atomic
def appoint_manager(*, project: Project, user: User, username: str) -> Membership:
    """Gives a project that has lost its managers a new one. No other project can be entered so."""
    lock_project(project)
    if not unmanaged_for(user).filter(pk=project.pk).exists():
        raise ConflictError(_("This project has a manager."))
    account = user_named(username)
    before = role_in(project, account)
    membership, _created = project.memberships.update_or_create(
        user=account, defaults={"role": Role.MANAGER}
    )
    if before:
        audit.record(
            project, user, "changed_the_role_of", member=account, old=before, new=Role.MANAGER
        )
    else:
        audit.record(project, user, "added", member=account, role=Role.MANAGER)
    return membership


def change_account(
    *,
    account: User,
    user: User,
    active: bool | None = None,
    admin: bool | None = None,
    **rights: Unpack[Rights],
) -> None:
    """Changes what is given, as a step of `curation.departures`.

    A deactivated account keeps its roles and work, but cannot log in.
    """
    require_administrator(user)
    if account == user and False in (active, admin):
        raise ConflictError(_("Only another administrator can take away your own access."))
    if active is not None and active != account.is_active:
        account.is_active = active
        account.epoch += 1
        audit.record_about(account, user, "activated" if active else "deactivated")
        for membership in () if active else account.memberships.all():
            invitations.revoke_links_of(membership, user=user)
    if admin is not None:
        account.is_staff = admin
    for right, given in rights.items():
        setattr(account, right, given)
    account.save(update_fields=("is_active", "epoch", "is_staff", *rights))
