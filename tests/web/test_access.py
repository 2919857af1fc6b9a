"""What is hidden from members, and until when. tests/access/table.txt has who may do what."""

import pytest
from django.urls import reverse

from annotator.layers.services import start_layer
from tests.cast import browser_of, submit


@pytest.mark.parametrize("who", ["teammate", "reviewer"])
def test_a_layer_in_progress_is_not_listed_for_other_members(tagged, document, who, request):
    client = browser_of(request.getfixturevalue(who))
    assert client.get(f"/api/v1/documents/{document.pk}/layers/").json()["results"] == []


def test_a_submitted_layer_is_hidden_only_while_one_annotates_the_same_text(tagged, teammate):
    submit(tagged)
    client, url = browser_of(teammate), reverse("editor", args=[tagged.pk])
    own, _ = start_layer(document=tagged.document, user=teammate)
    assert client.get(url).status_code == 404
    submit(own)
    assert client.get(url).status_code == 200


def test_gold_is_withheld_from_someone_annotating_the_same_text(gold, project, manager):
    start_layer(document=gold.document, user=manager)
    client = browser_of(manager)
    assert client.get(reverse("review", args=[gold.review_id])).status_code == 404
    response = client.get(reverse("export-project", args=[project.pk]))
    assert (response.status_code, "submitted your own" in response.text) == (409, True)


def test_a_manager_may_look_at_work_in_progress(tagged, manager):
    page = browser_of(manager).get(reverse("editor", args=[tagged.pk]))
    assert page.context["editable"] is False


def test_an_author_does_not_see_into_an_open_review(review, author):
    assert "confirmed" not in browser_of(author).get(f"/api/v1/reviews/{review.pk}/").json()
    assert browser_of(author).get(reverse("editor", args=[review.layer_id])).status_code == 404
