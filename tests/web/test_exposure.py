"""Who can read other people's work, and whose work then counts in agreement."""

import pytest

from annotator.accounts.services import set_role
from annotator.agreement.summary import for_documents
from annotator.curation.departures import remove_member
from annotator.curation.work import tasks
from annotator.layers import assignments, verifiers
from annotator.layers.services import discard, start_layer, withdraw
from tests.cast import AUTHORS, TEAMMATES, browser_of, fill, hand_in, release, submit


def counted(document):
    summary = for_documents([document])
    return summary.agreement.documents, summary.layers_not_blind


def test_an_annotator_sees_work_only_when_asked_or_after_submitting(document, author, teammate):
    layer, client = hand_in(document, author, AUTHORS), browser_of(teammate)

    def sees():
        return client.get(f"/api/v1/layers/{layer.pk}/").status_code == 200

    asked = {"document": document, "user": author, "username": "teammate"}
    assert (sees(), tasks(teammate)) == (False, [])
    verifiers.ask(**asked)
    assert (sees(), [task.kind for task in tasks(teammate)]) == (True, ["verify"])
    verifiers.take_back(**asked)
    assert not sees()
    hand_in(document, teammate, AUTHORS)
    assert (sees(), counted(document)) == (True, (0, 1))


def test_two_annotators_count_with_no_round(document, author, teammate):
    hand_in(document, author, AUTHORS)
    hand_in(document, teammate, TEAMMATES)
    assert counted(document) == (1, 0)


def test_a_reviewer_counts_only_if_hidden_from_the_start(document, author, reviewer, manager):
    assignments.assign(document=document, user=manager, usernames=["reviewer"])
    hand_in(document, author, AUTHORS)
    hand_in(document, reviewer, TEAMMATES)
    assert counted(document) == (1, 0)


def test_someone_who_could_read_the_gold_is_not_in_the_data_card(gold, project, manager):
    hand_in(gold.document, manager, AUTHORS)
    assert counted(gold.document) == (0, 1)
    assert "no document was annotated blind" in str(release(project, manager).card)


def test_a_manager_could_read_work_in_progress(tagged, document, manager):
    hand_in(document, manager, AUTHORS)
    submit(tagged)
    assert counted(document) == (0, 1)


@pytest.mark.parametrize("way", ["demoted", "removed", "discarded", "withdrawn"])
def test_hiding_the_work_again_does_not_help(way, project, document, manager, author, reviewer):
    if way == "discarded":
        own, _ = start_layer(document=document, user=reviewer)
    layer, member = hand_in(document, author, AUTHORS), {"project": project, "user": manager}
    if way == "removed":
        remove_member(**member, username="reviewer")
    if way in ("demoted", "removed"):
        set_role(**member, username="reviewer", role="annotator")
    if way == "discarded":
        discard(layer=own, user=reviewer)
    if way == "withdrawn":
        withdraw(layer=layer, user=author)
    hand_in(document, reviewer, AUTHORS)
    if way == "withdrawn":
        submit(layer)
    assert counted(document) == (0, 1)


def test_copying_after_a_first_submission_changes_no_figure(document, author, teammate):
    hand_in(document, author, AUTHORS)
    layer = hand_in(document, teammate, TEAMMATES)
    before = for_documents([document]).agreement
    withdraw(layer=layer, user=teammate)
    fill(layer, AUTHORS)
    submit(layer)
    assert for_documents([document]).agreement == before


def test_sharing_out_can_give_each_document_a_verifier(
    project, document, manager, author, teammate
):
    names = ["author", "teammate"]
    assignments.share_out(project=project, user=manager, usernames=names, overlap=0, verify=True)
    assert {document.assignments.get().user, document.verifiers.get().user} == {author, teammate}


def test_a_layer_that_someone_was_asked_to_verify_is_no_other_reviewers_task(
    project, document, manager, author, teammate
):
    def verifying():
        return [user for user in (manager, teammate) if "verify" in [t.kind for t in tasks(user)]]

    hand_in(document, author, AUTHORS)
    assert verifying() == [manager]
    verifiers.ask(document=document, user=author, username="teammate")
    assert verifying() == [teammate]
    remove_member(project=project, user=manager, username="teammate")
    assert verifying() == [manager]
