import re
from datetime import datetime, timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotator.accounts.models import Token, User
from annotator.accounts.passwords import allow_reset, reset_links
from annotator.accounts.tokens import create_token
from tests.cast import browser_of

NEW = {"password": "river ferry kite", "again": "river ferry kite"}


@pytest.fixture
def admin(db):
    return User.objects.create_user("admin", is_staff=True)


def logged_in(client):
    return client.get("/").status_code == 200


def works(token):
    return (
        Client().get("/api/v1/me/", headers={"Authorization": f"Token {token}"}).status_code == 200
    )


def reset_link(account):
    return reverse("reset-password", args=[allow_reset(account=account, user=None)])


def test_changing_a_password_takes_the_old_one_and_logs_other_browsers_out(author):
    author.set_password("old")
    author.save()
    here, elsewhere = browser_of(author), browser_of(author)
    refusal = here.post(reverse("password"), NEW | {"old_password": "wrong"})
    assert "not your present password" in refusal.text
    assert logged_in(elsewhere)
    here.post(reverse("password"), NEW | {"old_password": "old"})
    assert (logged_in(here), logged_in(elsewhere)) == (True, False)
    assert User.objects.get(pk=author.pk).check_password(NEW["password"])


def test_a_reset_link_works_once_and_shuts_out_whoever_had_got_in(project, author, admin):
    intruder, (_, token) = browser_of(author), create_token(user=author, name="Stolen")
    link = browser_of(admin).post(reverse("reset-link", args=[author.pk])).context["link"]
    owner = Client()
    assert "too short" in owner.post(link, {"password": "x7", "again": "x7"}).text
    owner.post(link, NEW)
    assert (logged_in(owner), logged_in(intruder), works(token)) == (True, False, False)
    assert Client().post(link, NEW).status_code == 400
    assert [str(entry) for entry in project.audit_entries.all()[:2]] == [
        "author reset the password of author",
        "admin made a password reset link for author",
    ]


def test_a_command_prints_a_reset_link(author):
    call_command("resetlink", "author", stdout=(printed := StringIO()))
    assert Client().get(printed.getvalue().split()[-1]).context["account"] == author


def test_a_reset_link_expires(author, monkeypatch):
    link = reset_link(author)
    later = datetime.now() + timedelta(days=3, minutes=1)
    monkeypatch.setattr(reset_links, "_now", lambda: later)
    assert Client().get(link).status_code == 400


def test_a_reset_link_is_for_one_account(author, manager):
    link = reset_link(author).replace(f"/{author.pk}-", f"/{manager.pk}-")
    assert Client().post(link, NEW).status_code == 400


def test_a_deactivated_account_has_no_way_in_until_it_is_activated(author, admin):
    client, (_, token) = browser_of(author), create_token(user=author, name="Script")
    unused = browser_of(author)
    link, change = reset_link(author), reverse("change-account", args=[author.pk])
    browser_of(admin).post(change, {"active": "no"})
    assert (logged_in(client), works(token), Client().get(link).status_code) == (False, False, 400)
    for told in (client.get("/api/v1/me/"), client.get("/", headers={"HX-Request": "true"})):
        assert "Your access has ended" in told.text
    browser_of(admin).post(change, {"active": "yes"})
    assert (logged_in(unused), works(token), Client().get(link).status_code) == (False, True, 400)
    author.refresh_from_db()
    assert logged_in(browser_of(author))


@pytest.mark.parametrize("what", ["active", "admin"])
def test_an_administrator_cannot_lock_themselves_out(admin, what):
    reply = browser_of(admin).post(reverse("change-account", args=[admin.pk]), {what: "no"})
    assert reply.status_code == 409


def test_a_token_is_shown_once_and_can_be_revoked(author):
    client = browser_of(author)
    secret = client.post(reverse("tokens"), {"name": "Laptop"}).context["secret"]
    listed = client.get(reverse("tokens")).text
    assert (works(secret), "Laptop" in listed, secret in listed) == (True, True, False)
    client.post(reverse("revoke-token", args=[Token.objects.get().pk]))
    assert not works(secret)


def test_a_token_expires_and_shows_its_last_use(author):
    secret = browser_of(author).post("/tokens/", {"name": "Trip", "days": 2}).context["secret"]
    assert (Token.objects.get().last_used_at, works(secret)) == (None, True)
    token = Token.objects.get()
    assert (token.expires_at - token.last_used_at).days == 1
    Token.objects.update(expires_at=timezone.now())
    assert not works(secret)
    assert "Expired" in browser_of(author).get("/tokens/").text


def test_a_reload_makes_no_second_token_or_invitation(project, manager):
    client, members = browser_of(manager), reverse("members", args=[project.pk])
    invitation = {"invitation-role": "annotator", "invitation-days": 1}
    for page, address, form, made in (
        ("/tokens/", "/tokens/", {"name": "Laptop"}, manager.tokens),
        (members, f"{members}invite/", invitation, project.invitations),
    ):
        for count in (1, 2):
            [csrf, *_] = re.findall(r'csrfmiddlewaretoken" value="(\w+)', client.get(page).text)
            sent = [client.post(address, form | {"csrfmiddlewaretoken": csrf}) for _ in range(2)]
            assert (sent[1].url, made.count()) == (page, count)


@pytest.mark.parametrize(
    ("referer", "onward"),
    [("http://testserver/work/?a=1", "/work/?a=1"), ("http://other.test/work/", "/"), ("", "/")],
)
def test_logging_in_after_a_form_was_sent_leads_to_a_page(author, referer, onward):
    page = Client().post("/logout/", headers={"Referer": referer}, follow=True)
    assert (page.context["next"], "nothing was changed" in page.text) == (onward, True)
    assert "only takes a form" in browser_of(author).get("/logout/").text


def test_adding_by_name_ignores_case_and_leaves_a_members_role(project, manager, author, outsider):
    def add(name, **more):
        form = {"username": name, "role": "reviewer", **more}
        return browser_of(manager).post(reverse("members", args=[project.pk]), form)

    assert "author is a member already" in add("Author").text
    add("OUTSIDER")
    roles = project.memberships.values_list("role", flat=True)
    assert list(roles.all()) == ["annotator", "manager", "reviewer"]
    add("author", change="role")
    assert list(roles.all()) == ["reviewer", "manager", "reviewer"]


def test_a_command_makes_an_administrator(db):
    call_command("adduser", "first", stdout=StringIO(), stderr=(hint := StringIO()))
    assert "paatra promote NAME" in hint.getvalue()
    call_command("promote", "First", stdout=StringIO())
    assert User.objects.get().is_staff
