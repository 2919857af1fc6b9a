"""The editor's queue, with no page, against the real API."""

import os

import pytest

from annotator.layers import selectors
from annotator.layers.models import Layer
from annotator.schemes.attributes import define
from tests.cast import STORY, browser_of, edit, entities, span, tag
from tests.javascript import node

pytestmark = pytest.mark.any_database

SESSIONS = int(os.environ.get("PAATRA_QUEUE_SESSIONS", 8))
UNDO, REDO = {"op": "undo"}, {"op": "redo"}
NO_CHANGE = {"lost": [], "gained": []}


@pytest.fixture
def server(author):
    client = browser_of(author)

    def answer(layer, route, body=None):
        url = f"/api/v1/layers/{layer}/{route}"
        response = client.post(url, body, "application/json") if body else client.get(url)
        assert response.status_code in (200, 400, 409)
        return {"status": response.status_code, "body": response.json()}

    return answer


@pytest.fixture
def play(layer, server):
    return lambda *steps: node.run(
        "scripted_session.js", {"layer": layer.pk, "steps": steps}, server
    )


def adding(key, words, **fields):
    fields = fields or {"type": "PERSON"}
    return {"op": "add_mention", "id": key, "spans": [span(words)], "text": words, **fields}


@pytest.mark.parametrize(
    ("browsers", "told_at_most"),
    [(["home"], 0.1), (["home", "home"], 0.3), (["home", "home", "office"], 0.6)],
    ids=["one tab", "two tabs", "two browsers"],
)
def test_what_the_screen_showed_is_saved_or_the_person_is_told(
    layer, manager, server, browsers, told_at_most
):
    gender = {"name": "gender", "of": "entity", "form": "text"}
    define(project=layer.document.project, user=manager, **gender)
    alike = {"document": layer.document, "revision": layer.revision, "owner": layer.owner}
    sessions = [
        {"seed": seed, "layer": Layer.objects.create(kind="imported", **alike).pk}
        for seed in range(SESSIONS)
    ]
    words = [{"spans": [t], "text": t.of(STORY)} for t in selectors.text(layer).tokens]
    given = {"sessions": sessions, "browsers": browsers, "words": words, "actions": 100}
    results = node.run("random_sessions.js", given, server)
    for result in results:
        for one in result["edits"]:
            assert one["told"] or one["saved"] == one["shown"], (result["seed"], one)
            assert one["told"] in (None, "differs") or one["saved"] is None, (result["seed"], one)
        assert result["unseen"] == []
        assert result["current"]
        assert all(screen == result["stored"] for screen in result["current"]), result["seed"]
    # Refusing everything would keep the promise too.
    visible = [one for result in results for one in result["edits"] if one["shown"] != NO_CHANGE]
    assert len(visible) > 15 * SESSIONS
    assert sum(bool(one["told"]) for one in visible) <= told_at_most * len(visible)


def test_an_undo_left_by_a_closed_tab_undoes_its_own_edit(layer, play):
    [seen] = play(
        *[("open", 1), ("open", 2), ("do", 2, adding("a", "मीरा")), ("finish",)],
        *[("network", "down"), ("do", 2, UNDO), ("close", 2), ("do", 1, adding("b", "गोपाल"))],
        *[("finish",), ("look", 1)],
    )
    assert (seen["mentions"], seen["notes"], entities(layer)) == (["b"], [], [["b"]])


def test_a_waiting_undo_never_takes_back_an_edit_made_elsewhere(layer, play):
    [seen] = play(
        *[("open", 1), ("do", 1, adding("a", "मीरा")), ("finish",), ("open", 2, "office")],
        *[("network", "down"), ("do", 1, UNDO), ("step",), ("close", 1)],
        *[("do", 2, adding("b", "गोपाल")), ("finish",), ("open", 1), ("finish",), ("look", 1)],
    )
    assert (seen["mentions"], entities(layer)) == (["a", "b"], [["a"], ["b"]])
    assert seen["notes"] == ["Nothing was undone, because that edit is not the layer’s latest."]


def test_after_a_reload_undo_and_redo_show_at_once_in_an_outage(tagged, play):
    edit(tagged, "undo")
    redone, undone = play(
        *[("open", 1), ("network", "down"), ("do", 1, REDO), ("look", 1)],
        *[("do", 1, UNDO), ("do", 1, UNDO), ("look", 1), ("finish",)],
    )
    assert redone["mentions"] == ["gopal", "gopal2", "meera", "she"]
    assert (undone["mentions"], entities(tagged)) == (["meera", "she"], [["meera", "she"]])


def test_an_edit_that_changes_nothing_is_no_step_to_undo(layer, play):
    same_type = {"op": "set_type", "entity": "ea", "type": "PERSON"}
    [seen] = play(
        *[("open", 1), ("network", "down"), ("do", 1, adding("a", "मीरा"))],
        *[("do", 1, same_type), ("do", 1, UNDO), ("look", 1), ("finish",)],
    )
    assert seen["mentions"] == entities(layer) == []


def test_undo_goes_no_further_than_the_page_can_show_until_the_server_answers(
    tagged, play, monkeypatch
):
    monkeypatch.setattr(selectors, "_MOST_STEPS", 2)
    offline, online = play(
        *[("open", 1), ("network", "down"), *[("do", 1, UNDO)] * 3, ("look", 1), ("finish",)],
        *[("do", 1, UNDO), ("finish",), ("look", 1)],
    )
    assert offline["mentions"] == ["meera", "she"]
    assert offline["toasts"] == ["To go further, wait until the server has answered."]
    assert (online["mentions"], entities(tagged)) == (["meera"], [["meera"]])


def test_a_merge_that_took_in_more_than_it_showed_is_told_of(tagged, play):
    link = {"op": "link", "mention": "gopal2", "antecedent": "meera"}
    [seen] = play(
        *[("open", 1), ("open", 2, "office"), ("do", 2, adding("a", "हँसी", entity="egopal2"))],
        *[("finish",), ("do", 1, link), ("finish",), ("look", 1)],
    )
    assert seen["notes"] == ["Linked “गोपाल” to “मीरा”."]


def test_a_stored_undo_with_no_target_is_listed_and_other_stored_edits_are_sent(layer, play):
    tag(layer, "a", "मीरा")
    [seen] = play(
        ("open", 1),
        ("store", 1, {"key": "x", "command": UNDO, "origin": "typed"}),
        ("store", 1, {"key": "y", "command": adding("b", "गोपाल"), "origin": "typed"}),
        *[("close", 1), ("open", 1), ("finish",), ("look", 1)],
    )
    assert (len(seen["notes"]), entities(layer)) == (1, [["a"], ["b"]])


def test_edits_that_the_browser_has_no_room_to_store_are_still_sent_in_order(layer, play):
    play(
        *[("open", 1), ("network", "down"), ("do", 1, adding("a", "मीरा")), ("fillStorage", 1)],
        *[("do", 1, adding("b", "उसने", entity="ea")), ("step",), ("finish",)],
    )
    assert entities(layer) == [["a", "b"]]
