from collections import Counter

import pytest
from django.urls import reverse

from annotator.curation import practice
from annotator.curation.access import gold_for
from annotator.curation.gold import corpus_of
from annotator.curation.progress import progress
from annotator.curation.work import tasks
from annotator.errors import ConflictError
from annotator.layers import assignments, rounds
from annotator.layers.access import layers_for
from annotator.layers.models import Assignment, Round
from annotator.layers.services import start_layer, withdraw
from coref.errors import InputError
from tests.cast import AUTHORS, TEAMMATES, browser_of, hand_in, import_text

PEOPLE = ["author", "teammate", "reviewer"]


@pytest.fixture
def library(independent, manager, author, teammate, reviewer):
    for n in range(1, 13):
        content = "मीरा हँसी। " * n
        import_text(project=independent, user=manager, title=str(n), content=content)
    return independent


@pytest.fixture
def assigned(independent, document, manager, author, teammate, reviewer):
    document.refresh_from_db()
    assignments.assign(document=document, user=manager, usernames=PEOPLE)
    return document


def test_documents_are_shared_out_evenly_with_the_chosen_overlap(library, manager):
    made = assignments.share_out(project=library, user=manager, usernames=PEOPLE, overlap=25)
    assert Counter(Counter(one.document_id for one in made).values()) == {2: 3, 1: 9}
    words = Counter()
    for one in made:
        words[one.user] += one.document.revision.word_count
    assert max(words.values()) < 1.15 * min(words.values())
    pairs = {frozenset(r.document.assignments.values_list("user")) for r in Round.objects.all()}
    assert len(pairs) == 3
    with pytest.raises(ConflictError, match="already assigned"):
        assignments.share_out(project=library, user=manager, usernames=PEOPLE, overlap=0)


def test_a_share_of_assignments_has_no_suggestions(library, manager):
    library.unassisted_percent = 25
    made = assignments.share_out(project=library, user=manager, usernames=PEOPLE, overlap=100)
    without = [one for one in made if not one.assisted]
    assert Counter(Counter(one.document_id for one in without).values()) == {2: 3}
    layer, _ = start_layer(document=without[0].document, user=without[0].user)
    assert not layer.assisted


@pytest.mark.parametrize(
    ("usernames", "said"), [(["nobody"], "not a member"), (["author"], "needs")]
)
def test_a_bad_request_assigns_nothing(library, manager, usernames, said):
    with pytest.raises(InputError, match=said):
        assignments.share_out(project=library, user=manager, usernames=usernames, overlap=50)
    assert not Assignment.objects.exists()


def test_a_round_waits_for_everyone_who_is_assigned(assigned, author, teammate, reviewer, manager):
    first = hand_in(assigned, author, AUTHORS)
    hand_in(assigned, teammate, TEAMMATES)
    assert (layers_for(author).count(), layers_for(manager).count()) == (1, 0)
    hand_in(assigned, reviewer, AUTHORS)
    assert layers_for(author).count() == 3
    with pytest.raises(ConflictError, match="has ended"):
        withdraw(layer=first, user=author)
    with pytest.raises(ConflictError, match="has ended"):
        start_layer(document=assigned, user=manager)


def test_a_round_that_is_ended_early_leaves_the_slow_blind(assigned, author, reviewer, manager):
    hand_in(assigned, author, AUTHORS)
    rounds.end(document=assigned, user=manager)
    assert (layers_for(manager).count(), layers_for(reviewer).count()) == (1, 0)
    hand_in(assigned, reviewer, TEAMMATES)
    assert layers_for(reviewer).count() == 2


def test_taking_back_the_last_assignment_ends_the_round(assigned, author, teammate, manager):
    hand_in(assigned, author, AUTHORS)
    hand_in(assigned, teammate, TEAMMATES)
    assignments.unassign(document=assigned, user=manager, username="reviewer")
    assert rounds.has_ended(assigned)


