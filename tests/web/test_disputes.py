import re

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils.translation import override

from annotator.curation import disputes, reviews
from annotator.curation.access import disputes_for
from annotator.curation.casebook import cases
from annotator.curation.departures import remove_member
from annotator.curation.fixes import raise_dispute
from annotator.curation.work import tasks
from annotator.errors import ConflictError
from annotator.layers import selectors
from annotator.layers.services import start_layer
from coref.errors import InputError
from coref.messages.catalogue import CATALOGUE
from tests.cast import as_reviewer, browser_of, confirm_all, edit, entities


@pytest.fixture
def corrected(review):
    edit(review.layer, "link", mention="gopal2", antecedent="gopal")
    edit(review.layer, "set_type", entity="emeera", type="LOCATION")
    as_reviewer(raise_dispute, review, mention="gopal2", note="कहानी में एक ही गोपाल है।")
    confirm_all(review)
    return review


@pytest.fixture
def proposed(corrected):
    as_reviewer(reviews.approve, corrected)
    return corrected


def do(service, review, mention, user, **more):
    dispute = disputes_for(user).get(review=review, mention=mention)
    service(dispute=dispute, user=user, version=dispute.version, **more)


def states(review):
    return dict(review.disputes.values_list("mention", "state"))


def gold_of(review):
    found = review.layer.document.golds.filter(current=True).first()
    gold = found and found.snapshot.annotation
    return gold and [(e.type, [m.id for m in gold.chains[e.id]]) for e in gold.entities]


def test_two_people_read_one_dispute_each_in_their_language(proposed, author, reviewer):
    dispute = proposed.disputes.get(mention="meera")
    for user, language, location in ((author, "hi", "जगह"), (reviewer, "bn", "স্থান")):
        browser = browser_of(user)
        browser.post("/language/", {"language": language})
        with override(language):
            sentence = str(dispute.fix)
        assert location in sentence
        assert sentence in browser_of(user).get(reverse("review", args=[proposed.pk])).text
    with override("bn"):
        disputes.comment(dispute=dispute, user=reviewer, note="দেখুন")
    do(disputes.accept, proposed, "meera", author)
    for word in ("Location", "जगह", "স্থান"):
        assert list(cases(author, proposed.layer.document.project, word)) == [dispute]


def test_every_fix_is_a_dispute_and_the_last_acceptance_makes_gold(proposed, author):
    assert [(d.words, str(d.description)) for d in proposed.disputes.all()] == [
        ("गोपाल", "Moved to the entity “गोपाल”."),
        ("मीरा", "Type changed from Person to Location."),
    ]
    assert [str(d.submitted_as) for d in proposed.disputes.all()] == [
        "Person, an entity of its own",
        "Person, the canonical mention of 2",
    ]
    do(disputes.accept, proposed, "gopal2", author)
    assert gold_of(proposed) is None
    do(disputes.accept, proposed, "meera", author)
    assert gold_of(proposed) == [("LOCATION", ["meera", "she"]), ("PERSON", ["gopal", "gopal2"])]


def test_a_dispute_is_private_until_the_reviewer_finishes(corrected, author, reviewer):
    assert (disputes_for(author).count(), disputes_for(reviewer).count()) == (0, 1)


def test_only_the_author_accepts_and_only_the_reviewer_withdraws(proposed, author, manager):
    for service, user in ((disputes.accept, manager), (disputes.withdraw, author)):
        with pytest.raises(PermissionDenied):
            do(service, proposed, "meera", user)


def test_withdrawing_takes_out_that_fix_and_no_other(proposed, author, reviewer):
    do(disputes.withdraw, proposed, "meera", reviewer)
    assert states(proposed) == {"meera": "withdrawn", "gopal2": "open"}
    do(disputes.accept, proposed, "gopal2", author)
    assert gold_of(proposed) == [("PERSON", ["meera", "she"]), ("PERSON", ["gopal", "gopal2"])]


def test_a_merged_chain_is_one_dispute(review):
    edit(review.layer, "move_mentions", mentions=["meera", "she"], entity="egopal")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    assert [str(d.description) for d in review.disputes.all()] == [
        "Moved to the entity “गोपाल”. It moves with 1 more."
    ]


