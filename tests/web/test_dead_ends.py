"""Ordinary use does not end on an error page, or hide someone's work."""

import re

import pytest
from django.urls import reverse

from annotator.curation import adjudications, practice, reviews
from annotator.layers.services import start_layer
from coref.errors import InputError
from tests.cast import STORY, as_reviewer, browser_of, confirm_all, edit, submit, tag

pytestmark = pytest.mark.any_database


def twice(client, route, pk, **form):
    """Sends a form twice, and returns the one address that both lead to."""
    first, second = (client.post(reverse(route, args=[pk]), form) for _ in range(2))
    assert (first.status_code, second.status_code) == (302, 302)
    assert first.url == second.url
    return first.url


@pytest.fixture
def dispute(review):
    edit(review.layer, "link", mention="gopal2", antecedent="gopal")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    return review.disputes.get()


def test_a_returned_review_links_only_to_layers_that_its_author_can_open(review, tagged):
    as_reviewer(reviews.return_to_author, review, note="One man.")
    edit(tagged, "link", mention="gopal2", antecedent="gopal")
    client = browser_of(review.author)
    links = re.findall(r'href="(/layers/\d+/)', client.get(f"/reviews/{review.pk}/").text)
    assert [client.get(link).status_code for link in links] == [200]


def test_verify_pressed_twice_opens_one_review_and_a_rival_is_refused(tagged, reviewer, manager):
    submit(tagged)
    client = browser_of(reviewer)
    address = twice(client, "start-review", tagged.pk)
    [review] = tagged.snapshots.get().reviews.all()
    assert address == reverse("editor", args=[review.layer_id])
    assert browser_of(manager).post(reverse("start-review", args=[tagged.pk])).status_code == 409
    twice(client, "abandon-review", review.pk)


def test_each_step_of_an_adjudication_can_be_sent_twice(doubly, reviewer):
    client = browser_of(reviewer)
    twice(client, "start-adjudication", doubly.pk)
    adjudication = doubly.adjudications.get()
    while questions := adjudications.standing(adjudication).outcome.open:
        key, (one, other, *_) = questions[0].key, questions[0].options
        twice(client, "answer-question", adjudication.pk, question=key, option=one.key)
        contrary = {"question": key, "option": other.key}
        assert client.post(f"/adjudications/{adjudication.pk}/answer/", contrary).status_code == 409
    twice(client, "finish-adjudication", adjudication.pk)
    assert doubly.golds.count() == 1


def test_a_refused_answer_shows_its_dispute_again_with_what_was_typed(dispute):
    client, address = browser_of(dispute.review.author), reverse("dispute", args=[dispute.pk])
    empty = client.post(address, {"action": "comment", "note": " "})
    assert (empty.status_code, empty.context["current"]) == (400, dispute)
    assert "Write something first." in empty.text
    stale = client.post(address, {"action": "accept", "version": 99, "note": "If you say so"})
    assert stale.status_code == 409
    assert "If you say so</textarea>" in stale.text
    twice(client, "dispute", dispute.pk, action="accept", version=dispute.version)


def test_half_done_practice_stays_its_owners_layer_when_the_practice_ends(gold, manager, teammate):
    document = gold.document
    practice.set_practice(document=document, user=manager, practice=True)
    layer, _ = start_layer(document=document, user=teammate)
    tag(layer, "meera", "मीरा")
    practice.set_practice(document=document, user=manager, practice=False)
    client = browser_of(teammate)
    assert twice(client, "annotate", document.pk) == reverse("editor", args=[layer.pk])
    submit(layer)
    assert "Mistakes (3)" in client.get(reverse("score", args=[layer.pk])).text


@pytest.mark.parametrize("start", [1, len(STORY)])
def test_words_that_have_moved_are_refused_in_plain_words(layer, start):
    with pytest.raises(InputError, match=r"“मीरा”.* was corrected, select the words again\.$"):
        edit(layer, "add_mention", spans=[[start, start + 4]], text="मीरा")
