"""Nothing is replaced or migrated under a live process, or before a copy is safe."""

import hashlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from zipfile import ZipFile

import pytest

from tests.backups.test_backups import altered, tables
from tests.calling import eventually
from tests.installations import on_both_databases

REPEATABLE = "0009_extend_authtoken_field"  # a migration that nothing depends on
PROJECTS = 3  # in the demo
RENAMED = "SELECT count(*) FROM accounts_project WHERE name = 'Later work'"


@pytest.fixture
def worked(site):
    """The demo, with a change that its backup lacks."""
    site.sql("UPDATE accounts_project SET name = 'Later work'")
    return site


def restore(site, backup=None):
    return site.paatra("restore", "--force", backup or site.folder / "demo.zip")


def refused(ended, reason):
    assert (ended.returncode, "Traceback" in ended.stderr) == (1, False), ended.stderr
    assert reason in ended.stderr


def restored(site):
    """Restores the demo, and returns the place at which the command says the old data is."""
    ended = restore(site)
    assert ended.returncode == 0, ended.stderr
    assert site.sql("SELECT count(*) FROM accounts_project WHERE name LIKE 'Demo%'") == [
        (PROJECTS,)
    ]
    return ended.stdout.splitlines()[-2].split()[-1].removesuffix(".")


def kept_rows(site, place, table):
    if site.database_url:
        return site.sql(f"SELECT name FROM {place}.{table}")
    with closing(sqlite3.connect(f"{place}/paatra.sqlite3")) as database:
        return database.execute(f"SELECT name FROM {table}").fetchall()


def make_outdated(site):
    site.sql(f"DELETE FROM django_migrations WHERE name = '{REPEATABLE}'")


def is_outdated(site):
    return not site.sql(f"SELECT 1 FROM django_migrations WHERE name = '{REPEATABLE}'")


@on_both_databases
def test_a_later_versions_database_is_kept_whole_and_a_failed_restore_leaves_it(worked, tmp_path):
    def orphan_the_layers(files, manifest):
        files["tables/corpus.textrevision.jsonl"] = b""
        manifest["tables"]["corpus.textrevision"]["sha256"] = hashlib.sha256().hexdigest()

    worked.sql("INSERT INTO django_migrations VALUES (9999, 'speakers', '0001', '2030-01-01')")
    worked.sql("CREATE TABLE speakers_speaker AS SELECT 'Meera' AS name")
    bad = altered(worked.folder / "demo.zip", tmp_path / "bad.zip", orphan_the_layers)
    refused(restore(worked, bad), "The database failed")
    assert worked.sql(RENAMED) == [(PROJECTS,)]

    place = restored(worked)
    assert kept_rows(worked, place, "speakers_speaker") == [("Meera",)]
    assert kept_rows(worked, place, "accounts_project") == [("Later work",)] * PROJECTS


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"x" * 100 + b[100:], lambda b: b[:-8192] + b"x" * 8192],
    ids=["header", "last pages"],
)
def test_a_damaged_file_is_replaced_only_by_force_and_kept_byte_for_byte(worked, damage):
    file = worked.folder / "paatra.sqlite3"
    file.write_bytes(damaged := damage(file.read_bytes()))
    refused(worked.paatra("restore", worked.folder / "demo.zip"), "--force")
    kept = worked.folder / restored(worked) / "paatra.sqlite3"
    assert (kept.read_bytes() == damaged, oct(file.stat().st_mode)[-3:]) == (True, "600")
    assert worked.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    ("site", "damage"),
    [
        ("sqlite", "DROP TABLE accounts_user"),
        ("sqlite", "DELETE FROM django_migrations"),
        ("postgresql", "DROP TABLE accounts_user CASCADE"),
        ("postgresql", "ALTER TABLE django_migrations DROP COLUMN app"),
    ],
    indirect=["site"],
)
def test_what_is_left_of_damaged_tables_is_kept(worked, damage):
    worked.sql(damage)
    assert kept_rows(worked, restored(worked), "accounts_project") == [("Later work",)] * PROJECTS


@on_both_databases
def test_nothing_is_restored_or_migrated_under_a_live_process(worked):
    server, _ = worked.serve("--no-workers")
    refused(restore(worked), "is using this database")
    worker = worked.worker()
    eventually(lambda: worked.sql("SELECT 1 FROM jobs_worker"))
    server.process.kill()
    make_outdated(worked)
    refused(worked.paatra("token", "demo-manager"), "is using this database")
    assert (worked.sql(RENAMED), is_outdated(worked)) == ([(PROJECTS,)], True)

    worker.kill()
    assert "Later work" in str(tables(restored(worked)))


def test_a_worker_that_takes_no_lock_is_known_by_its_heartbeat(worked):
    def beat():
        while not enough.wait(0.5):
            worked.sql("REPLACE INTO jobs_worker VALUES ('old', '', datetime('now'))")

    enough = Event()
    with ThreadPoolExecutor() as pool:
        pool.submit(beat)
        try:
            eventually(lambda: worked.sql("SELECT 1 FROM jobs_worker"))
            refused(restore(worked), "is using this database")
        finally:
            enough.set()


def test_where_no_copy_can_be_made_nothing_is_replaced_or_migrated(worked):
    (worked.folder / "backups").write_text("in the way")
    make_outdated(worked)
    for ended in (restore(worked), worked.paatra("adduser", "new")):
        refused(ended, "backups")
    assert (worked.sql(RENAMED), is_outdated(worked)) == ([(PROJECTS,)], True)


@on_both_databases
def test_of_commands_that_start_together_one_backs_up_and_migrates(worked):
    make_outdated(worked)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: worked.succeed("adduser", name), ("one", "two")))
    [backup] = (worked.folder / "backups").iterdir()
    with ZipFile(backup) as zipped:
        assert REPEATABLE.encode() not in zipped.read("manifest.json")
    assert not is_outdated(worked)