def test_a_changed_fix_has_to_be_accepted_again(proposed, author, reviewer):
    seen = proposed.disputes.get(mention="meera")
    do(disputes.accept, proposed, "meera", author)
    reviews.resume(review=proposed, user=reviewer)
    with pytest.raises(ConflictError, match="In progress"):
        do(disputes.accept, proposed, "gopal2", author)
    edit(proposed.layer, "set_type", entity="emeera", type="ORGANIZATION")
    as_reviewer(reviews.approve, proposed)
    assert states(proposed) == {"meera": "open", "gopal2": "open"}
    with pytest.raises(ConflictError, match="changed since"):
        disputes.accept(dispute=seen, user=author, version=0)
    assert seen.comments.last().note == "Type changed from Person to Location."


def test_an_unchanged_fix_stays_accepted(proposed, author, reviewer):
    do(disputes.accept, proposed, "gopal2", author)
    reviews.resume(review=proposed, user=reviewer)
    edit(proposed.layer, "undo")
    as_reviewer(reviews.approve, proposed)
    assert states(proposed) == {"meera": "withdrawn", "gopal2": "accepted"}
    assert gold_of(proposed)


def test_the_turn_passes_with_each_answer(proposed, author, reviewer):
    def waiting():
        return [[task.kind for task in tasks(user)] for user in (author, reviewer)]

    do(disputes.accept, proposed, "gopal2", author)
    assert waiting() == [["discuss"], []]
    dispute = proposed.disputes.get(mention="meera")
    disputes.comment(dispute=dispute, user=author, note="She is a person.")
    assert waiting() == [[], ["discuss"]]


def test_a_hard_case_closes_only_when_everyone_agrees(
    proposed, author, reviewer, manager, teammate
):
    do(disputes.put_to_team, proposed, "meera", author)
    disputes.accept_all(review=proposed, user=author, version=proposed.layer.version)
    with pytest.raises(ConflictError, match="hard case"):
        do(disputes.accept, proposed, "meera", author)
    for user in (author, reviewer, manager):
        do(disputes.vote, proposed, "meera", user, agrees=True)
    assert [task.kind for task in tasks(teammate)] == ["vote"]
    with pytest.raises(InputError, match="Say why"):
        do(disputes.vote, proposed, "meera", teammate, agrees=False)
    do(disputes.vote, proposed, "meera", teammate, agrees=False, note="A woman.")
    assert gold_of(proposed) is None

    do(disputes.withdraw, proposed, "meera", reviewer)
    assert set(proposed.disputes.get(mention="meera").votes.values_list("agrees")) == {(None,)}
    for user in (author, reviewer, manager, teammate):
        assert gold_of(proposed) is None
        do(disputes.vote, proposed, "meera", user, agrees=True)
    assert gold_of(proposed)[0] == ("PERSON", ["meera", "she"])


def test_a_voter_can_read_the_text_and_is_offered_no_hidden_gold(
    proposed, author, reviewer, manager, teammate
):
    def page(user):
        return browser_of(user).get(reverse("review", args=[proposed.pk])).text

    do(disputes.put_to_team, proposed, "meera", author)
    disputes.accept_all(review=proposed, user=author, version=proposed.layer.version)
    [link] = re.findall(r'href="([^"]+)">See it in the text', page(teammate))
    assert link.startswith(f"/documents/{proposed.layer.document_id}/?start=0&amp;end=4")
    for user in (author, reviewer, manager, teammate):
        do(disputes.vote, proposed, "meera", user, agrees=True)
    assert ["Download gold" in page(user) for user in (author, teammate)] == [True, False]


@pytest.mark.parametrize("how", ["removed", "deactivated"])
def test_a_hard_case_does_not_wait_for_someone_who_has_left(
    proposed, teammate, manager, project, how
):
    do(disputes.put_to_team, proposed, "meera", manager)
    if how == "removed":
        remove_member(project=project, user=manager, username="teammate")
    else:
        teammate.is_active = False
        teammate.save()
    for user in (proposed.author, proposed.reviewer, manager):
        do(disputes.vote, proposed, "meera", user, agrees=True)
    assert states(proposed)["meera"] == "accepted"


def test_a_reviewer_cannot_get_round_a_hard_case(proposed, author, reviewer):
    do(disputes.put_to_team, proposed, "meera", author)
    reviews.resume(review=proposed, user=reviewer)
    with pytest.raises(ConflictError, match="hard case"):
        as_reviewer(reviews.return_to_author, proposed, note="Never mind.")
    with pytest.raises(PermissionDenied, match="hard case"):
        reviews.abandon(review=proposed, user=reviewer)


