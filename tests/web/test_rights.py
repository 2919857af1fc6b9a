"""Starting projects and creating accounts are rights, and anyone can leave a project."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from annotator.accounts import invitations, services, signup
from annotator.accounts.access import role_in
from annotator.accounts.models import Invitation, User
from annotator.layers.models import Layer
from tests.cast import browser_of

NEWCOMER = {"username": "new", "password": "river ferry kite", "again": "river ferry kite"}


@pytest.fixture
def deputy(project, manager, author):
    """A manager whom no administrator has given a right."""
    services.set_role(project=project, user=manager, username="author", role="manager")
    return author


def change(account, **rights):
    admin, _ = User.objects.get_or_create(username="admin", is_staff=True)
    browser_of(admin).post(reverse("change-account", args=[account.pk]), rights)


def leave(project, user):
    return browser_of(user).post(reverse("remove-member", args=[project.pk]), {"username": user})


def test_an_administrator_gives_and_takes_the_right_to_start_projects(deputy):
    def start():
        offered = "New project" in browser_of(deputy).get("/").text
        made = browser_of(deputy).post("/api/v1/projects/", {"name": "Mine", "language": "hi"})
        return offered, made.status_code

    assert start() == (False, 403)
    change(deputy, starts_projects="yes")
    assert start() == (True, 201)
    change(deputy, starts_projects="no")
    assert start() == (False, 403)


@pytest.mark.parametrize("root", ["", "/api/v1"])
@pytest.mark.parametrize("more", [{}, {"new_account": "true"}])
def test_without_the_right_a_taken_name_and_a_free_one_get_the_same_answer(
    project, deputy, outsider, root, more
):
    client, address = browser_of(deputy), f"{root}/projects/{project.pk}/members/"
    for name in ("outsider", "nobody"):
        refused = client.post(address, {"username": name, "role": "annotator"} | more)
        assert (refused.status_code, name in refused.text) == (403, False)
        assert "You may not create accounts or add people by name." in refused.text
    assert (User.objects.count(), project.memberships.count()) == (3, 2)


def test_a_manager_without_the_right_changes_roles_and_is_told_of_a_refusal(
    project, manager, deputy
):
    client, address = browser_of(deputy), reverse("members", args=[project.pk])
    assert "Add by name" not in client.get(address).text
    lowering = {"role": "reviewer", "change": "role"}
    client.post(address, {"username": "manager"} | lowering)
    assert role_in(project, manager) == "reviewer"
    assert "needs a manager" in client.post(address, {"username": deputy} | lowering).text


def test_a_link_makes_accounts_only_while_its_maker_has_the_right(project, deputy, outsider):
    _, secret = invitations.invite(project=project, user=deputy, role="annotator")
    page, route = reverse("join", args=[secret]), f"/api/v1/join/{secret}/account/"
    assert "Create account" not in Client().get(page).text
    for name in ("manager", "new"):
        assert Client().post(page, NEWCOMER | {"username": name}).status_code == 403
        assert Client().post(route, {"username": name, "password": "x" * 9}).status_code == 403
    browser_of(outsider).post(page)
    assert role_in(project, outsider) == "annotator"

    change(deputy, creates_accounts="yes")
    Client().post(page, NEWCOMER)
    newcomer = project.memberships.get(user__username="new").user
    assert (newcomer.may_start_projects, newcomer.may_create_accounts) == (False, False)


def test_a_sign_up_that_cannot_succeed_does_not_say_whether_the_name_is_taken(project, manager):
    _, secret = invitations.invite(project=project, user=manager, role="annotator")
    taken, free = (
        Client().post(f"/api/v1/join/{secret}/account/", {"username": name, "password": "x"}).json()
        for name in ("manager", "nobody")
    )
    assert taken == free


def test_adduser_gives_rights_to_the_first_account_and_otherwise_only_when_asked(db):
    asked = ([], [], ["--starts-projects"], ["--creates-accounts"], ["--admin"])
    for number, flags in enumerate(asked):
        call_command("adduser", f"user{number}", *flags, stdout=StringIO())
    rights = [(u.may_start_projects, u.may_create_accounts) for u in User.objects.order_by("pk")]
    assert rights == [(True, True), (False, False), (True, False), (False, True), (True, True)]


def test_someone_who_leaves_keeps_their_work_there_even_with_no_active_manager(
    project, manager, author, tagged
):
    User.objects.filter(pk=manager.pk).update(is_active=False)
    assert "Leave project" in browser_of(author).get(reverse("members", args=[project.pk])).text
    assert leave(project, author).url == "/"
    assert role_in(project, author) is None
    assert Layer.objects.get(owner=author).mentions.count() == 4
    assert str(project.audit_entries.first()) == "author left the project Stories"


def test_the_last_manager_leaves_once_there_is_another(project, manager, author):
    assert "Make someone else" in leave(project, manager).text
    services.set_role(project=project, user=manager, username="author", role="manager")
    leave(project, manager)
    assert [str(member) for member in project.memberships.all()] == ["author (manager)"]


def test_leaving_ends_the_links_that_one_made_and_not_the_one_that_one_came_by(
    project, manager, outsider
):
    came_by, _ = invitations.invite(project=project, user=manager, role="manager")
    signup.join(invitation=came_by, user=outsider)
    invitations.invite(project=project, user=outsider, role="manager")
    leave(project, outsider)
    assert [link for link in Invitation.objects.all() if link.is_open] == [came_by]