def test_changing_the_workflow_shows_no_blind_work(assigned, project, author, manager):
    hand_in(assigned, author, AUTHORS)
    project.workflow = "verification"
    project.save()
    assert not layers_for(manager).exists()


def test_a_project_can_keep_people_to_their_assignments(project, document, manager, author):
    project.assigned_only = True
    project.save()
    client, start = browser_of(author), reverse("annotate", args=[document.pk])
    pages = (reverse("project", args=[project.pk]), reverse("document", args=[document.pk]))
    assert not any(start in client.get(page).text for page in pages)
    assert client.post(start).status_code == 403
    assignments.assign(document=document, user=manager, usernames=["author"])
    assert all(start in client.get(page).text for page in pages)
    assert client.post(start).status_code == 302


def test_progress_by_document_and_person(assigned, project, author, teammate):
    hand_in(assigned, author, AUTHORS)
    start_layer(document=assigned, user=teammate)
    found = progress(project)
    assert {stage: n for stage, n in found.documents.items() if n} == {"open": 1}
    assert {p.username: (p.waiting, p.in_progress, p.submitted, p.words) for p in found.people} == {
        "author": (0, 0, 1, 14),
        "teammate": (0, 1, 0, 0),
        "reviewer": (1, 0, 0, 0),
        "manager": (0, 0, 0, 0),
    }


def test_my_work_opens_the_next_task(assigned, author):
    def next_task():
        return browser_of(author).get(reverse("my-work")).text.split("Open the next task")[0]

    assert reverse("annotate", args=[assigned.pk]) in next_task()
    layer, _ = start_layer(document=assigned, user=author)
    assert reverse("editor", args=[layer.pk]) in next_task()


def test_practice_hides_the_gold_and_then_shows_the_mistakes(gold, project, manager, teammate):
    document = gold.document
    practice.set_practice(document=document, user=manager, practice=True)
    assert (list(gold_for(teammate)), list(corpus_of(project))) == ([], [])
    assert [task.kind for task in tasks(teammate)] == ["annotate"]
    layer = hand_in(document, teammate, AUTHORS)
    assert (layer.kind, layer.assisted) == ("practice", False)
    score = browser_of(teammate).get(f"/api/v1/layers/{layer.pk}/score/").json()
    assert score["figures"]["mentions"]["value"] == pytest.approx(8 / 9)
    assert [(m["theirs"], m["gold"]) for m in score["mistakes"]] == [
        ("a mention", "not a mention"),
        ("one entity", "2 entities"),
    ]
    assert "Mistakes (2)" in browser_of(manager).get(reverse("score", args=[layer.pk])).text
    assert layer not in layers_for(gold.review.author)


def test_gold_is_offered_for_download_only_if_there_is_some_to_get(gold, project, manager):
    address = reverse("project", args=[project.pk])
    assert "Download gold" in browser_of(manager).get(address).text
    practice.set_practice(document=gold.document, user=manager, practice=True)
    assert "Download gold" not in browser_of(manager).get(address).text


def test_starting_a_layer_warns_that_it_hides_the_gold(gold, project, manager):
    for address in (f"/projects/{project.pk}/", f"/documents/{gold.document_id}/"):
        assert "The gold is then hidden" in browser_of(manager).get(address).text


def test_practice_needs_gold(document, manager):
    with pytest.raises(ConflictError, match="with gold"):
        practice.set_practice(document=document, user=manager, practice=True)


def test_a_round_that_lacks_a_second_annotator_is_pointed_out(
    independent, document, manager, author, teammate
):
    def pointed_out():
        pages = (f"/projects/{independent.pk}/", f"/projects/{independent.pk}/progress/")
        return ["a second annotator" in browser_of(manager).get(page).text for page in pages]

    document.refresh_from_db()
    assignments.assign(document=document, user=manager, usernames=["author"])
    assert pointed_out() == [False, False]
    hand_in(document, author, AUTHORS)
    assert pointed_out() == [True, True]
    assignments.assign(document=document, user=manager, usernames=["teammate"])
    assert pointed_out() == [False, False]
