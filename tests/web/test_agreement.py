import re
from html import unescape

import pytest
from django.urls import reverse

from annotator.agreement.findings import findings
from annotator.agreement.models import Tally
from annotator.agreement.summary import Links, for_documents
from annotator.curation import disputes, reviews
from annotator.layers.services import create_filled, start_layer, withdraw
from annotator.releases.quality import quality_of
from tests.cast import (
    AUTHORS,
    STORY,
    TEAMMATES,
    as_reviewer,
    browser_of,
    confirm_all,
    edit,
    hand_in,
    span,
    submit,
    tag,
)
from tests.support import marked


def values(document, *names):
    found = for_documents([document]).agreement.figures
    return [found[name].value for name in names]


def test_boundary_trouble_and_link_trouble_are_told_apart(doubly):
    found = values(doubly, "mentions", "muc", "shared_muc", "shared_bcub")
    assert found == pytest.approx([8 / 9, 2 / 3, 2 / 3, 6 / 7])


def test_an_undefined_figure_says_why(doubly, manager):
    page = browser_of(manager).get(reverse("agreement", args=[doubly.pk])).text
    assert "undefined: the shared mentions have one type, or none" in page


def test_layers_are_compared_as_they_were_before_review(review, tagged, document, teammate):
    hand_in(document, teammate, TEAMMATES)
    edit(review.layer, "link", mention="gopal2", antecedent="gopal")
    as_reviewer(reviews.return_to_author, review, note="One man.")
    reviews.take_fixes(review=review, user=review.author)
    submit(tagged)
    assert values(document, "conll") == [1]


def test_a_withdrawn_layer_is_not_counted(tagged, document, teammate):
    submit(tagged)
    hand_in(document, teammate, AUTHORS)
    assert [row.blind for row in for_documents([document]).compared] == [False]
    withdraw(layer=tagged, user=tagged.owner)
    assert for_documents([document]).compared == []


def test_three_annotators_make_three_pairs(tagged, document, teammate, reviewer, manager, project):
    start_layer(document=document, user=reviewer)
    submit(tagged)
    hand_in(document, teammate, TEAMMATES)
    hand_in(document, reviewer, AUTHORS)
    found = browser_of(manager).get(f"/api/v1/projects/{project.pk}/agreement/").json()
    assert {tuple(p["people"]): p["figures"]["muc"]["value"] for p in found["pairs"]} == {
        ("author", "teammate"): 1,
        ("author", "reviewer"): pytest.approx(2 / 3),
        ("reviewer", "teammate"): pytest.approx(2 / 3),
    }
    assert found["figures"]["muc"]["value"] == pytest.approx(3 / 4)
    found = findings([document], "all")[document]
    assert [(one.topic, list(one.says.values())) for one in found] == [
        ("mention", ["not a mention", "a mention", "not a mention"]),
        ("link", ["2 entities", "one entity", "2 entities"]),
    ]


def test_every_number_opens_its_disagreements(doubly, project, manager):
    client = browser_of(manager)
    page = client.get(reverse("project-agreement", args=[project.pk])).text
    topics = {}
    for address, name in set(re.findall(r'<a href="([^"]+)" data-measure="(\w+)"', page)):
        [(_, findings)] = client.get(unescape(address)).context["found"]
        topics[name] = [finding.topic for finding in findings]
    assert len(topics) == 18
    assert (topics["mentions"], topics["alpha"], topics["conll"]) == (
        ["mention"],
        ["link"],
        ["mention", "link"],
    )


def test_three_figures_lead_and_each_disagreement_links_to_its_words(doubly, manager):
    client = browser_of(manager)
    page = client.get(reverse("agreement", args=[doubly.pk])).text
    unfolded = re.sub(r"(?s)<details>.*?</details>", "", page)
    assert re.findall(r'data-measure="(\w+)"', unfolded) == ["mentions", "shared_conll", "conll"]
    assert page.count("data-measure") == 19
    links = re.findall(r'href="([^"]+)#place"', page)
    pages = [client.get(unescape(link)).text for link in links]
    assert [re.findall("<mark>(.*?)</mark>", one) for one in pages] == [
        ["जयपुर"],
        ["गोपाल"],
        ["गोपाल"],
    ]
    places = [re.findall(r'id="(s\d)"><span id="place"', one) for one in pages]
    assert places == [["s1"], ["s2"], ["s3"]]


@pytest.fixture
def overturned(tagged, reviewer):
    """One link typed and three accepted: one undone, one kept, and one that the reviewer cuts."""
    edit(tagged, "link", "suggestion", mention="gopal", antecedent="she")
    edit(tagged, "undo")
    edit(tagged, "link", "suggestion", mention="gopal2", antecedent="gopal")
    edit(tagged, "undo")
    edit(tagged, "redo")
    tag(tagged, "meera2", "मीरा", 1)
    edit(tagged, "link", "suggestion", mention="meera2", antecedent="gopal2")
    submit(tagged)
    review = reviews.start_review(layer=tagged, user=reviewer)
    edit(review.layer, "move_mentions", mentions=["meera2"], entity="emeera")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    disputes.accept_all(review=review, user=review.author, version=review.layer.version)
    return tagged


