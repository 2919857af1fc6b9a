import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from annotator.corrections.services import correct_spelling
from annotator.curation import adjudications
from annotator.curation.reviews import start_review
from annotator.curation.work import tasks
from annotator.errors import ConflictError
from annotator.pages import passages
from coref.errors import InputError
from tests.cast import AUTHORS, STORY, TEAMMATES, browser_of, hand_in, side_with, tag
from tests.library.annotations import meaning
from tests.support import marked


@pytest.fixture
def adjudication(doubly, reviewer):
    return adjudications.start(document=doubly, user=reviewer)


def gold_of(document):
    return document.golds.get(current=True)


@pytest.mark.parametrize(("who", "markup"), [(0, AUTHORS), (1, TEAMMATES)], ids=["first", "second"])
def test_siding_with_one_person_makes_their_layer_the_gold(adjudication, reviewer, who, markup):
    with pytest.raises(ConflictError, match="Answer every question"):
        adjudications.finish(adjudication=adjudication, user=reviewer)
    side_with(who, adjudication)
    adjudications.finish(adjudication=adjudication, user=reviewer)
    gold = gold_of(adjudication.document)
    assert meaning(gold.snapshot.annotation) == meaning(marked(markup).annotation)
    assert (gold.method, gold.annotators.count(), adjudication.decisions.count()) == (
        "adjudicated",
        2,
        2,
    )


def test_it_needs_the_role_and_everyones_submission(independent, document, author, reviewer):
    document.refresh_from_db()
    layer = hand_in(document, author, AUTHORS)
    with pytest.raises(PermissionDenied):
        adjudications.start(document=document, user=author)
    with pytest.raises(ConflictError, match="annotated blind"):
        adjudications.start(document=document, user=reviewer)
    with pytest.raises(ConflictError, match="annotated blind"):
        start_review(layer=layer, user=reviewer)


def test_it_is_offered_once_and_in_place_of_verifying(doubly, reviewer, manager):
    assert [task.kind for task in tasks(reviewer)] == ["adjudicate"]
    adjudications.start(document=doubly, user=reviewer)
    assert ([task.kind for task in tasks(reviewer)], tasks(manager)) == (["answer"], [])
    with pytest.raises(ConflictError, match="already being"):
        adjudications.start(document=doubly, user=manager)


def test_an_answer_is_not_overwritten_but_can_be_undone(adjudication, reviewer, manager):
    [question] = adjudications.standing(adjudication).outcome.open
    side_with(0, adjudication, most=1)
    given = {"adjudication": adjudication, "user": manager, "question": question.key}
    with pytest.raises(ConflictError, match="not open"):
        adjudications.answer(**given, option="no")
    adjudications.undo(**given)
    assert adjudications.standing(adjudication).outcome.open == [question]


def test_many_questions_are_answered_as_one_person_did_but_not_those_that_wait(
    independent, document, author, teammate, reviewer
):
    document.refresh_from_db()
    hand_in(document, author, AUTHORS)
    hand_in(document, teammate, STORY.replace("मीरा", "[मीरा|L:a]", 1))
    adjudication = adjudications.start(document=document, user=reviewer)
    first, *rest = adjudications.standing(adjudication).outcome.open
    given = {"adjudication": adjudication, "user": reviewer}
    adjudications.answer(**given, question=first.key, option="no")
    with pytest.raises(InputError, match="those of author, teammate"):
        adjudications.side_with(**given, annotator="reviewer")

    browser, address = browser_of(reviewer), reverse("adjudication", args=[adjudication.pk])
    assert f"All {len(rest)} as author" in browser.get(address).text
    browser.post(f"{address}side-with/", {"annotator": "author"})
    outcome = adjudications.standing(adjudication).outcome
    assert [option.by for _, option in outcome.answered] == [(1,)] + [(0,)] * len(rest)
    assert [question.topic for question in outcome.open] == ["type"]


