"""On SQLite, writers get the lock in the order in which they came."""

import fcntl
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from annotator.databases import sqlite
from annotator.server.failures import describe_outage
from tests.calling import eventually


@pytest.fixture
def connect(settings, tmp_path, django_db_blocker):
    settings.DATA_DIR = tmp_path

    def connected(timeout=30):
        database = sqlite(tmp_path / "database")
        database["OPTIONS"]["timeout"] = timeout
        return closing(ConnectionHandler({"default": database})["default"])

    with django_db_blocker.unblock():
        with connected() as first:
            first.cursor().execute("CREATE TABLE writes (name text)")
        yield connected


def someone_waits(folder):
    with (folder / "writers.lock").open() as line:
        try:
            fcntl.flock(line, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def test_a_save_that_waits_goes_before_the_next_batch_of_a_job(connect, tmp_path):
    def save():
        with connect() as person:
            person.cursor().execute("INSERT INTO writes VALUES ('save')")

    with connect() as job, ThreadPoolExecutor() as pool:
        cursor = job.cursor()
        cursor.execute("BEGIN IMMEDIATE")
        saving = pool.submit(save)
        eventually(lambda: someone_waits(tmp_path), seconds=10)
        cursor.execute("COMMIT")
        cursor.execute("BEGIN IMMEDIATE")
        written = cursor.execute("SELECT name FROM writes").fetchall()
        cursor.execute("COMMIT")
        saving.result()
    assert written == [("save",)]


def test_a_writer_that_gives_up_says_why_and_leaves_the_line(connect, tmp_path):
    with closing(sqlite3.connect(tmp_path / "database")) as other, connect(0.1) as person:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError) as refusal:
            person.cursor().execute("DELETE FROM writes")
        assert describe_outage(refusal.value) == "The database is not answering."
        assert not someone_waits(tmp_path)
        assert person.cursor().execute("PRAGMA busy_timeout").fetchall() == [(100,)]