def test_typed_and_accepted_links_are_counted_apart(overturned, manager, project):
    summary = for_documents([overturned.document])
    group = summary.conditions["assisted"]
    assert (group.typed, group.accepted) == (Links(1, 1, 0), Links(2, 2, 1))
    assert summary.suggested_share == pytest.approx(1 / 3)
    client = browser_of(manager)
    links = client.get(f"/api/v1/layers/{overturned.pk}/links/").json()["results"]
    assert [(link["mention"], link["origin"]) for link in links] == [
        ("she", "typed"),
        ("gopal2", "suggestion"),
        ("meera2", "suggestion"),
    ]
    route = f"/api/v1/projects/{project.pk}/agreement/findings/"
    [found] = client.get(route, {"figure": "accepted"}).json()["results"]
    assert [len(finding["places"]) for finding in found["findings"]] == [2]


def test_links_confirmed_with_their_sentence_are_counted_apart(tagged, reviewer, manager, project):
    edit(tagged, "link", "suggestion", mention="gopal2", antecedent="gopal")
    tagged.refresh_from_db()
    added = [
        {"op": "add_mention", "id": key, "text": words, "spans": [at], "entity": "emeera"}
        for key, words, at in (("meera2", "मीरा", span("मीरा", 1)), ("x", "जयपुर", span("जयपुर")))
    ]
    body = {"key": "k", "version": tagged.version, "origin": "sentence"}
    body["command"] = {"op": "batch", "commands": added}
    own = browser_of(tagged.owner)
    own.post(f"/api/v1/layers/{tagged.pk}/operations/", body, "application/json")
    history = own.get(reverse("history", args=[tagged.pk])).text
    assert history.count("confirmed with its sentence") == history.count("from a suggestion") == 1
    submit(tagged)
    review = reviews.start_review(layer=tagged, user=reviewer)
    edit(review.layer, "remove_mention", mention="x")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    disputes.accept_all(review=review, user=review.author, version=review.layer.version)

    client, route = browser_of(manager), f"/api/v1/projects/{project.pk}/agreement/"
    assisted = client.get(route).json()["assisted"]
    expected = {
        "accepted": Links(3, 3, 1),
        "accepted_singly": Links(1, 1, 0),
        "confirmed_with_sentence": Links(2, 2, 1),
    }
    for name, links in expected.items():
        assert Links(**assisted[name]) == links
        assert len(client.get(f"{route}findings/", {"figure": name}).json()["results"]) == (
            links.overturned
        )
    [said] = quality_of(for_documents([tagged.document]))[-1].paragraphs
    assert "66.7% of the gold’s links" in said
    assert "33.3% accepted singly, and 33.3% confirmed with their sentence" in said


def test_mentions_that_a_verifier_moved_by_hand_are_not_put_down_to_suggestions(layer, reviewer):
    for key, words in (("meera", "मीरा"), ("gopal", "गोपाल")):
        tag(layer, key, words)
        tag(layer, f"{key}2", words, 1)
    for key in ("gopal2", "meera2"):
        edit(layer, "link", "suggestion", mention=key, antecedent="gopal")
    submit(layer)
    review = reviews.start_review(layer=layer, user=reviewer)
    for key in ("gopal2", "meera2"):
        edit(review.layer, "move_mentions", mentions=[key], entity="emeera")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    disputes.accept_all(review=review, user=review.author, version=review.layer.version)
    counts = Tally.objects.get().links
    assert (counts["gold.links"], counts["gold.suggested"]) == (2, 0)


def test_one_wrong_mention_in_a_chain_overturns_one_link(document, author, reviewer):
    chain = re.sub("मीरा|उसने|गोपाल(?= को)", r"[\g<0>|P:a]", STORY)
    review = reviews.start_review(layer=hand_in(document, author, chain), user=reviewer)
    edit(review.layer, "remove_mention", mention=review.snapshot.annotation.mentions[2].id)
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    disputes.accept_all(review=review, user=author, version=review.layer.version)
    assert for_documents([document]).conditions["assisted"].typed == Links(3, 3, 1)


def test_verification_is_reported_apart_from_agreement(overturned, manager, project):
    client = browser_of(manager)
    summary = client.get(reverse("project-agreement", args=[project.pk])).context["summary"]
    rates = summary.verification
    assert (rates.unchanged, rates.mentions, rates.changes["link"]) == (4, 5, 1)
    assert summary.agreement.documents == 0
    page = client.get(reverse("findings", args=[project.pk]), {"figure": "corrected_link"})
    assert "Moved to the entity “मीरा”." in page.text


def test_a_project_does_not_count_what_the_reader_is_blind_to(gold, manager, project):
    def verified():
        found = browser_of(manager).get(f"/api/v1/projects/{project.pk}/agreement/").json()
        return found["verification"]["documents"]

    assert verified() == 1
    start_layer(document=gold.document, user=manager)
    assert verified() == 0


def test_an_imported_layer_is_neither_with_suggestions_nor_without(document, author, teammate):
    hand_in(document, author, AUTHORS)
    imported = create_filled(
        revision=document.revision,
        user=teammate,
        kind="personal",
        annotation=marked(TEAMMATES).annotation,
        origin="import",
    )
    submit(imported)
    summary = for_documents([document])
    assert summary.agreement.documents == 1
    assert [(c.layers, c.agreement.documents) for c in summary.conditions.values()] == [
        (1, 0),
        (0, 0),
    ]
