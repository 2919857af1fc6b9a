from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotator.accounts import invitations, services, signup
from annotator.accounts.access import role_in
from annotator.accounts.models import Invitation, User
from annotator.curation.departures import remove_member
from tests.cast import browser_of

PASSWORD = "river ferry kite"


def link(project, manager, role="annotator", **limits):
    _, secret = invitations.invite(project=project, user=manager, role=role, **limits)
    return reverse("join", args=[secret])


def sign_up(url, username, password=PASSWORD, again=None):
    data = {"username": username, "password": password, "again": again or password}
    return Client().post(url, data, follow=True)


def test_newcomers_make_accounts_by_a_managers_link_until_it_is_used_up(project, manager):
    data = {"invitation-role": "reviewer", "invitation-days": 7, "invitation-most_uses": 2}
    url = browser_of(manager).post(reverse("invite", args=[project.pk]), data).context["link"]
    assert "You have joined Stories as reviewer" in sign_up(url, "मीरा").text
    assert sign_up(url, "gopal").status_code == 200
    assert "invitation is used up" in sign_up(url, "late").text
    assert [str(member) for member in project.memberships.filter(role="reviewer")] == [
        "gopal (reviewer)",
        "मीरा (reviewer)",
    ]
    assert User.objects.get(username="मीरा").check_password(PASSWORD)
    assert not User.objects.filter(username="late").exists()
    assert str(project.audit_entries.first()).startswith("gopal joined by invitation")


def test_someone_with_an_account_joins_only_by_saying_so(project, manager, outsider):
    client, url = browser_of(outsider), link(project, manager)
    assert "Join as outsider" in client.get(url).text
    assert role_in(project, outsider) is None
    client.post(url)
    assert role_in(project, outsider) == "annotator"


def test_a_member_keeps_their_role_and_uses_nothing_up(project, manager, author):
    invitation, _ = invitations.invite(project=project, user=manager, role="manager")
    assert signup.join(invitation=invitation, user=author).role == "annotator"
    assert Invitation.objects.get().uses == 0


def test_an_expired_or_revoked_link_says_so(project, manager, outsider):
    expired = link(project, manager)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    revoked = link(project, manager)
    browser_of(manager).post(reverse("revoke-invitation", args=[Invitation.objects.first().pk]))
    assert "is expired" in sign_up(expired, "new").text
    assert "is revoked" in browser_of(outsider).post(revoked).text
    assert project.memberships.count() == 1


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (("Manager",), "already an account"),
        (("two words",), "no spaces"),
        (("..",), "needs a letter"),
        (("new", "password"), "too common"),
        (("new", PASSWORD, "another"), "passwords differ"),
    ],
)
def test_a_refused_sign_up_names_the_cause_and_uses_nothing_up(project, manager, given, cause):
    assert cause in sign_up(link(project, manager), *given).text
    assert (User.objects.count(), Invitation.objects.get().uses) == (1, 0)


def test_a_removed_member_cannot_come_back_by_their_link(project, manager, outsider):
    theirs, another = link(project, manager), link(project, manager)
    browser_of(outsider).post(theirs)
    remove_member(project=project, user=manager, username="outsider")
    assert browser_of(outsider).post(theirs).status_code == 409
    assert sign_up(theirs, "disguised").status_code == 409
    assert sign_up(another, "stranger").status_code == 200


def test_a_former_manager_keeps_no_link_to_a_higher_role(project, manager, author):
    services.set_role(project=project, user=manager, username="author", role="manager")
    links = [link(project, author, role) for role in ("annotator", "reviewer", "manager")]
    services.set_role(project=project, user=manager, username="author", role="reviewer")
    assert [Client().get(url).status_code for url in links] == [200, 200, 409]
