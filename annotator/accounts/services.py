"""Creates accounts and projects, and changes a project's settings and members."""

from typing import Any, TypedDict, Unpack

from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from annotator.accounts import audit, invitations
from annotator.accounts.access import (
    require_manager,
    require_may_create_accounts,
    require_may_start_projects,
)
from annotator.accounts.models import Membership, Project, Role, User, Workflow
from annotator.accounts.passwords import check_strength
from annotator.accounts.signals import language_named
from annotator.errors import ConflictError
from coref.errors import InputError
from coref.languages.digests import digest_of
from coref.languages.locales import canonical, is_named
from coref.suggesters import SUGGESTERS

_PASSWORD_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike


class Settings(TypedDict, total=False):
    name: str
    language: str
    resolver: str
    guidelines: str
    workflow: str
    unassisted_percent: int
    assigned_only: bool
    reviewers_have_last_word: bool
    speakers: bool
    dropped_pronouns: bool


class Rights(TypedDict, total=False):
    starts_projects: bool
    creates_accounts: bool


def create_user(
    *, username: str, admin: bool = False, password: str | None = None, **rights: Unpack[Rights]
) -> tuple[User, str]:
    """Returns the new account and its password, which is generated unless one is given."""
    user = User(username=User.normalize_username(username), is_staff=admin, **rights)
    if password is None:
        password = get_random_string(16, _PASSWORD_CHARACTERS)
    # The name is checked last, so nobody learns that it is free without creating the account.
    check_strength(password)
    _validate(user, exclude={"password"}, validate_unique=False)
    taken = InputError(_("There is already an account named %(name)s.") % {"name": user.username})
    if find_account(user.username):
        raise taken
    user.set_password(password)
    try:
        user.save()
    except IntegrityError:  # a form sent twice at once
        raise taken from None
    return user, password


def user_named(username: str) -> User:
    """Returns the active account with this name."""
    user = find_account(username)
    if user is None:
        raise InputError(_("There is no account named %(username)s.") % {"username": username})
    if not user.is_active:
        raise InputError(
            _("%(account)s is deactivated. An administrator can activate the account.")
            % {"account": user}
        )
    return user


def find_account(username: str) -> User | None:
    """Returns the account that has taken this name, in any case. The exact spelling wins."""
    name = User.normalize_username(username)
    found = User.objects.filter(username__iexact=name)
    return min(found, key=lambda user: user.username != name, default=None)


@transaction.atomic
def create_project(
    *, user: User, name: str, language: str, workflow: str = Workflow.VERIFICATION
) -> Project:
    require_may_start_projects(user)
    code = canonical(language)
    project = Project(name=name, language=code, language_digest=digest_of(code), workflow=workflow)
    _validate(project)
    project.save()
    Membership.objects.create(project=project, user=user, role=Role.MANAGER)
    audit.record(project, user, "created_the_project", project=name)
    return project


@transaction.atomic
def configure_project(*, project: Project, user: User, **settings: Unpack[Settings]) -> None:
    """Changes the settings that are given."""
    lock_project(project)
    require_manager(project, user)
    project.refresh_from_db()
    if "language" in settings:
        settings["language"] = _named_language(project, settings["language"])
    before = {name: getattr(project, name) for name in settings}
    for name, value in settings.items():
        setattr(project, name, value)
    if project.resolver not in SUGGESTERS:
        choices = ", ".join(SUGGESTERS)
        raise InputError(
            _("There is no resolver “%(resolver)s”. Choose from %(choices)s.")
            % {"resolver": project.resolver, "choices": choices}
        )
    _validate(project)
    project.save()
    for name, old in before.items():
        if (new := getattr(project, name)) != old and name == "guidelines":
            audit.record(project, user, "changed_the_setting.guidelines")
        elif new != old and name == "language":
            audit.record(project, user, "named_the_language", code=new)
        elif new != old:
            audit.record(project, user, "changed_the_setting", name=name, old=old, new=new)


def _named_language(project: Project, language: str) -> str:
    """Only an unknown language can be named. Its texts keep their sentences and tokens."""
    code = canonical(language)
    if code != project.language:
        if is_named(project.language):
            raise InputError(_("A project’s language cannot be changed once it is chosen."))
        transaction.on_commit(lambda: language_named.send(project))
    return code


def lock_project(project: Project) -> None:
    """Keeps others from changing its settings, members or cast until the transaction ends.

    Take it after any document's lock.
    """
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)


@transaction.atomic
def set_role(*, project: Project, user: User, username: str, role: str) -> Membership:
    """Adds an account to the project, or changes the role that it has."""
    lock_project(project)
    require_manager(project, user)
    if present := _membership_named(project, username):
        member, before = present.user, present.role
    else:
        require_may_create_accounts(user)
        member, before = user_named(username), None
    membership, _created = Membership.objects.update_or_create(
        project=project, user=member, defaults={"role": role}
    )
    _require_a_manager_left(project)
    if before is None:
        audit.record(project, user, "added", member=member, role=role)
    elif before != role:
        audit.record(project, user, "changed_the_role_of", member=member, old=before, new=role)
        invitations.revoke_links_of(membership, user=user, keeping=role)
    return membership


@transaction.atomic
def add_member(*, project: Project, user: User, username: str, role: str) -> Membership:
    """Adds an account to the project. Someone who is a member keeps their role."""
    lock_project(project)
    require_manager(project, user)
    if present := _membership_named(project, username):
        raise ConflictError(
            _("%(name)s is a member already, with the role %(role)s. Change a role in the list.")
            % {"name": present.user, "role": present.get_role_display()}
        )
    return set_role(project=project, user=user, username=username, role=role)


@transaction.atomic
def add_new_member(
    *, project: Project, user: User, username: str, role: str
) -> tuple[Membership, str]:
    """Creates an account and adds it. Returns the membership and the generated password."""
    require_manager(project, user)
    require_may_create_accounts(user)
    member, password = create_user(username=username)
    return set_role(project=project, user=user, username=member.username, role=role), password


def removable(project: Project, user: User, username: str) -> Membership:
    """Returns a membership that the user may end. A manager removes anyone, and anyone leaves."""
    membership = _membership_named(project, username)
    if membership is None or membership.user != user:
        require_manager(project, user)
    if membership is None:
        raise InputError(
            _("%(username)s is not a member of this project.") % {"username": username}
        )
    return membership


def end_membership(membership: Membership, *, user: User) -> int:
    """Is a step of `curation.departures`. Returns how many invitations had to be revoked."""
    project, leaving = membership.project, membership.user == user
    membership.delete()
    if membership.role == Role.MANAGER and membership.user.is_active:
        _require_a_manager_left(project)
    if leaving:
        audit.record(project, user, "left_the_project", project=project)
        membership.invitation = None  # one student's leaving must not end the whole class's link
    else:
        audit.record(project, user, "removed", member=membership.user)
    return invitations.revoke_links_of(membership, user=user)


def _membership_named(project: Project, username: str) -> Membership | None:
    account = find_account(username)
    return project.memberships.filter(user=account).first() if account else None


def _require_a_manager_left(project: Project) -> None:
    if not project.memberships.filter(role=Role.MANAGER, user__is_active=True).exists():
        raise ConflictError(_("A project needs a manager. Make someone else one first."))


def _validate(instance: models.Model, **options: Any) -> None:
    try:
        instance.full_clean(**options)
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from None
