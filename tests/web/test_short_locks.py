"""Large writes compute before they lock, stay right if others write meanwhile, and grow evenly."""

from contextlib import contextmanager
from itertools import pairwise
from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from annotator import locking
from annotator.accounts.tokens import create_token
from annotator.agreement import tallies
from annotator.agreement.models import Tally
from annotator.characters.models import Listing
from annotator.characters.ties import ties_in
from annotator.corpus import stored
from annotator.corrections import layers as following
from annotator.corrections import services as corrections
from annotator.corrections.services import correct_spelling
from annotator.curation import adjudications, disputes, reopenings, reviews, stranded
from annotator.errors import ConflictError
from annotator.exploring.models import Outline
from annotator.layers import operations, selectors, services, store
from annotator.layers.models import Snapshot
from annotator.schemes.types import retire
from annotator.server.derived import catch_up
from coref import editing
from coref.text import wording
from tests.cast import (
    TEAMMATES,
    as_reviewer,
    browser_of,
    confirm_all,
    edit,
    entities,
    fill,
    import_text,
    side_with,
    span,
    submit,
    tag,
)


@pytest.fixture
def meanwhile(monkeypatch):
    """Makes someone else's write land just after a call, as many `times` as it is made."""

    def arrange(owner, name, other, times=1):
        original, left, busy = getattr(owner, name), [times], []

        def interrupted(*arguments, **options):
            result = original(*arguments, **options)
            if left[0] and not busy:
                left[0] -= 1
                busy.append(True)
                other()
                busy.clear()
            return result

        monkeypatch.setattr(owner, name, interrupted)

    return arrange


@contextmanager
def statements():
    """Collects each statement as often as it is run, apart from those of transactions."""
    run = []

    def note(execute, sql, values, many, context):
        if "SAVEPOINT" not in sql:
            run.extend([sql] * (len(values) if many else 1))
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        yield run


@pytest.mark.parametrize(("way", "expected"), [("login", 15), ("token", 14)])
def test_a_save_takes_few_queries(tagged, author, way, expected):
    client = browser_of(author)
    if way == "token":
        secret = create_token(user=author, name="script")[1]
        client = Client(headers={"Authorization": f"Token {secret}"})
    path = f"/api/v1/layers/{tagged.pk}/operations/"
    client.get(path)
    command = {"op": "add_mention", "spans": [span("मीरा", 1)], "text": "मीरा", "entity": "emeera"}
    body = {"key": "k", "version": tagged.version, "command": command}
    with statements() as run:
        assert client.post(path, body, content_type="application/json").status_code == 200
    assert len(run) == expected


def test_a_login_that_django_stored_holds_until_it_expires(author, settings):
    engine, settings.SESSION_ENGINE = settings.SESSION_ENGINE, "django.contrib.sessions.backends.db"
    client = browser_of(author)
    settings.SESSION_ENGINE = engine
    assert client.get("/api/v1/projects/").status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert client.get("/api/v1/projects/").status_code == 401


def test_a_large_batch_and_its_undo_take_the_statements_of_a_small_one(project, manager):
    def run_for(count):
        story = import_text(project=project, user=manager, title="क", content="राम " * count)
        layer = services.start_layer(document=story, user=manager)[0]
        steps = [
            step
            for at in range(count)
            for words in [{"id": f"m{at}", "spans": [[4 * at, 4 * at + 3]], "text": "राम"}]
            for step in (
                {"op": "add_mention", **words},
                {"op": "add_speech", "speaker": f"em{at}", **words},
                {"op": "reject", "mention": f"m{at}"},
            )
        ]
        with statements() as run:
            edit(layer, "batch", commands=steps)
            assert len(selectors.current(layer).speeches) == count
            edit(layer, "undo")
        assert not any(selectors.current(layer).records.values())
        return run

    assert run_for(2) == run_for(200)


def test_mentions_can_trade_places_in_one_step(tagged):
    def move(key, words, nth=0):
        return {"op": "set_spans", "mention": key, "spans": [span(words, nth)], "text": words}

    steps = [move("gopal", "जयपुर"), move("gopal2", "गोपाल"), move("gopal", "गोपाल", 1)]
    edit(tagged, "batch", commands=steps)
    assert entities(tagged)[1:] == [["gopal2"], ["gopal"]]