def test_answers_outlive_a_correction_of_the_text(adjudication, doubly, manager, reviewer):
    side_with(0, adjudication)
    revision = doubly.revision.pk
    correct_spelling(
        document=doubly, user=manager, revision=revision, words="रहती", replacement="बसती आई"
    )
    adjudications.finish(adjudication=adjudication, user=reviewer)
    expected = marked(AUTHORS.replace("रहती", "बसती आई")).annotation
    assert meaning(gold_of(doubly).snapshot.annotation) == meaning(expected)


def test_the_result_can_be_edited_first(adjudication, doubly, reviewer):
    side_with(0, adjudication)
    adjudications.finish(adjudication=adjudication, user=reviewer, edit=True)
    assert not doubly.golds.exists()
    layer = adjudication.layer
    tag(layer, "missed", "मीरा", 1)
    adjudications.approve(adjudication=adjudication, user=reviewer, version=layer.version)
    assert "missed" in gold_of(doubly).snapshot.annotation.mention


def test_the_page_shows_each_persons_answer(adjudication, reviewer):
    page = browser_of(reviewer).get(reverse("adjudication", args=[adjudication.pk]))
    assert [(option.label, by) for option, by, _ in page.context["options"]] == [
        ("Yes", ["author"]),
        ("No", ["teammate"]),
    ]


def test_adjudicating_in_the_api(doubly, reviewer):
    def post(route, **body):
        return browser_of(reviewer).post(f"/api/v1/{route}/", body, "application/json").json()

    state = post(f"documents/{doubly.pk}/adjudications")
    route = f"adjudications/{state['id']}"
    while state["open"]:
        question = state["open"][0]
        [option] = [one["key"] for one in question["options"] if one["by"] == ["teammate"]]
        state = post(f"{route}/answer", question=question["key"], option=option)
    assert post(f"{route}/finish")["state"] == "approved"
    assert meaning(gold_of(doubly).snapshot.annotation) == meaning(marked(TEAMMATES).annotation)


def test_a_question_comes_with_what_is_agreed_and_the_entity_to_join(
    independent, document, author, teammate, reviewer
):
    document.refresh_from_db()
    hand_in(document, author, AUTHORS.replace("मीरा हँसी", "[मीरा|P:a] हँसी"))
    hand_in(document, teammate, TEAMMATES.replace("] जयपुर में", "] [जयपुर|L] में"))
    adjudication = adjudications.start(document=document, user=reviewer)
    page = browser_of(reviewer).get(f"/adjudications/{adjudication.pk}/")
    assert [(run.words, run.marks, run.labels) for run in page.context["runs"] if run.marks] == [
        ("मीरा", ["chain-0"], []),
        ("जयपुर", ["chain-alone"], []),
        ("उसने", ["chain-0"], [("मीरा", "chain-0")]),
        ("गोपाल", ["chain-alone"], []),  # only one of them links the two
        ("गोपाल", ["chain-alone"], []),
        ("मीरा", ["asked"], []),
    ]
    assert "it would join “मीरा”, which has 2 other mentions." in page.text
    assert "Tag every name." in page.text


def test_a_long_text_is_shown_around_its_question(doubly, manager, monkeypatch):
    monkeypatch.setattr(passages, "_LONGEST_WHOLE", 20)
    monkeypatch.setattr(passages, "_AROUND", 12)
    path = f"/adjudications/{adjudications.start(document=doubly, user=manager).pk}/"
    part, whole = (browser_of(manager).get(path + query) for query in ("", "?whole"))
    runs = part.context["runs"]
    assert "".join(run.words for run in runs) == "मीरा जयपुर में रहती है।"
    assert [(run.words, run.marks) for run in runs if run.marks] == [
        ("मीरा", ["chain-0"]),
        ("जयपुर", ["asked"]),
    ]
    assert "".join(run.words for run in whole.context["runs"]) == STORY
    assert ["Show the whole text" in page.text for page in (part, whole)] == [True, False]
