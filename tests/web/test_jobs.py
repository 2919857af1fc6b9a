"""What becomes of a run. `tests/faults/test_workers.py` proves the same with real processes."""

import errno
import sqlite3
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, override

from annotator.batches import in_batches
from annotator.curation.departures import remove_member
from annotator.jobs import recovery, runner, services
from annotator.jobs.models import MOST_ATTEMPTS, Run, Worker
from annotator.jobs.recovery import sweep
from annotator.jobs.runner import perform
from annotator.jobs.worker import Pulse
from annotator.suggestions.models import SuggestionSet
from annotator.suggestions.services import request_suggestions
from coref.errors import InputError
from coref.suggesters import SUGGESTERS
from coref.suggesters.pipeline import Pipeline
from tests.cast import browser_of

LONG_AGO = timezone.now() - timedelta(hours=1)


@pytest.fixture
def run(jobs_waiting, tagged):
    return request_suggestions(layer=tagged, user=tagged.owner, mentions=False)


@pytest.fixture
def midway(run, monkeypatch):
    """Has something happen while the resolver is at work."""
    real = SUGGESTERS[run.resolver]

    def midway(happening):
        def resolve(*arguments):
            happening()
            return real.resolver(*arguments)

        monkeypatch.setitem(SUGGESTERS, run.resolver, Pipeline(real.title, resolve))

    return midway


def change(run, **fields):
    Run.objects.filter(pk=run.pk).update(**fields)


def outcome(run):
    run.refresh_from_db()
    return run.state, run.attempts, SuggestionSet.objects.exists()


def panel(run):
    return browser_of(run.requested_by).get(reverse("suggestions", args=[run.layer_id])).text


def test_a_passing_fault_costs_one_attempt(run, midway):
    divisors = iter([0, 1])
    midway(lambda: 1 / next(divisors))
    perform(run.pk)
    assert outcome(run) == ("queued", 1, False)
    perform(run.pk)
    perform(run.pk)
    assert outcome(run) == ("done", 2, True)


def test_a_run_that_keeps_failing_ends_with_a_message(run, midway):
    midway(lambda: 1 / 0)
    for _ in range(MOST_ATTEMPTS + 1):
        perform(run.pk)
    assert outcome(run) == ("failed", MOST_ATTEMPTS, False)
    assert f"under run {run.pk}" in panel(run)


def test_a_failure_is_read_in_each_readers_language(run, midway):
    midway(lambda: 1 / 0)
    for _ in range(MOST_ATTEMPTS):
        perform(run.pk)
    run.refresh_from_db()
    with override("hi"):
        assert not run.error.isascii()
    assert run.error.startswith("Something went wrong")


def test_a_run_refuses_its_input_in_the_language_of_whoever_asked(run, midway):
    def refuse():
        raise InputError(gettext("Person"))

    change(run, asked_in="hi")
    midway(refuse)
    perform(run.pk)
    assert "व्यक्ति" in panel(run)


def locked():
    cause = sqlite3.OperationalError("database is locked")
    cause.sqlite_errorname = "SQLITE_BUSY_SNAPSHOT"
    error = OperationalError(*cause.args)
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (locked(), "database was locked"),
        (OperationalError("gone"), "could not be reached"),
        (OSError(errno.ENOSPC, "No space"), "disk is full"),
        (MemoryError(), "out of memory"),
        (KeyError("सीता"), "in Paatra (KeyError)"),
    ],
)
def test_a_failed_run_gives_its_true_cause(run, midway, error, cause):
    def fail():
        raise error

    midway(fail)
    for _ in range(MOST_ATTEMPTS):
        perform(run.pk)
    assert cause in panel(run)


