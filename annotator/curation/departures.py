"""Removes members and deactivates accounts, and hands on the work that they leave."""

from dataclasses import dataclass, replace
from typing import Unpack

from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts import administration, audit, services
from annotator.accounts.access import (
    active_members,
    projects_of,
    require_administrator,
    require_manager,
)
from annotator.accounts.models import Project, Role, User
from annotator.corpus.models import Document
from annotator.corpus.services import lock_texts
from annotator.curation import handover
from annotator.curation.open_work import Work, left_behind, open_work, open_work_counts
from annotator.errors import ConflictError
from annotator.layers.assignments import members_named
from coref.errors import InputError


@dataclass(frozen=True)
class Departure:
    """`given` went to the successor, and the `rest` to the team. `revoked` counts invitations."""

    person: User
    given: list[Work]
    rest: list[Work]
    revoked: int = 0


@dataclass(frozen=True)
class Stake:
    """Says what a project would lose with an account, without naming any document."""

    project: Project
    tasks: int
    only_manager: bool


def person_for(user: User, project: Project, username: str) -> User:
    """Finds someone whose open work the user may list: themselves or, for a manager, anyone's."""
    account = services.find_account(username)
    if account and account != user:
        require_manager(project, user)
        if account in left_behind(project):
            return account
    return services.removable(project, user, username).user


def stakes_for(user: User, account: User) -> list[Stake]:
    require_administrator(user)
    projects = projects_of(account)
    managed = account.memberships.filter(role=Role.MANAGER).values("project")
    unmanaged = set(administration.unmanaged_for(user, without=account).filter(pk__in=managed))
    counts = open_work_counts(account)
    return [Stake(one, counts[one.pk], one in unmanaged) for one in projects]


@transaction.atomic
def remove_member(*, project: Project, user: User, username: str, successor: str = "") -> Departure:
    """Removes a member, whose work stays. Only a manager names a successor."""
    _lock([project])
    membership = services.removable(project, user, username)
    departure = _hand_on(project, membership.user, user, successor)
    revoked = services.end_membership(membership, user=user)
    handover.end_complete_rounds(project)
    return replace(departure, revoked=revoked)


@transaction.atomic
def hand_on(*, project: Project, user: User, username: str, successor: str = "") -> Departure:
    """Hands on what someone who has left, or is deactivated, left unfinished."""
    require_manager(project, user)
    _lock([project])
    person = person_for(user, project, username)
    if person in active_members(project):
        raise ConflictError(_("%(name)s is still working in this project.") % {"name": person})
    departure = _hand_on(project, person, user, successor)
    handover.end_complete_rounds(project)
    return departure


@transaction.atomic
def change_account(
    *,
    account: User,
    user: User,
    active: bool | None = None,
    admin: bool | None = None,
    **rights: Unpack[services.Rights],
) -> None:
    """Changes what is given. Deactivation frees the account's work in each of its projects."""
    require_administrator(user)
    projects = list(projects_of(account).order_by("pk")) if active is False else []
    _lock(projects)
    account.refresh_from_db()
    administration.change_account(account=account, user=user, active=active, admin=admin, **rights)
    for project in projects:
        _hand_on(project, account, user, "")
        handover.end_complete_rounds(project)


def _lock(projects: list[Project]) -> None:
    """Holds every text, so that nobody is given work while they leave."""
    lock_texts(Document.objects.filter(project__in=projects).only("pk"))
    for project in projects:
        services.lock_project(project)


def _hand_on(project: Project, person: User, user: User, successor: str) -> Departure:
    work, given, rest = open_work(project, person), list[Work](), list[Work]()
    heir = _successor(project, person, user, successor) if successor else None
    for one in work:
        (given if heir and handover.give(one, heir, user) else rest).append(one)
    handover.release(project, person, work)
    if given:
        audit.record(project, user, "handed_on", count=len(given), member=person, successor=heir)
    return Departure(person, given, rest)


def _successor(project: Project, person: User, user: User, username: str) -> User:
    require_manager(project, user)
    [successor] = members_named(project, [username])
    if successor == person:
        raise InputError(_("Choose someone who stays in the project."))
    return successor
