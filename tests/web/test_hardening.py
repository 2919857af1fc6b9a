"""Login throttling, requests that are not text, and what a failed request leaves in the log."""

import runpy
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt
from django.core.files.base import ContentFile
from django.db.models import F
from django.test import Client

from annotator.layers import selectors
from annotator.locations import ASSETS
from tests.cast import browser_of


def log_in(name, password, address="192.0.2.1"):
    return Client(REMOTE_ADDR=address).post("/login/", {"username": name, "password": password})


@pytest.fixture
def locked_out(author, teammate):
    for user in (author, teammate):
        user.set_password("right")
        user.save()
    assert [log_in("author", "wrong").status_code for _ in range(5)] == [200] * 4 + [429]


def test_five_wrong_passwords_pause_that_name_at_that_address_only(locked_out):
    refused = log_in("author", "right")
    assert (refused.status_code, "paused for 5 minutes" in refused.text) == (429, True)
    assert log_in("teammate", "right").status_code == 302
    assert log_in("author", "right", address="192.0.2.2").status_code == 302


@pytest.mark.parametrize("route", ["/password/", "/api/v1/me/password/"])
def test_changing_a_password_is_paused_like_a_login(author, route):
    author.set_password("right")
    author.save()
    client, new = browser_of(author), {"password": "river ferry kite"}
    new |= {} if "api" in route else {"again": new["password"]}
    tries = [client.post(route, new | {"old_password": old}) for old in ["wrong"] * 5 + ["right"]]
    assert [answer.status_code == 429 for answer in tries] == [False] * 4 + [True] * 2
    assert "paused for 5 minutes" in tries[-1].text
    author.refresh_from_db()
    assert author.check_password("right")


@pytest.mark.any_database
def test_health_fails_when_the_disk_is_nearly_full(db, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    health = Client().get("/healthz")
    assert (health.status_code, health.json()["database"]) == (503, "unwritable")


def test_a_secret_key_may_start_with_a_dollar(monkeypatch):
    monkeypatch.setenv("PAATRA_SECRET_KEY", "$ecret")
    assert runpy.run_path(ASSETS / "annotator/settings.py")["SECRET_KEY"] == "$ecret"


def test_the_pause_ends(locked_out):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=6))
    assert log_in("author", "right").status_code == 302


def test_what_is_not_text_is_refused_wherever_it_is_sent(project, manager):
    client, api = browser_of(manager), f"/api/v1/projects/{project.pk}"

    def post_json(body):
        return client.post(f"{api}/members/", body, content_type="application/json")

    answers = [
        client.get(f"/projects/{project.pk}/search/?q=a%00"),
        client.get(f"/projects/{project.pk}/", headers={"Cookie": r'sessionid="abcdefgh\000"'}),
        client.post("/login/", {"username": "a\0", "password": "b"}),
        client.delete(f"{api}/members/a%00/"),
        post_json(r'{"username": "a", "role": ["\u0000"]}'),
        post_json(r'{"\ud800": 1}'),
        client.post("/login/", {"username": "a", "password": "b"}, headers={"User-Agent": "\0"}),
    ]
    assert [(a.status_code, "which is not text" in a.text) for a in answers] == [(400, True)] * 7
    assert answers[3].json()["code"] == answers[4].json()["code"] == "invalid"
    assert post_json("[" * 100_000).status_code == 400
    assert client.get(f"{api}/", headers={"Authorization": "Token \xff"}).status_code == 400


def test_a_file_with_what_postgresql_cannot_hold_is_refused_on_either_database(project, manager):
    def problems(name, content):
        route, file = f"/api/v1/projects/{project.pk}/documents/", ContentFile(content, name)
        return str(browser_of(manager).post(route, {"file": file}).json()["problems"])

    def word(misc):
        return "\t".join(["1", "मीरा", *"_" * 7, f"{misc}\n\n"]).encode()

    assert "NUL" in problems("a.txt", "मीरा\0".encode())
    assert "NUL" in problems("a.jsonl", rb'{"sentences": [["a\u0000"]], "clusters": []}')
    assert "a.jsonl" in problems("a.jsonl", rb'{"sentences": [["a\ud800"]], "clusters": []}')
    assert "characters allowed: 200" in problems(
        "a.conllu", word(f"Entity=(e{'1' * 200}-person-1)")
    )
    assert not project.documents.exists()


def test_a_fault_gives_the_caller_an_id_that_finds_it_in_the_log(
    layer, author, monkeypatch, caplog
):
    monkeypatch.setattr(selectors, "state", lambda *arguments, **options: 1 / 0)
    client = browser_of(author)
    client.raise_request_exception = False
    answer = client.get(f"/api/v1/layers/{layer.pk}/")
    client.get(f"/layers/{layer.pk}/?private=words")
    found = answer["X-Request-ID"]
    assert (answer.status_code, answer.json()["code"]) == (500, "server_error")
    assert found in answer.json()["detail"]
    assert f"{found} GET /api/v1/layers/{layer.pk}/ gave 500" in caplog.text
    assert "for author at 127.0.0.1" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert f"GET /layers/{layer.pk}/ gave 500" in caplog.text
    assert "private" not in caplog.text


def test_an_unknown_host_name_is_told_which_setting_allows_it(db):
    answer = Client().get("/login/", headers={"Host": "elsewhere.test"})
    assert (answer.status_code, "PAATRA_ALLOWED_HOSTS" in answer.text) == (400, True)
