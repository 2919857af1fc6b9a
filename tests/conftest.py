import gc
import os
from pathlib import Path

import pytest
from django.db import connection
from django.utils import translation
from hypothesis import settings

from annotator.jobs import broker, runner
from coref import encoder
from coref.downloads import staging
from coref.encoder import shipped
from tests.library import tiny_encoder
from tests.support import lacking

pytest_plugins = ["tests.cast", "tests.installations", "tests.language_model", "tests.scenes"]

settings.register_profile("paatra", deadline=None, derandomize=True, database=None, max_examples=60)
settings.load_profile("paatra")


def pytest_collection_modifyitems(items):
    if connection.vendor == "postgresql":
        items[:] = [item for item in items if _depends_on_database(item)]
    # The files that start processes take longest. Begun first, they leave no core idle at the end.
    starting = {"server", "site", "empty_site"}
    slow = {item.path for item in items if starting & set(item.fixturenames)}
    items.sort(key=lambda item: item.path not in slow)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through every library that the tests import
    gc.set_threshold(50_000)


def _depends_on_database(item):
    if item.get_closest_marker("any_database"):
        return False
    return {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker(
        "django_db"
    )


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active in the thread, where a later test would find it."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def jobs_at_once(monkeypatch):
    """In the tests' own process, a run is done as soon as it is queued."""
    monkeypatch.setattr(broker, "announce", lambda run: runner.perform(run.pk))


@pytest.fixture
def jobs_waiting(jobs_at_once, monkeypatch):
    """Runs stay queued until the test performs them."""
    monkeypatch.setattr(broker, "announce", lambda run: None)


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data that PAATRA_TEST_DATA names."""
    folder = os.environ.get("PAATRA_TEST_DATA")
    if not folder or not Path(folder, "corpora").is_dir():
        lacking("PAATRA_TEST_DATA does not name a folder of test data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def _tiny_shipped_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    return folder, tiny_encoder.build_like_shipped(folder)


@pytest.fixture
def tiny_shipped(_tiny_shipped_files, monkeypatch):
    """Puts a tiny encoder in the shipped one's place, in this process, with heads that fit it."""
    folder, files = _tiny_shipped_files
    monkeypatch.setattr(shipped, "FILES", files)
    monkeypatch.setenv("PAATRA_ENCODER_DIR", str(folder))
    with tiny_encoder.narrow_heads(monkeypatch):
        yield folder


@pytest.fixture
def real_encoder(monkeypatch):
    """Shows the downloaded encoder to the test and to the processes that it starts."""
    monkeypatch.delenv("PAATRA_ENCODER_DIR")
    if (cached := shipped.folder().parents[1]).exists() and shipped.missing():
        with staging(cached):  # waits for a download that is under way
            pass
    if not encoder.is_installed(encoder.SHIPPED):
        lacking("The encoder is not downloaded. Run `paatra getencoder`")
    monkeypatch.setenv("PAATRA_ENCODER_DIR", str(encoder.fetch(encoder.SHIPPED)))
    return encoder.SHIPPED


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix():
    """SQLite is in each process's memory. pytest-django knows that only of Django's own engine."""