def test_the_cause_is_kept_when_the_database_refuses_to_store_it_at_first(run, midway, monkeypatch):
    real, refusals = recovery.fail, [locked(), locked()]

    def fail(*given):
        if refusals:
            raise refusals.pop()
        real(*given)

    monkeypatch.setattr(recovery, "fail", fail)
    monkeypatch.setattr(runner, "connection", Mock(in_atomic_block=False))
    monkeypatch.setattr(runner, "HEARTBEAT", timedelta(0))
    change(run, attempts=MOST_ATTEMPTS - 1)
    midway(lambda: 1 / 0)
    perform(run.pk)
    assert "ZeroDivisionError" in panel(run)


def test_a_worker_that_was_held_up_itself_takes_no_other_for_dead():
    pulse = Pulse(LONG_AGO)
    beats = [pulse.beat(LONG_AGO + timedelta(seconds=s)) for s in (2, 4, 30, 32, 38, 40)]
    assert beats == [True, True, False, False, False, True]


def test_rows_read_in_batches_are_those_that_matched_at_the_start(db):
    for name in "abcde":
        Worker.objects.create(name=name, heartbeat=LONG_AGO)
    rows = in_batches(Worker.objects.filter(heartbeat=LONG_AGO).order_by("-name"), 2)
    assert next(rows).name == "e"
    Worker.objects.update(heartbeat=timezone.now())
    Worker.objects.filter(name="b").delete()
    assert [row.name for row in rows] == ["d", "c", "a"]


def test_a_refusal_is_not_tried_again(run, midway):
    def refuse():
        raise InputError("Too few mentions.")

    midway(refuse)
    perform(run.pk)
    assert outcome(run) == ("failed", 1, False)
    assert "Too few mentions." in panel(run)


def test_a_run_cancelled_midway_stores_nothing(run, midway):
    midway(lambda: services.cancel(run=run))
    perform(run.pk)
    assert outcome(run) == ("cancelled", 1, False)


def test_a_worker_that_was_given_up_for_dead_stores_nothing(run, midway):
    midway(
        lambda: (change(run, heartbeat=LONG_AGO), sweep(), change(run, state="running", attempts=2))
    )
    perform(run.pk)
    assert outcome(run) == ("running", 2, False)


def test_the_sweep_leaves_a_healthy_run_alone(run, midway):
    midway(sweep)
    perform(run.pk)
    assert outcome(run) == ("done", 1, True)


def test_a_run_that_kills_every_worker_is_given_up(run):
    change(run, state="running", attempts=MOST_ATTEMPTS, heartbeat=LONG_AGO)
    assert "The worker stopped. This starts again" in panel(run)
    sweep()
    assert outcome(run) == ("failed", MOST_ATTEMPTS, False)
    assert "ended from outside or crashed" in panel(run)


def test_people_are_told_when_no_worker_serves_their_run(run):
    change(run, created_at=LONG_AGO)
    Worker.objects.create(name="dead", heartbeat=LONG_AGO)
    Worker.objects.create(name="parser", queue="slow", heartbeat=timezone.now())
    assert "No worker is running" in panel(run)
    Worker.objects.create(name="any", heartbeat=timezone.now())
    assert "No worker is running" not in panel(run)


def test_a_run_is_cancelled_by_its_member_or_a_manager(run, project, author, teammate, manager):
    url = reverse("cancel-run", args=[run.pk])
    assert url in panel(run)
    assert browser_of(teammate).post(url).status_code == 404
    assert browser_of(author).get(f"/api/v1/runs/{run.pk}/").json()["state"] == "queued"
    remove_member(project=project, user=manager, username="author")
    assert browser_of(author).post(url).status_code == 404
    assert browser_of(manager).post(f"/api/v1{url}").json()["state"] == "cancelled"
    perform(run.pk)
    assert outcome(run) == ("cancelled", 0, False)


def test_a_finished_run_cannot_be_cancelled(run, author):
    perform(run.pk)
    assert browser_of(author).post(reverse("cancel-run", args=[run.pk])).status_code == 409
    assert outcome(run) == ("done", 1, True)
