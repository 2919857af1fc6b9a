import pytest

from annotator.agreement.summary import for_documents
from annotator.corrections.services import correct_spelling
from annotator.curation import adjudications, approval, disputes, reopenings, reviews
from annotator.curation.checklists import checklist
from annotator.curation.departures import remove_member
from annotator.curation.gold import current, value_of
from annotator.curation.work import tasks
from annotator.errors import ConflictError
from annotator.layers import selectors
from coref.errors import InputError
from tests.cast import (
    AUTHORS,
    TEAMMATES,
    as_reviewer,
    browser_of,
    confirm_all,
    edit,
    hand_in,
    import_gold,
    release,
    side_with,
    submit,
    tag,
)


@pytest.fixture
def settled(review, author):
    """Gold that has two mentions more than its author tagged."""
    tag(review.layer, "city", "जयपुर", type="LOCATION")
    tag(review.layer, "meera2", "मीरा", 1, entity="emeera")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    disputes.accept_all(review=review, user=author, version=review.layer.version)
    return current(review.layer.document)


@pytest.fixture
def adjudicated(doubly, reviewer):
    adjudication = adjudications.start(document=doubly, user=reviewer)
    side_with(0, adjudication)
    adjudications.finish(adjudication=adjudication, user=reviewer, edit=True)
    tag(adjudication.layer, "meera2", "मीरा", 1)
    adjudications.approve(adjudication=adjudication, user=reviewer, version=2)
    return current(doubly)


@pytest.fixture
def imported(project, manager):
    return import_gold(project, manager, AUTHORS)


def reopen(gold, manager, **more):
    return reopenings.reopen(document=gold.document, user=manager, **more).layer


@pytest.mark.parametrize(
    ("kind", "owner"), [("settled", "author"), ("adjudicated", "reviewer"), ("imported", "manager")]
)
def test_reopened_work_starts_from_exactly_the_gold(kind, owner, manager, request):
    gold = request.getfixturevalue(kind)
    layer = reopen(gold, manager, note="Is the city an actor?")
    assert selectors.current(layer) == gold.snapshot.annotation
    assert (layer.owner.username, layer.state) == (owner, "open")
    assert "Is the city an actor?" in tasks(layer.owner)[0].description
    assert "Is the city an actor?" in browser_of(layer.owner).get(f"/layers/{layer.pk}/").text


def test_approving_unchanged_work_gives_the_same_gold(settled, manager, reviewer, tagged):
    assert reopen(settled, manager) == tagged
    submit(tagged)
    as_reviewer(reviews.approve, reviews.start_review(layer=tagged, user=reviewer))
    assert current(settled.document).snapshot.annotation == settled.snapshot.annotation


def test_the_verifier_decides_about_every_difference(settled, manager, reviewer):
    layer = reopen(settled, manager)
    edit(layer, "remove_mention", mention="meera2")
    edit(layer, "set_type", entity="ecity", type="PERSON")
    submit(layer)
    review = reviews.start_review(layer=layer, user=reviewer)
    shown = browser_of(reviewer).get(f"/api/v1/reviews/{review.pk}/").json()
    assert shown["unchecked"] == ["city", "meera2"]
    assert [(one["words"], one["change"]) for one in shown["differences"]] == [
        ("जयपुर", "type"),
        ("मीरा", "removed"),
    ]
    confirm_all(review)
    with pytest.raises(ConflictError, match="1 is still unchecked"):
        as_reviewer(reviews.approve, review)
    as_reviewer(reviews.set_verdicts, review, mentions=["meera2"])
    as_reviewer(reviews.approve, review)
    assert "meera2" not in current(settled.document).snapshot.annotation.mention


def test_an_adjudicator_sees_the_differences_before_approving_again(adjudicated, manager):
    layer = reopen(adjudicated, manager)
    edit(layer, "remove_mention", mention="meera2")
    client, version = browser_of(layer.owner), {"version": layer.version}
    address = client.post(f"/adjudications/{layer.adjudication.pk}/approve/", version)[
        "HX-Redirect"
    ]
    assert current(layer.document) is None
    assert "Removed: it is not a mention." in client.get(address).text
    client.post(address, version)
    again = current(layer.document)
    assert (again.method, again.adjudication.decisions.count()) == ("adjudicated", 2)


def test_gold_whose_author_has_left_goes_to_someone_else(settled, project, manager, teammate):
    remove_member(project=project, user=manager, username="author")
    with pytest.raises(InputError, match="cannot go to author"):
        reopen(settled, manager, username="author")
    layer = reopen(settled, manager)
    edit(layer, "remove_mention", mention="city")
    layer = reopenings.hand_over(document=layer.document, user=manager, username="teammate").layer
    assert (layer.owner, len(selectors.current(layer).mentions)) == (teammate, 5)
    submit(layer)
    review = reviews.start_review(layer=layer, user=manager)
    assert checklist(review).waiting == ["city"]
    as_reviewer(reviews.put_back, review, mentions=["city"])
    assert selectors.current(review.layer) == settled.snapshot.annotation


def test_cancelling_brings_the_gold_back_on_the_present_text(settled, document, manager, reviewer):
    layer = reopen(settled, manager)
    edit(layer, "remove_mention", mention="city")
    submit(layer)
    review = reviews.start_review(layer=layer, user=reviewer)
    asked = {"document": document, "user": manager}
    correct_spelling(**asked, revision=document.revision.pk, words="मीरा", replacement="गीता")
    reopenings.cancel(**asked)
    value = value_of(current(document))
    review.refresh_from_db()
    assert (len(value.annotation.mentions), review.state) == (6, "abandoned")
    assert "मीरा" not in value.text.content


def test_no_other_layer_can_take_the_place_of_reopened_gold(settled, document, teammate, manager):
    other = hand_in(document, teammate, TEAMMATES)
    reopen(settled, manager)
    with pytest.raises(ConflictError, match="Only the reopened layer"):
        reviews.start_review(layer=other, user=manager)


def test_agreement_keeps_each_persons_first_submission(settled, document, teammate, manager):
    hand_in(document, teammate, TEAMMATES)
    before = for_documents([document]).agreement
    submit(reopen(settled, manager))
    assert (before.documents, for_documents([document]).agreement) == (1, before)


def test_one_person_alone_makes_gold_that_says_it_is_unverified(project, document, manager):
    layer = hand_in(document, manager, AUTHORS)
    assert [task.kind for task in tasks(manager)] == ["approve"]
    metadata = value_of(approval.approve(layer=layer, user=manager, version=layer.version)).metadata
    assert metadata == {"status": "unverified", "annotator": "manager"}
    assert "Unverified" in str(release(project, manager).card)


def test_a_manager_with_a_team_needs_a_verifier(document, manager, author):
    layer = hand_in(document, manager, AUTHORS)
    with pytest.raises(ConflictError, match="has to verify"):
        approval.approve(layer=layer, user=manager, version=layer.version)
    assert [task.description for task in tasks(manager)] == ["Ask someone to verify it."]


def test_what_is_changed_after_reopening_is_not_put_down_to_the_verifier(gold, manager):
    gold.document.project.memberships.exclude(user=manager).delete()
    layer = reopenings.reopen(document=gold.document, user=manager, username="manager").layer
    edit(layer, "remove_mention", mention="gopal2")
    submit(layer)
    approval.approve(layer=layer, user=manager, version=layer.version)
    rates = for_documents([gold.document]).verification
    assert (rates.unchanged, rates.mentions) == (4, 4)
