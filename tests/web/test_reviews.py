import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from annotator.curation import reviews
from annotator.curation.checklists import checklist
from annotator.errors import ConflictError
from annotator.layers.services import start_layer, withdraw
from tests.cast import as_reviewer, browser_of, confirm_all, edit, entities, submit, tag

LINKED = [["meera", "she"], ["gopal", "gopal2"]]


@pytest.fixture
def corrected(review):
    edit(review.layer, "link", mention="gopal2", antecedent="gopal")
    confirm_all(review)
    return review


def test_nobody_verifies_their_own_work(tagged, author):
    submit(tagged)
    with pytest.raises(PermissionDenied, match="your own work"):
        reviews.start_review(layer=tagged, user=author)


def test_a_layer_under_review_is_neither_taken_twice_nor_withdrawn(review, tagged, teammate):
    with pytest.raises(ConflictError, match="that is waiting"):
        reviews.start_review(layer=tagged, user=teammate)
    with pytest.raises(ConflictError, match="state is: In review"):
        withdraw(layer=tagged, user=tagged.owner)


def test_approval_needs_every_mention_confirmed_or_corrected(review):
    edit(review.layer, "link", mention="gopal2", antecedent="gopal")
    as_reviewer(reviews.set_verdicts, review, mentions=["meera", "she"])
    assert [mention.id for mention in checklist(review).unchecked] == ["gopal"]
    with pytest.raises(ConflictError, match="1 is still unchecked"):
        as_reviewer(reviews.approve, review)


def test_a_confirmation_can_be_taken_back(review):
    confirm_all(review)
    as_reviewer(reviews.set_verdicts, review, mentions=["she"], confirmed=False)
    assert [mention.id for mention in checklist(review).unchecked] == ["she"]


def test_corrections_are_described(review):
    edit(review.layer, "set_type", entity="emeera", type="LOCATION")
    edit(review.layer, "move_mentions", mentions=["she"], entity="egopal")
    edit(review.layer, "remove_mention", mention="gopal2")
    tag(review.layer, "meera2", "मीरा", 1, entity="emeera")
    assert [(c.mention.id, str(c.description)) for c in checklist(review).changes] == [
        ("meera", "Type changed from Person to Location."),
        ("she", "Moved to the entity “गोपाल”."),
        ("gopal2", "Removed: it is not a mention."),
        ("meera2", "Added to the entity “मीरा”."),
    ]


def test_an_uncorrected_approval_is_gold_at_once_with_a_record(gold, reviewer, author):
    review = gold.review
    assert [(step.user, step.action) for step in review.steps.all()] == [(reviewer, "approved")]
    page = browser_of(author).get(reverse("review", args=[review.pk])).text
    assert "Confirmed (4)" in page
    assert review.verdicts.first().created_at.strftime("%H:%M") in page


def test_a_returned_layer_can_take_the_corrections_as_one_undoable_step(corrected, tagged, author):
    as_reviewer(reviews.return_to_author, corrected, note="One man.")
    before = entities(tagged)
    reviews.take_fixes(review=corrected, user=author)
    assert entities(tagged) == LINKED
    edit(tagged, "undo")
    assert entities(tagged) == before


def test_corrections_never_overwrite_later_work(corrected, tagged, author):
    as_reviewer(reviews.return_to_author, corrected, note="One man.")
    tag(tagged, "city", "जयपुर")
    with pytest.raises(ConflictError, match="unchanged since"):
        reviews.take_fixes(review=corrected, user=author)


def test_a_manager_can_free_a_submission_for_another_reviewer(review, tagged, manager, teammate):
    with pytest.raises(PermissionDenied):
        reviews.abandon(review=review, user=teammate)
    reviews.abandon(review=review, user=manager)
    assert reviews.start_review(layer=tagged, user=teammate).state == "open"


def test_gold_is_replaced_only_after_reopening(gold, document, teammate, manager):
    second, _ = start_layer(document=document, user=teammate)
    submit(second)
    with pytest.raises(ConflictError, match="already has gold"):
        reviews.start_review(layer=second, user=manager)


def test_only_what_changed_since_a_review_needs_another_look(corrected, tagged, author, manager):
    as_reviewer(reviews.return_to_author, corrected, note="One man.")
    reviews.take_fixes(review=corrected, user=author)
    edit(tagged, "move_mentions", mentions=["she"], entity="egopal")
    tag(tagged, "city", "जयपुर")
    submit(tagged)
    progress = checklist(reviews.start_review(layer=tagged, user=manager))
    assert [mention.id for mention in progress.unchecked] == ["city", "she"]
    assert {verdict.earlier for verdict in progress.confirmed.values()} == {corrected}
    assert (
        progress.confirmed["meera"].created_at == corrected.verdicts.get(mention="meera").created_at
    )


def test_a_correction_that_the_author_ignored_is_looked_at_again(corrected, tagged, reviewer):
    as_reviewer(reviews.return_to_author, corrected, note="One man.")
    submit(tagged)
    again = reviews.start_review(layer=tagged, user=reviewer)
    assert [mention.id for mention in checklist(again).unchecked] == ["gopal2"]


def test_the_panel_goes_on_from_the_entity_that_was_shown(review, reviewer):
    client, url = browser_of(reviewer), reverse("review-panel", args=[review.pk])
    assert client.get(url).context["following"] == ["egopal"]
    done = {"version": review.layer.version, "entity": "egopal", "mention": "gopal"}
    assert client.post(url, done).context["entity"].id == "egopal2"


def test_confirmations_and_edits_are_taken_back_in_the_order_they_were_made(review, reviewer):
    client, url = browser_of(reviewer), reverse("review-panel", args=[review.pk])

    def post(mentions, **more):
        return client.post(url, {"version": review.layer.version, "mention": mentions, **more})

    first = [mention.id for mention, _ in client.get(url).context["mentions"]]
    post(first)
    edit(review.layer, "set_type", entity="egopal2", type="LOCATION")
    assert post(["gopal"]).context["confirmed_last"] == ["gopal"]
    back = post(["gopal"], unconfirm="1").context
    assert (back["entity"].id, back["confirmed_last"]) == ("egopal", [])
    edit(review.layer, "undo")
    assert sorted(client.get(url).context["confirmed_last"]) == sorted(first)


def test_verifying_again_shows_what_went_missing(review, tagged, reviewer):
    tag(review.layer, "city", "जयपुर", type="LOCATION")
    confirm_all(review)
    as_reviewer(reviews.return_to_author, review, note="A place is missing.")
    edit(tagged, "remove_mention", mention="she")
    submit(tagged)
    reviews.abandon(review=reviews.start_review(layer=tagged, user=reviewer), user=reviewer)
    again = reviews.start_review(layer=tagged, user=reviewer)
    panel = browser_of(reviewer).get(reverse("review-panel", args=[again.pk])).text
    assert ("3 of 5 mentions checked" in panel, "2 mentions are missing" in panel) == (True, True)
    with pytest.raises(ConflictError, match="2 are still unchecked"):
        as_reviewer(reviews.approve, again)
    as_reviewer(reviews.put_back, again, mentions=["she"])
    as_reviewer(reviews.set_verdicts, again, mentions=["city"])
    assert entities(again.layer)[0] == ["meera", "she"]
    as_reviewer(reviews.return_to_author, again, note="Once more.")
    submit(tagged)
    assert checklist(reviews.start_review(layer=tagged, user=reviewer)).waiting == ["she"]