def test_a_save_that_lands_while_another_is_computed_makes_that_stale(tagged, author, meanwhile):
    meanwhile(editing, "apply", lambda: edit(tagged, "remove_mention", mention="gopal"))
    with pytest.raises(operations.StaleVersionError):
        edit(tagged, "link", mention="gopal2", antecedent="gopal")
    assert entities(tagged) == [["meera", "she"], ["gopal2"]]


def test_a_command_that_is_sent_again_while_it_is_computed_is_applied_once(
    tagged, author, meanwhile
):
    def undo():
        return operations.perform(
            layer=tagged, user=author, key="k", version=4, command={"op": "undo"}
        )

    meanwhile(operations, "Change", undo)
    assert undo().version == tagged.operations.count() == 5
    edit(tagged, "redo")
    assert entities(tagged) == [["meera", "she"], ["gopal"], ["gopal2"]]


def respell(document, manager, words="मीरा", replacement="मीराबाई", **more):
    return correct_spelling(
        document=document,
        user=manager,
        revision=document.revision.pk,
        words=words,
        replacement=replacement,
        **more,
    )


def words_in(annotation, document):
    content = document.revision.content
    return [wording(content, mention.spans) for mention in annotation.mentions]


def test_a_correction_plans_again_only_the_layer_in_which_a_save_landed(
    tagged, document, manager, teammate, meanwhile, monkeypatch
):
    fill(services.start_layer(document=document, user=teammate)[0], TEAMMATES)
    meanwhile(corrections, "_require_agreed", lambda: tag(tagged, "city", "जयपुर"))
    monkeypatch.setattr(corrections, "plan_move", plan := Mock(wraps=corrections.plan_move))
    respell(document, manager)
    assert [call.args[0] == tagged for call in plan.call_args_list] == [False, True, True]
    after = selectors.current(tagged)
    assert words_in(after, document) == ["मीराबाई", "जयपुर", "उसने", "गोपाल", "गोपाल"]


def test_a_correction_ends_although_saves_never_stop(tagged, document, manager, meanwhile):
    notes = map(str, range(99))

    def save():
        edit(tagged, "set_note", mention="she", note=next(notes))

    meanwhile(corrections, "plan_move", save, times=locking.TRIES)
    respell(document, manager)
    after = selectors.current(tagged)
    assert after.mention["she"].note == str(locking.TRIES - 1)
    assert words_in(after, document) == ["मीराबाई", "उसने", "गोपाल", "गोपाल"]


def test_a_mention_tagged_during_a_correction_is_not_stranded_unasked(
    tagged, document, manager, meanwhile
):
    meanwhile(corrections, "_require_agreed", lambda: tag(tagged, "city", "जयपुर"))
    with pytest.raises(corrections.WouldStrandError):
        respell(document, manager, "जयपुर", "")
    assert document.revisions.count() == 1


def test_of_two_corrections_at_once_the_slower_is_refused(tagged, document, manager, meanwhile):
    meanwhile(corrections, "_require_agreed", lambda: respell(document, manager, "गोपाल", "गोपी"))
    with pytest.raises(ConflictError, match="corrected since"):
        respell(document, manager)
    assert words_in(selectors.current(tagged), document) == ["मीरा", "उसने", "गोपी", "गोपी"]


def test_a_save_during_a_submission_is_not_submitted_unseen(tagged, author, meanwhile):
    meanwhile(services, "contents_of", lambda: tag(tagged, "city", "जयपुर"))
    with pytest.raises(operations.StaleVersionError):
        submit(tagged)
    assert not tagged.snapshots.exists()


@pytest.mark.parametrize("change", ["fix", "verdict"])
def test_a_review_that_changes_as_it_is_approved_is_not_gold(review, meanwhile, change):
    confirm_all(review)
    other = {
        "fix": lambda: edit(review.layer, "remove_mention", mention="she"),
        "verdict": lambda: review.verdicts.filter(mention="she").delete(),
    }
    meanwhile(reviews, "contents_of", other[change])
    with pytest.raises(ConflictError, match=r"changed elsewhere|1 is still unchecked"):
        as_reviewer(reviews.approve, review)
    assert not review.golds.exists()


