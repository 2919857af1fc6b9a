"""A project's switch for the language model, and the job in which it reads."""

from dataclasses import replace

import pytest
from django.apps import apps

from annotator.accounts.models import Project
from annotator.corpus.models import Document
from annotator.corrections.services import correct_spelling
from annotator.errors import ConflictError
from annotator.jobs import runner
from annotator.jobs.models import Run, in_turn
from annotator.jobs.services import cancel
from annotator.layers import selectors
from annotator.suggestions import consent, outside, readings, suggestion_sets
from annotator.suggestions.briefings import briefing_for
from annotator.suggestions.comparison import request_comparison
from annotator.suggestions.services import request_suggestions
from coref.llm.client import Client
from tests.cast import AUTHORS, browser_of, import_gold
from tests.language_model import KEY, completion, failure, sentences_in

FIRST_LINE_ONLY = completion("1 मीरा=meera:P\n2 उस", "length")


@pytest.fixture
def on(stand_in, settings, project, manager):
    settings.LANGUAGE_MODEL = stand_in.endpoint
    consent.turn_on(project=project, user=manager, address=stand_in.endpoint.address)
    return {"project": project, "user": manager}


def test_it_is_off_until_a_manager_confirms_the_address(
    stand_in, settings, project, manager, layer
):
    browser, page = browser_of(manager), f"/projects/{project.pk}/training/"
    asked = {"project": project, "user": manager}
    assert "language-model" not in browser.get(page).text
    settings.LANGUAGE_MODEL = endpoint = stand_in.endpoint
    assert endpoint.address in browser.get(page).text
    with pytest.raises(ConflictError, match="Confirm that address"):
        consent.turn_on(**asked, address="http://other.invalid/v1")
    with pytest.raises(ConflictError, match="is off"):
        readings.request_reading(**asked, chosen=layer.document)
    browser.post(f"/projects/{project.pk}/language-model/", {"address": endpoint.address})
    assert endpoint.address in str(project.audit_entries.first())
    assert "Send this text" in browser.get(f"/documents/{layer.document_id}/").text
    assert stand_in.requests == []

    browser.post(f"/documents/{layer.document_id}/language-model/read/")
    assert request_suggestions(layer=layer, user=layer.owner).outside == "llm: tiny"
    assert len(suggestion_sets.mentions(layer, selectors.current(layer))) == 7
    settings.LANGUAGE_MODEL = replace(endpoint, address="http://other.invalid/v1")
    assert not outside.serving(layer.document)
    settings.LANGUAGE_MODEL = endpoint
    consent.turn_off(**asked)
    assert not outside.serving(layer.document)
    consent.turn_on(**asked, address=endpoint.address)
    assert outside.serving(layer.document)
    settings.SECRET_KEY = "that of another server"
    assert not consent.endpoint_for(project)


def test_a_cancel_keeps_the_answer_that_was_due(on, stand_in, document, jobs_waiting, monkeypatch):
    whole = readings.estimate(**on, chosen="unfinished")
    run, ask, attempts = readings.request_reading(**on, chosen="unfinished"), Client.ask, []
    stand_in.replies.append(FIRST_LINE_ONLY)

    def cancelled_meanwhile(*asked):
        cancel(run=run)
        assert attempts[0].is_spared
        return ask(*asked)

    with monkeypatch.context() as patch:
        patch.setattr(Client, "ask", cancelled_meanwhile)
        runner.perform(run.pk, attempts.append)
    assert (len(stand_in.requests), outside.serving(document)) == (1, None)
    assert 0 < readings.estimate(**on, chosen=document).tokens < whole.tokens
    Project.objects.update(guidelines="Tag gods too.")
    runner.perform(readings.request_reading(**on, chosen=document).pk)
    [_, second] = stand_in.requests
    assert list(sentences_in(second)) == ["2", "3", "4"]
    assert "Tag gods too." in second["messages"][0]["content"]
    with pytest.raises(ConflictError, match="Nothing here is left"):
        readings.request_reading(**on, chosen=document)
    change = {"revision": document.revision.pk, "words": "मीरा", "replacement": "मीराबाई"}
    correct_spelling(document=document, user=on["user"], **change)
    assert readings.estimate(**on, chosen=document).documents == 1


def test_it_gives_way_after_an_answer_and_stops_when_turned_off(on, stand_in, layer, jobs_waiting):
    stand_in.replies.append(FIRST_LINE_ONLY)
    run = readings.request_reading(**on, chosen=layer.document)
    other = Run.objects.create(project=run.project, requested_by=on["user"], queue=run.queue)
    runner.perform(run.pk)
    waiting = in_turn(Run.objects.filter(state="queued", attempts=0))
    assert [one.pk for one in waiting] == [other.pk, run.pk]
    consent.turn_off(**on)
    runner.perform(run.pk)
    assert (len(stand_in.requests), readings.latest_reading(run.project).state) == (1, "cancelled")


def test_the_key_is_stored_and_shown_nowhere(on, stand_in, document, caplog, monkeypatch):
    monkeypatch.setattr(runner.time, "sleep", (slept := []).append)
    echo = completion(f"1 मीरा={KEY}:P; {KEY}")
    stand_in.replies += [failure(429, Retry_After="3"), echo, failure(401)]
    run = readings.request_reading(**on, chosen=document)
    assert (run.state, sum(slept), run.tokens) == ("failed", 3, 110)
    page = browser_of(on["user"]).get(f"/projects/{run.project_id}/training/").text
    assert "refused the key" in page
    rows = [list(model._base_manager.values_list()) for model in apps.get_models()]
    assert KEY not in f"{rows}{page}{caplog.text}"


def test_an_answer_with_nothing_in_it_is_scored_and_not_suggested(on, stand_in):
    document = import_gold(on["project"], on["user"], AUTHORS).document
    stand_in.replies += [completion("I cannot help with that.")] * 2
    assert readings.estimate(**on, chosen="unfinished").documents == 0
    assert readings.request_reading(**on, chosen="gold").dropped == 4
    assert not outside.serving(document)
    assert "4 parts" in browser_of(on["user"]).get(f"/documents/{document.pk}/").text
    last = request_comparison(**on).tables[0]["rows"][-1]
    assert (last["suggester"], last["mentions"]) == ("llm: tiny", 0)


def test_the_briefing_gives_nothing_of_the_text_a_copy_or_a_practice_away(project, manager):
    own = import_gold(project, manager, AUTHORS).document
    import_gold(project, manager, f"{AUTHORS} [रहीम|P:r] आया। [वह|P:r] बैठा। वह सोया। रात हुई।")
    practice = import_gold(project, manager, "[गोपाल दास|P:a] सोया। [वह|P:a] जागा।").document
    Document.objects.filter(pk=practice.pk).update(practice=True)
    briefing = briefing_for(own.revision)
    assert (briefing.cast, briefing.examples) == ((), ())
    import_gold(project, manager, "[मीरा|P:a] गाती थी। [वह|P:a] [सुरेश|P:s] से मिली। [सुरेश|P:s] गया।")
    briefing = briefing_for(own.revision)
    assert [member.names for member in briefing.cast] == [("मीरा",)]
    assert "1 मीरा=x1:P\n2 वह=x1; सुरेश=x2:P" in briefing.instructions
