"""Two requests that arrive together on PostgreSQL end as if one had come after the other."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from annotator.corpus.access import document_for
from annotator.curation import adjudications, departures, disputes, reviews
from annotator.curation.access import adjudication_for, dispute_for
from annotator.curation.fixes import raise_dispute
from annotator.errors import ConflictError
from annotator.exchange.imports import import_sources
from annotator.exchange.uploads import Source
from annotator.layers import assignments
from coref.errors import InputError
from tests.calling import eventually
from tests.cast import STORY, as_reviewer, confirm_all

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time"),
]


def together(first, second):
    """Runs `second` while `first` is done but not committed, and returns what it refused with."""

    def elsewhere():
        try:
            second()
        except (ConflictError, InputError) as refusal:
            return str(refusal)
        finally:
            connection.close()

    def is_waited_for():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first()
            other = pool.submit(elsewhere)
            eventually(lambda: other.done() or is_waited_for())
        return other.result()


def test_uploads_and_assignments(project, manager, author, teammate):
    def upload():
        sources = [Source("a.txt", STORY.encode())]
        import_sources(project=project, user=manager, sources=sources, described={})

    def assign(name):
        loaded = document_for(manager, document.pk)
        return lambda: assignments.assign(document=loaded, user=manager, usernames=[name])

    def share_out():
        assignments.share_out(project=project, user=manager, usernames=["teammate"], overlap=0)

    def remove(name):
        return lambda: departures.remove_member(project=project, user=manager, username=name)

    assert together(upload, upload) is None
    document = project.documents.get()
    assert "already assigned" in together(assign("author"), share_out)
    assert together(assign("teammate"), assign("teammate")) is None
    assert document.assignments.count() == 2
    assert "not a member" in together(remove("author"), assign("author"))
    document.assignments.all().delete()
    assert together(assign("teammate"), remove("teammate")) is None
    assert not document.assignments.exists()


def test_the_last_two_votes_make_gold_once(review, manager, author, reviewer):
    as_reviewer(raise_dispute, review, mention="meera", note="A town?", hard=True)
    confirm_all(review)
    as_reviewer(reviews.approve, review)

    def agree(user):
        seen = dispute_for(user, review.disputes.get().pk)
        return lambda: disputes.vote(dispute=seen, user=user, version=seen.version, agrees=True)

    agree(manager)()
    assert together(agree(author), agree(reviewer)) is None
    assert review.golds.count() == 1


def test_of_two_answers_to_one_question_the_first_stands(doubly, manager, reviewer):
    adjudication = adjudications.start(document=doubly, user=reviewer)
    question = adjudications.standing(adjudication).outcome.open[0]

    def answer(user, option):
        asked = {"adjudication": adjudication_for(user, adjudication.pk), "question": question.key}
        return lambda: adjudications.answer(**asked, user=user, option=option.key)

    one, other, *_ = question.options
    assert "just been answered" in together(answer(reviewer, one), answer(manager, other))
    assert list(adjudication.decisions.values_list("option", "user")) == [(one.key, reviewer.pk)]
