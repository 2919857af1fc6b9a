"""Large writes compute before they lock, stay right if others write meanwhile, and grow evenly."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test import Client

from annotator.accounts.tokens import create_token
from annotator.layers import operations, selectors, services
from coref import editing
from tests.cast import browser_of, edit, entities, import_text, span


@pytest.fixture
def meanwhile(monkeypatch):
    """Makes someone else's write land just after a call, as many `times` as it is made."""

    def arrange(owner, name, other, times=1):
        original, left, busy = getattr(owner, name), [times], []

        def interrupted(*arguments, **options):
            result = original(*arguments, **options)
            if left[0] and not busy:
                left[0] -= 1
                busy.append(True)
                other()
                busy.clear()
            return result

        monkeypatch.setattr(owner, name, interrupted)

    return arrange


@contextmanager
def statements():
    """Collects each statement as often as it is run, apart from those of transactions."""
    run = []

    def note(execute, sql, values, many, context):
        if "SAVEPOINT" not in sql:
            run.extend([sql] * (len(values) if many else 1))
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        yield run


@pytest.mark.parametrize(("way", "expected"), [("login", 15), ("token", 14)])
def test_a_save_takes_few_queries(tagged, author, way, expected):
    client = browser_of(author)
    if way == "token":
        secret = create_token(user=author, name="script")[1]
        client = Client(headers={"Authorization": f"Token {secret}"})
    path = f"/api/v1/layers/{tagged.pk}/operations/"
    client.get(path)
    command = {"op": "add_mention", "spans": [span("मीरा", 1)], "text": "मीरा", "entity": "emeera"}
    body = {"key": "k", "version": tagged.version, "command": command}
    with statements() as run:
        assert client.post(path, body, content_type="application/json").status_code == 200
    assert len(run) == expected


def test_a_large_batch_and_its_undo_take_the_statements_of_a_small_one(project, manager):
    def run_for(count):
        story = import_text(project=project, user=manager, title="क", content="राम " * count)
        layer = services.start_layer(document=story, user=manager)[0]
        steps = [
            step
            for at in range(count)
            for words in [{"id": f"m{at}", "spans": [[4 * at, 4 * at + 3]], "text": "राम"}]
            for step in (
                {"op": "add_mention", **words},
                {"op": "add_speech", "speaker": f"em{at}", **words},
                {"op": "reject", "mention": f"m{at}"},
            )
        ]
        with statements() as run:
            edit(layer, "batch", commands=steps)
            assert len(selectors.current(layer).speeches) == count
            edit(layer, "undo")
        assert not any(selectors.current(layer).records.values())
        return run

    assert run_for(2) == run_for(200)


def test_mentions_can_trade_places_in_one_step(tagged):
    def move(key, words, nth=0):
        return {"op": "set_spans", "mention": key, "spans": [span(words, nth)], "text": words}

    steps = [move("gopal", "जयपुर"), move("gopal2", "गोपाल"), move("gopal", "गोपाल", 1)]
    edit(tagged, "batch", commands=steps)
    assert entities(tagged)[1:] == [["gopal2"], ["gopal"]]


def test_a_save_that_lands_while_another_is_computed_makes_that_stale(tagged, author, meanwhile):
    meanwhile(editing, "apply", lambda: edit(tagged, "remove_mention", mention="gopal"))
    with pytest.raises(operations.StaleVersionError):
        edit(tagged, "link", mention="gopal2", antecedent="gopal")
    assert entities(tagged) == [["meera", "she"], ["gopal2"]]


def test_a_command_that_is_sent_again_while_it_is_computed_is_applied_once(
    tagged, author, meanwhile
):
    def undo():
        return operations.perform(
            layer=tagged, user=author, key="k", version=4, command={"op": "undo"}
        )

    meanwhile(operations, "Change", undo)
    assert undo().version == tagged.operations.count() == 5
    edit(tagged, "redo")
    assert entities(tagged) == [["meera", "she"], ["gopal"], ["gopal2"]]
