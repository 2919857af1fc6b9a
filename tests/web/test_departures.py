"""When someone goes, their open work reaches someone else, and nothing that they made is lost."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from annotator.accounts.models import User
from annotator.curation import adjudications, departures, disputes, reopenings, reviews
from annotator.curation.checklists import checklist
from annotator.curation.fixes import raise_dispute
from annotator.curation.gold import current
from annotator.curation.open_work import left_behind, open_work
from annotator.curation.work import tasks
from annotator.errors import ConflictError
from annotator.layers import assignments, rounds, selectors, verifiers
from annotator.layers.access import layers_for
from annotator.layers.services import start_layer
from coref.errors import InputError
from tests.cast import (
    AUTHORS,
    TEAMMATES,
    as_reviewer,
    browser_of,
    confirm_all,
    edit,
    entities,
    fill,
    hand_in,
    side_with,
    submit,
)


@pytest.fixture
def admin(db):
    return User.objects.create_user("admin", is_staff=True)


@pytest.fixture
def go(project, manager, admin):
    """Someone goes in one of three ways, and the manager names a successor as soon as they can."""

    def go(person, successor="", how="removed"):
        named = {"project": project, "username": person.username}
        if how == "removed":
            departures.remove_member(**named, user=manager, successor=successor)
            return
        if how == "left":
            departures.remove_member(**named, user=person)
        else:
            departures.change_account(account=person, user=admin, active=False)
        if successor:
            assert (kinds(manager), list(left_behind(project))) == (["assign"], [person])
            departures.hand_on(**named, user=manager, successor=successor)

    return go


def kinds(user):
    return [task.kind for task in tasks(user)]


def held_by(project, person):
    return [work.kind for work in open_work(project, person)]


@pytest.mark.parametrize("how", ["removed", "left", "deactivated"])
def test_a_successor_goes_on_from_an_open_layer_and_both_are_credited(
    go, how, project, tagged, author, teammate, reviewer
):
    work = selectors.current(tagged)
    go(author, "teammate", how)
    taken = teammate.layers.get()
    assert selectors.current(taken) == selectors.current(tagged) == work
    assert (kinds(teammate), left_behind(project)) == (["continue"], {})
    submit(taken)
    assert not taken.snapshots.get().blind
    confirm_all(review := reviews.start_review(layer=taken, user=reviewer))
    as_reviewer(reviews.approve, review)
    assert set(current(tagged.document).credited) == {author, teammate}


def test_in_a_blind_round_a_successor_starts_afresh_and_the_round_waits_only_for_them(
    go, independent, document, manager, author, teammate, reviewer
):
    document.refresh_from_db()
    names = ["manager", "author", "teammate"]
    assignments.assign(document=document, user=manager, usernames=names)
    document.assignments.update(assisted=False)
    fill(start_layer(document=document, user=author)[0], AUTHORS)
    hand_in(document, teammate, TEAMMATES)
    hand_in(document, manager, AUTHORS)
    go(author, "reviewer")
    assert (kinds(reviewer), list(layers_for(reviewer))) == (["annotate"], [])
    assert (rounds.is_under_way(document), reviewer.assignments.get().assisted) == (True, False)
    go(reviewer, how="deactivated")
    assert (kinds(manager), reviewer.assignments.count()) == (["adjudicate"], 0)


def test_a_successor_is_not_given_what_they_tag_or_would_verify_for_themselves(
    project, document, manager, author, teammate
):
    assignments.assign(document=document, user=manager, usernames=["author", "teammate"])
    verifiers.ask(document=document, user=manager, username="author")
    asked = {"project": project, "username": "author", "successor": "teammate"}
    with pytest.raises(PermissionDenied):
        departures.remove_member(**asked, user=author)
    with pytest.raises(ConflictError, match="still working"):
        departures.hand_on(**asked, user=manager)
    done = departures.remove_member(**asked, user=manager)
    assert (done.given, [work.kind for work in done.rest]) == ([], ["assignment", "verifier"])
    assert (document.assignments.get().user, document.verifiers.count()) == (teammate, 0)


def test_the_next_verifier_gets_the_verdicts_fixes_and_disputes(
    go, project, review, manager, author, teammate, reviewer
):
    edit(review.layer, "link", mention="gopal2", antecedent="gopal")
    edit(review.layer, "set_type", entity="emeera", type="LOCATION")
    as_reviewer(raise_dispute, review, mention="meera", note="A town.", hard=True)
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    disputes.accept_all(review=review, user=author, version=review.layer.version)
    assert held_by(project, reviewer) == ["review", "vote"]
    go(reviewer, "teammate")
    assert kinds(teammate) == ["verify"]
    again = reviews.start_review(layer=review.snapshot.layer, user=teammate)
    assert selectors.current(again.layer) == selectors.current(review.layer)
    assert {"gopal", "gopal2"}.isdisjoint(checklist(again).waiting)
    confirm_all(again)
    as_reviewer(reviews.approve, again)
    hard = again.disputes.get(state="open")
    assert (hard.comments.get().text, again.disputes.count()) == ("A town.", 2)
    for user in (author, teammate, manager):
        assert current(again.layer.document) is None
        disputes.vote(dispute=hard, user=user, version=hard.version, agrees=True)
    assert current(again.layer.document).approved_by == teammate


def test_a_manager_answers_for_an_author_who_has_gone(go, project, review, manager, author):
    edit(review.layer, "link", mention="gopal2", antecedent="gopal")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    with pytest.raises(PermissionDenied):
        disputes.accept(dispute=review.disputes.get(), user=manager, version=1)
    assert held_by(project, author) == ["dispute"]
    go(author, how="left")
    client, dispute = browser_of(manager), review.disputes.get()
    assert (kinds(manager), current(review.layer.document)) == (["discuss"], None)
    assert "Accept this change" in client.get(reverse("review", args=[review.pk])).text
    disputes.comment(dispute=dispute, user=manager, note="Are you sure?")
    assert kinds(review.reviewer) == ["discuss"]
    disputes.accept(dispute=dispute, user=manager, version=dispute.version)
    assert current(review.layer.document)


def test_removing_the_one_who_disagrees_makes_no_gold(go, review, manager, author, teammate):
    as_reviewer(raise_dispute, review, mention="meera", note="A town?", hard=True)
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    case = {"dispute": review.disputes.get(), "version": review.disputes.get().version}
    for user in (author, review.reviewer, manager, teammate):
        disputes.vote(**case, user=user, agrees=user != teammate, note="So.")
    go(teammate)
    assert current(review.layer.document) is None
    assert "Agree to close it" in tasks(review.reviewer)[0].description
    disputes.vote(**case, user=review.reviewer, agrees=True)
    assert current(review.layer.document)


@pytest.mark.parametrize("editing", [False, True])
def test_an_adjudication_goes_with_its_answers_and_edits_to_someone_who_may_adjudicate(
    go, editing, project, doubly, manager, reviewer
):
    adjudication = adjudications.start(document=doubly, user=reviewer)
    side_with(0, adjudication)
    if editing:
        adjudications.finish(adjudication=adjudication, user=reviewer, edit=True)
        edit(adjudication.layer, "remove_mention", mention=entities(adjudication.layer)[0][0])
    go(reviewer, "author")
    assert (kinds(manager), held_by(project, reviewer)) == (["assign"], ["adjudication"])
    departures.hand_on(project=project, user=manager, username="reviewer", successor="manager")
    assert kinds(manager) == ["continue" if editing else "answer"]
    if editing:
        taken = manager.layers.get()
        assert entities(taken) == entities(adjudication.layer)
        adjudications.approve(adjudication=adjudication, user=manager, version=taken.version)
    else:
        adjudications.finish(adjudication=adjudication, user=manager)
    assert current(doubly).approved_by == manager


def test_reopened_gold_goes_on_with_its_changes(go, gold, manager, author, teammate):
    layer = reopenings.reopen(document=gold.document, user=manager).layer
    edit(layer, "remove_mention", mention="gopal2")
    go(author, "teammate", "deactivated")
    assert (entities(teammate.layers.get()), kinds(teammate)) == (entities(layer), ["continue"])


def test_someone_deactivated_is_given_no_work(go, project, document, manager, author):
    go(author, how="deactivated")
    by = {"document": document, "user": manager}
    for service, more in (
        (assignments.assign, {"usernames": ["author"]}),
        (verifiers.ask, {"username": "author"}),
    ):
        with pytest.raises(InputError, match="deactivated"):
            service(**by, **more)
    for page in (f"/documents/{document.pk}/", f"/projects/{project.pk}/progress/"):
        assert 'value="author"' not in browser_of(manager).get(page).text


def test_the_api_lists_open_work_and_hands_it_on(project, document, manager, author, teammate):
    assignments.assign(document=document, user=manager, usernames=["author"])
    client, member = browser_of(manager), f"/api/v1/projects/{project.pk}/members/author/"
    assert client.get(f"{member}work/").json()["results"] == [
        {"username": "author", "kind": "assignment", "document": document.pk}
    ]
    assert client.delete(f"{member}?successor=nobody").status_code == 400
    assert client.delete(f"{member}?successor=teammate").status_code == 204
    assert document.assignments.get().user == teammate
    assert str(project.audit_entries.all()[1]) == "manager handed on 1 task of author to teammate"


def test_an_administrator_appoints_a_manager_only_where_there_is_none(
    go, project, manager, author, admin
):
    client, appoint = browser_of(admin), reverse("appoint-manager", args=[project.pk])
    assert client.post(appoint, {"username": "admin"}).status_code == 404
    assert "its only manager" in client.get(reverse("deactivate", args=[manager.pk])).text
    go(manager, how="deactivated")
    assert "“Stories” has no manager" in client.get(reverse("accounts")).text
    assert client.post(appoint, {"username": "manager"}).status_code == 400
    client.post(appoint, {"username": "Author"})
    assert str(project.audit_entries.first()) == (
        "admin changed the role of author from annotator to manager"
    )


def test_a_round_that_is_ended_before_any_work_can_begin_again(
    independent, document, manager, author, teammate
):
    document.refresh_from_db()
    assignments.assign(document=document, user=manager, usernames=["author"])
    rounds.end(document=document, user=manager)
    page = browser_of(manager).get(f"/documents/{document.pk}/").text
    assert (">Assign<" in page, ">Annotate<" in page) == (True, True)
    start_layer(document=document, user=teammate)
    assert rounds.is_under_way(document)
