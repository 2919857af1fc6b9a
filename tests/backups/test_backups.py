import hashlib
import json
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps

from annotator.server.backups.reader import check_backup
from annotator.server.backups.writer import write_backup
from coref.errors import InputError
from tests.calling import eventually
from tests.faults.writing import WORDS, Writer, new_layer
from tests.installations import on_both_databases


def tables(backup):
    with ZipFile(backup) as zipped:
        return {
            name: sorted(json.dumps(json.loads(row), sort_keys=True) for row in zipped.open(name))
            for name in zipped.namelist()
            if name.startswith("tables/")
        }


def altered(backup, to, change):
    """A copy, with `change` made to its dictionary of files and to its manifest."""
    with ZipFile(backup) as zipped:
        files = {name: zipped.read(name) for name in zipped.namelist()}
    manifest = json.loads(files["manifest.json"])
    change(files, manifest)
    with ZipFile(to, "w") as zipped:
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            zipped.writestr(name, content)
    return to


@on_both_databases
def test_a_backup_taken_amid_writes_is_of_one_moment(site, empty_site, tmp_path):
    _, api = site.serve("--no-workers")
    writer = Writer(api, new_layer(api), range(WORDS))
    before = eventually(lambda: len(writer.saved))
    backup = tmp_path / "backup.zip"
    site.succeed("backup", backup)
    writer.enough.set()
    writer.join()
    assert writer.refusal is None
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    other = empty_site()
    other.succeed("restore", backup)
    other.succeed("backup", tmp_path / "again.zip")
    assert tables(tmp_path / "again.zip") == tables(backup)
    counts = [
        other.sql(f"SELECT count(*) FROM layers_{table} WHERE layer_id = {writer.layer}")[0][0]
        for table in ("entity", "mention", "operation")
    ]
    [(version,)] = other.sql(f"SELECT version FROM layers_layer WHERE id = {writer.layer}")
    assert counts == [version] * 3
    assert before <= version < len(writer.saved)


def test_a_backup_has_every_table_but_those_of_logins(demo_folder):
    with closing(sqlite3.connect(demo_folder / "paatra.sqlite3")) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    backed_up = check_backup(demo_folder / "demo.zip").tables
    kept = {model._meta.db_table for model in map(apps.get_model, backed_up)}
    left_out = {name for (name,) in names if not name.startswith("axes_")} - kept
    assert left_out == {"django_migrations", "django_session", "sqlite_sequence"}


@on_both_databases
def test_restore_replaces_data_only_when_told_to_and_only_whole(site, tmp_path):
    def orphan_the_layers(files, manifest):
        files["tables/corpus.textrevision.jsonl"] = b""
        manifest["tables"]["corpus.textrevision"]["sha256"] = hashlib.sha256().hexdigest()

    def renamed():
        return site.sql("SELECT count(*) FROM accounts_project WHERE name = 'Later work'")[0][0]

    site.sql("UPDATE accounts_project SET name = 'Later work'")
    site.sql("CREATE TABLE not_ours (n integer)")
    backup = site.folder / "demo.zip"
    refused = site.paatra("restore", backup)
    assert (refused.returncode, "already holds data" in refused.stderr) == (1, True)
    failed = site.paatra(
        "restore", "--force", altered(backup, tmp_path / "a.zip", orphan_the_layers)
    )
    assert (failed.returncode, "Traceback" in failed.stderr) == (1, False)
    assert renamed()

    site.succeed("restore", "--force", backup)
    assert not renamed()
    assert site.sql("SELECT * FROM not_ours") == []
    assert "Later work" in str(tables(max((site.folder / "backups").iterdir())))


def test_serve_backs_up_before_it_migrates_and_that_backup_restores(site, empty_site):
    """The table of tokens is first taken back to an old shape."""
    [token] = site.sql("SELECT digest, token_key, user_id FROM knox_authtoken")
    site.sql("DELETE FROM knox_authtoken")
    site.succeed("migrate", "--skip-checks", "knox", "0006")
    columns = "digest, token_key, user_id, salt, created, expires"
    site.sql(
        f"INSERT INTO knox_authtoken ({columns}) VALUES {(*token, '', '2020-01-01', '2999-01-01')}"
    )
    _, api = site.serve("--no-workers")
    assert api.get("projects/").status == 200

    by_migrate, backup = sorted((site.folder / "backups").iterdir())
    assert "salt" not in check_backup(by_migrate).tables["knox.authtoken"].columns
    assert "salt" in check_backup(backup).tables["knox.authtoken"].columns
    other = empty_site()
    other.succeed("restore", backup)
    kept = "SELECT digest, token_key, user_id FROM knox_authtoken WHERE expiry > '2998-01-01'"
    assert other.sql(kept) == [token]


@pytest.mark.parametrize(
    ("app", "command"), [("layers", "serve --port 0"), ("speakers", "migrate")]
)
def test_a_database_of_a_later_version_is_left_alone(site, app, command):
    site.sql(f"INSERT INTO django_migrations VALUES (9999, '{app}', '9999_future', '2030-01-01')")
    refused = site.paatra(*command.split())
    assert (refused.returncode, "A later version of Paatra" in refused.stderr) == (1, True)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda files, manifest: manifest.update(format=2), "A later version"),
        (
            lambda files, manifest: manifest["migrations"].append(["layers", "9999"]),
            "A later version",
        ),
        (lambda files, manifest: files.update({"tables/layers.mention.jsonl": b""}), "checksum"),
        (lambda files, manifest: files.pop("tables/layers.mention.jsonl"), "damaged"),
        (lambda files, manifest: manifest["tables"].pop("layers.operation"), "damaged"),
        (lambda files, manifest: manifest.clear(), "not a backup"),
    ],
)
def test_a_backup_that_is_not_as_it_was_made_is_refused(demo_folder, tmp_path, change, reason):
    with pytest.raises(InputError, match=reason):
        check_backup(altered(demo_folder / "demo.zip", tmp_path / "altered.zip", change))


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:200] + bytes(2000) + b[2200:]],
)
def test_a_damaged_file_is_refused(demo_folder, tmp_path, damage):
    (tmp_path / "damaged").write_bytes(damage((demo_folder / "demo.zip").read_bytes()))
    with pytest.raises(InputError, match="is damaged"):
        check_backup(tmp_path / "damaged")


def test_a_backup_never_replaces_a_file_of_another_kind(demo_folder, tmp_path):
    database = Path(shutil.copy(demo_folder / "paatra.sqlite3", tmp_path))
    with pytest.raises(InputError, match="is not a backup"):
        write_backup(database)
    with pytest.raises(InputError, match="cannot be written"):
        write_backup(tmp_path / "no such folder" / "backup.zip")
