"""Installations of Paatra for real processes to run on, each a copy of one that holds the demo."""

import fcntl
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

from tests.calling import Caller
from tests.forking import forked
from tests.serving import serving
from tests.support import environment, lacking, paatra

QUICK_LOGINS = {"DJANGO_SETTINGS_MODULE": "tests.settings_served"}

_MAKE_DEMO = """
from django.core.management import call_command
from annotator.server import demo, schema, static_files
with schema.changing():
    schema.apply_all()
demo.logins()
static_files.collect()
call_command("token", "demo-manager", stdout=open(f"{folder}/token", "w"))
call_command("backup", f"{folder}/demo.zip")
"""

on_both_databases = pytest.mark.parametrize("site", ["sqlite", "postgresql"], indirect=True)


class Site:
    """One database, and the processes that a test starts on it. They end with the test."""

    def __init__(self, folder, stack, database_url=None, token=None):
        self.folder, self.database_url, self.token, self._stack = folder, database_url, token, stack
        self.variables = QUICK_LOGINS | {"PAATRA_DATABASE_URL": database_url or ""}

    def paatra(self, *arguments):
        return forked(*arguments, env=environment(self.folder, **self.variables))

    def succeed(self, *arguments):
        ended = self.paatra(*arguments)
        assert ended.returncode == 0, ended.stderr

    def serve(self, *options, **more):
        """The server, and a caller who is the demo's manager."""
        started = serving(self.folder, *options, **self.variables, **more)
        server = self._stack.enter_context(started)
        return server, Caller(server.url, Authorization=f"Token {self.token}")

    def worker(self):
        command = [sys.executable, "-m", "annotator", "worker"]
        process = subprocess.Popen(command, env=environment(self.folder, **self.variables))
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def sql(self, statement):
        if self.database_url:
            return postgresql(statement, self.database_url)
        with closing(sqlite3.connect(self.folder / "paatra.sqlite3", 30)) as database, database:
            return database.execute(statement).fetchall()


def postgresql(statement, url=None):
    with psycopg.connect(url or _postgresql_url(), autocommit=True) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


def _postgresql_url(name=None):
    url = os.environ.get("PAATRA_TEST_POSTGRESQL")
    if not url:
        lacking("PAATRA_TEST_POSTGRESQL does not name a server. `.ci/servers` starts one")
    return urlsplit(url)._replace(path=f"/{name}").geturl() if name else url


@contextmanager
def new_database(template="template1"):
    name = f"paatra_{uuid4().hex}"
    postgresql(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield _postgresql_url(name)
    finally:
        postgresql(f"DROP DATABASE {name} WITH (FORCE)")


def kept_database():
    with suppress(psycopg.errors.DuplicateDatabase):
        postgresql("CREATE DATABASE kept")
    return _postgresql_url("kept")


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    """A data folder to copy. The first of the processes that run the tests makes it for all."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "demo"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "demo.zip").exists():
            script = f"folder = {str(folder)!r}{_MAKE_DEMO}"
            made = paatra("shell", "-c", script, data_dir=folder, **QUICK_LOGINS)
            assert made.returncode == 0, made.stderr
    return folder


def serving_demo(demo_folder, folder, *options, **more):
    """Serves a copy of the demo from the folder."""
    shutil.copytree(demo_folder, folder, dirs_exist_ok=True)
    return serving(folder, "--demo", *options, **QUICK_LOGINS, **more)


@pytest.fixture(scope="session")
def demo_in_postgresql(demo_folder):
    """Gives the name of a database to copy, which is made when it is first asked for."""

    @cache
    def name():
        site = Site(demo_folder, stack, stack.enter_context(new_database()))
        site.succeed("restore", demo_folder / "demo.zip")
        return urlsplit(site.database_url).path[1:]

    with ExitStack() as stack:
        yield name


@pytest.fixture
def site(request, demo_folder, demo_in_postgresql, tmp_path):
    """The demo, on SQLite unless the test is parametrized to say otherwise."""
    folder = shutil.copytree(demo_folder, tmp_path / "data")
    with ExitStack() as stack:
        url = None
        if getattr(request, "param", "sqlite") == "postgresql":
            (folder / "paatra.sqlite3").unlink()
            url = stack.enter_context(new_database(demo_in_postgresql()))
        yield Site(folder, stack, url, (folder / "token").read_text().split()[-1])


@pytest.fixture
def empty_site(tmp_path):
    """Makes an installation with nothing in it, on the database that is named."""

    def make(database="sqlite"):
        url = stack.enter_context(new_database()) if database == "postgresql" else None
        return Site(tmp_path / uuid4().hex, stack, url)

    with ExitStack() as stack:
        yield make
