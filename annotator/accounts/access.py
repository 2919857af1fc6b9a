"""Loads a project and authorises the caller in one step. To an outsider it does not exist."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotator.accounts.models import Project, Role, User


def projects_of(user: User) -> QuerySet[Project]:
    return Project.objects.filter(memberships__user=user)


def project_for(user: User, pk: int) -> Project:
    return get_object_or_404(projects_of(user), pk=pk)


def active_members(project: Project) -> QuerySet[User]:
    """Gives the people who can be given work."""
    return User.objects.filter(memberships__project=project, is_active=True).order_by("username")


def role_in(project: Project, user: User) -> str | None:
    return project.memberships.filter(user=user).values_list("role", flat=True).first()


def manages(project: Project, user: User) -> bool:
    return role_in(project, user) == Role.MANAGER


def reviews_in(project: Project, user: User) -> bool:
    return role_in(project, user) in (Role.REVIEWER, Role.MANAGER)


def require_reviewer(project: Project, user: User) -> None:
    if not reviews_in(project, user):
        raise PermissionDenied(_("Only a reviewer or a manager of this project can do that."))


def require_manager(project: Project, user: User) -> None:
    if not manages(project, user):
        raise PermissionDenied(_("Only a manager of this project can do that."))


def require_may_start_projects(user: User) -> None:
    if not user.may_start_projects:
        raise PermissionDenied(_("You may not start projects. An administrator can allow it."))


def require_may_create_accounts(user: User) -> None:
    if not user.may_create_accounts:
        raise PermissionDenied(
            _(
                "You may not create accounts or add people by name. Send an invitation link to "
                "someone who has an account, or ask an administrator."
            )
        )


def require_administrator(user: User) -> None:
    if not user.is_staff:
        raise PermissionDenied(_("Only an administrator of this server can do that."))