@pytest.mark.parametrize(("hard", "state"), [(False, "approved"), (True, "proposed")])
def test_the_last_word_settles_all_but_hard_cases(corrected, hard, state):
    corrected.layer.document.project.reviewers_have_last_word = True
    corrected.layer.document.project.save()
    as_reviewer(raise_dispute, corrected, mention="meera", note="A village?", hard=hard)
    as_reviewer(reviews.approve, corrected)
    assert (corrected.state, states(corrected)["gopal2"]) == (state, "upheld")


def test_a_doubt_without_a_fix_proposes_to_leave_the_mention(review, author, tagged):
    as_reviewer(raise_dispute, review, mention="gopal2", note="Another man?")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    assert str(review.disputes.get().description) == "Leave it as it is."
    do(disputes.accept, review, "gopal2", author)
    assert [chain for _, chain in gold_of(review)] == entities(tagged)


def test_the_casebook_has_what_was_discussed_and_settled(proposed, author, manager, project):
    assert not cases(manager, project)
    disputes.accept_all(review=proposed, user=author, version=proposed.layer.version)
    assert [case.mention for case in cases(manager, project, "कहानी मेँ")] == ["gopal2"]
    assert not cases(manager, project, "कहानी हाथी")
    page = browser_of(manager).get(reverse("casebook", args=[project.pk]), {"q": "गोपाल"})
    assert "एक ही गोपाल है" in page.text
    start_layer(document=proposed.layer.document, user=manager)
    assert not cases(manager, project)


def test_disputes_in_the_api(corrected, author, reviewer):
    def post(user, route, **body):
        response = browser_of(user).post(f"/api/v1/{route}/", body, "application/json")
        assert response.status_code in (200, 201), response.text
        return response.json()

    seen = {"version": corrected.layer.version}
    made = post(reviewer, f"reviews/{corrected.pk}/disputes", mention="meera", note="Why", **seen)
    post(reviewer, f"reviews/{corrected.pk}/approve", **seen)
    answered = post(author, f"disputes/{made['id']}/comment", note="No")
    assert [comment["note"] for comment in answered["comments"]] == ["Why", "No"]
    assert post(reviewer, f"disputes/{made['id']}/withdraw", version=0)["state"] == "withdrawn"
    version = browser_of(author).get(f"/api/v1/reviews/{corrected.pk}/").json()["version"]
    assert post(author, f"reviews/{corrected.pk}/accept", version=version)["state"] == "approved"


@pytest.mark.parametrize("retyped", [False, True])
def test_withdrawing_the_removal_of_a_canonical_mention_puts_it_back(review, reviewer, retyped):
    edit(review.layer, "set_members", entity="egopal2", members=["emeera", "egopal"])
    edit(review.layer, "remove_mention", mention="meera")
    if retyped:
        edit(review.layer, "set_type", entity="emeera", type="LOCATION")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    removal = review.disputes.get(subject="mention:meera")
    assert str(removal.fix) == "Removed: it is not a mention. “उसने” becomes the canonical mention."
    disputes.withdraw(dispute=removal, user=reviewer, version=removal.version)
    assert dict(review.disputes.values_list("subject", "state")) == {
        "mention:meera": "withdrawn",
        "entity:egopal2": "open",
        **({"entity:emeera": "open"} if retyped else {}),
    }
    entity = selectors.current(review.layer).entity["emeera"]
    assert (entity.canonical, entity.type) == ("meera", "LOCATION" if retyped else "PERSON")


def test_each_button_says_what_it_will_do(review, author):
    as_reviewer(raise_dispute, review, mention="gopal2", note="Not a person, please remove.")
    edit(review.layer, "remove_mention", mention="she")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    page = browser_of(author).get(f"/reviews/{review.pk}/").text
    assert re.findall(r'value="accept"[^>]*>([^<]*) <', page) == ["Keep it as it is", "Remove it"]


def test_rewording_a_fix_reopens_nothing(proposed, author, reviewer, monkeypatch):
    do(disputes.accept, proposed, "gopal2", author)
    monkeypatch.setitem(CATALOGUE, "fix.moved", "Now with “%(entity)s”.")
    reviews.resume(review=proposed, user=reviewer)
    as_reviewer(reviews.approve, proposed)
    dispute = proposed.disputes.get(mention="gopal2")
    assert (str(dispute.fix), dispute.state) == ("Now with “गोपाल”.", "accepted")