def test_an_adjudication_finishes_on_the_text_and_answers_that_hold(doubly, manager, meanwhile):
    adjudication = adjudications.start(document=doubly, user=manager)
    asked = {"adjudication": adjudication, "user": manager}
    side_with(0, adjudication)
    last = adjudications.standing(adjudication).last_answered
    meanwhile(adjudications, "contents_after", lambda: adjudications.undo(**asked, question=last))
    with pytest.raises(ConflictError, match="1 is still open"):
        adjudications.finish(**asked)
    side_with(0, adjudication)
    meanwhile(adjudications, "contents_after", lambda: respell(doubly, manager))
    adjudications.finish(**asked)
    words = words_in(doubly.golds.get().snapshot.annotation, doubly)
    assert words == ["मीराबाई", "जयपुर", "उसने", "गोपाल", "गोपाल"]


def test_earlier_corrections_add_nothing_to_an_answer_or_to_a_correction(
    doubly, manager, monkeypatch
):
    adjudication = adjudications.start(document=doubly, user=manager)
    names = iter(pairwise("मीरा" + "क" * count for count in range(9)))
    monkeypatch.setattr(following, "carry", carry := Mock(wraps=following.carry))
    monkeypatch.setattr(store, "load", load := Mock(wraps=store.load))
    costs = []
    for _ in range(3):
        with statements() as run:
            respell(doubly, manager, *next(names))
            adjudications.standing(adjudication)
        costs.append((len(run), carry.call_count))
        carry.reset_mock()
    assert costs == [(costs[0][0], 2)] * 3
    load.reset_mock()
    side_with(0, adjudication)
    assert adjudication.decisions.count() == 2
    assert not load.called


def test_no_step_to_gold_or_after_it_reads_a_whole_layer_under_the_lock(
    tagged, document, project, manager, author, reviewer, monkeypatch
):
    outside, depths = len(connection.atomic_blocks), set()

    def noted(read):
        return lambda *given: depths.add(len(connection.atomic_blocks)) or read(*given)

    monkeypatch.setattr(store, "load", noted(store.load))
    monkeypatch.setattr(stored, "encode", noted(stored.encode))
    monkeypatch.setattr(Snapshot, "annotation", property(noted(Snapshot.annotation.fget)))
    submit(tagged)
    review = reviews.start_review(layer=tagged, user=reviewer)
    edit(review.layer, "link", mention="gopal2", antecedent="gopal")
    edit(review.layer, "remove_mention", mention="she")
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    first, second = review.disputes.all()
    disputes.withdraw(dispute=first, user=reviewer, version=first.version)
    disputes.accept(dispute=second, user=author, version=second.version)
    respell(document, manager)
    respell(document, manager, "उसने", "", may_strand=2)
    revision, (start, end) = document.revision, document.revision.text.tokens[1]
    place = {"revision": revision.pk, "start": start, "end": end}
    stranded.put_back(layer=review.layer, user=manager, id=review.layer.stranded.get().pk, **place)
    reopenings.reopen(document=document, user=manager)
    reopenings.hand_over(document=document, user=manager, username="manager")
    respell(document, manager, "गोपाल", "गोपी")
    reopenings.cancel(document=document, user=manager)
    retire(project=project, user=manager, name="PERSON", entities="untype")
    assert document.golds.count() == 6
    assert depths == {outside}


def test_what_a_crash_leaves_uncounted_is_made_up(gold, document, manager, monkeypatch):
    def full(*_arguments, **_options):
        raise OperationalError

    def derived():
        rows = (Listing, Outline)
        listed = [model.objects.get().gold.current for model in rows]
        return [*listed, not Tally.objects.get().stale]

    with monkeypatch.context() as failing:
        for model in (Listing, Outline, Tally):
            failing.setattr(model, "save", full)
        respell(document, manager)
        respell(document, manager, "मीराबाई", "राधा")
    assert derived() == [False, False, False]
    meera = document.characters.get(name="मीरा")
    current = document.golds.filter(current=True)
    assert ties_in(current, whole=True)[current.get().pk]["emeera"] == meera.key
    catch_up()
    assert derived() == [True, True, True]


def test_a_slow_count_does_not_replace_a_later_one(doubly, manager, author, meanwhile):
    adjudication = adjudications.start(document=doubly, user=manager)
    side_with(0, adjudication)
    adjudications.finish(adjudication=adjudication, user=manager)
    reopenings.reopen(document=doubly, user=manager)
    meanwhile(tallies, "_count", lambda: reopenings.cancel(document=doubly, user=manager))
    respell(doubly, manager)
    assert Tally.objects.get().links["gold.links"] == 2
