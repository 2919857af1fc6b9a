"""No edit that the server has acknowledged is lost, and none is half applied."""

import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest
from django.test import override_settings

from annotator.server.failures import write_failed_lately
from tests.calling import Caller, eventually
from tests.faults.writing import WORDS, Writer, new_layer, tag, tagged_words
from tests.installations import on_both_databases, postgresql


@on_both_databases
def test_a_server_killed_amid_writes_has_every_acknowledged_edit_once(site):
    server, api = site.serve("--no-workers")
    writers = [Writer(api, new_layer(api), range(WORDS)) for _ in range(3)]
    eventually(lambda: all(len(writer.saved) > 10 for writer in writers))
    server.process.kill()
    for writer in writers:
        writer.join()

    _, api = site.serve("--no-workers", port=urlsplit(server.url).port)
    for writer in writers:
        unanswered = len(writer.saved)
        assert tagged_words(api, writer.layer) in (writer.saved, [*writer.saved, unanswered])
        assert tag(api, writer.layer, unanswered, writer.version).status == 200
        assert tagged_words(api, writer.layer) == [*writer.saved, unanswered]


@on_both_databases
def test_many_writers_through_two_servers_lose_nothing(site):
    apis = [site.serve("--no-workers")[1] for _ in range(2)] * 3
    project = apis[0].post("projects/", name="Crowded", language="hi").json["id"]
    layer = new_layer(apis[0], project)
    writers = [Writer(api, layer, range(n, 48, len(apis))) for n, api in enumerate(apis)]

    with ThreadPoolExecutor(len(apis)) as pool:
        added = list(
            pool.map(lambda n: apis[n].add_text(project, f"कहानी {n}", f"{n}.txt"), range(6))
        )
        document = added[0].json["documents"][0]["id"]
        started = list(pool.map(lambda api: api.post(f"documents/{document}/layers/"), apis))
        own = started[0].json["id"]
        other = new_layer(apis[0], project, words=3)
        repeated = list(pool.map(lambda api: tag(api, other, 0, 0), apis))
    for writer in writers:
        writer.join()

    assert [writer.refusal for writer in writers] == [None] * len(apis)
    assert tagged_words(apis[1], layer) == list(range(48))
    assert apis[1].get(f"projects/{project}/documents/").json["count"] == 8
    assert sorted((a.status, a.json["id"]) for a in started) == [(200, own)] * 5 + [(201, own)]
    assert [answer.status for answer in repeated] == [200] * len(apis)
    assert tagged_words(apis[1], other) == [0]


def test_saves_have_a_process_of_their_own_and_each_process_is_replaced(site):
    assert "must be 1 or more" in site.paatra("serve", "--port=0", "--processes=0").stderr
    server, api = site.serve("--no-workers", "--host=0.0.0.0", processes=None)
    api.headers["Host"] = "classroom"
    other, saving = sorted(server.web_processes(), key=lambda one: len(one.cmdline()))
    layer = new_layer(api)
    other.suspend()
    try:
        assert tag(api, layer, 0, 0).status == 200
        saving.kill()
        eventually(lambda: not saving.is_running())
        assert tag(api, layer, 1, 1).status == 200  # it waits for the new process
    finally:
        other.kill()
    eventually(lambda: not other.is_running())
    assert tagged_words(api, layer) == [0, 1]  # and so does this

    running = server.web_processes()
    assert len(running) == 2
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait() == 0
    assert not any(map(psutil.Process.is_running, running))


def fill_disk(site, server, *, full):
    if not site.database_url:
        used = (site.folder / "paatra.sqlite3-wal").stat().st_size
        room = used + 150_000 if full else resource.RLIM_INFINITY
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    elif full:  # PostgreSQL's own error, at the last write of an edit and of an import
        site.sql("""
            CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN RAISE disk_full; END';
            CREATE TRIGGER no_room BEFORE INSERT ON layers_operation EXECUTE FUNCTION no_room();
            CREATE TRIGGER no_room BEFORE INSERT ON corpus_textrevision EXECUTE FUNCTION no_room()
        """)
    else:
        site.sql("DROP FUNCTION no_room CASCADE")


@on_both_databases
def test_a_full_disk_gives_a_clear_error_and_half_applies_nothing(site):
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit the size of another process's files")
    server, api = site.serve("--no-workers")
    project = api.post("projects/", name="Full", language="hi").json["id"]
    layer = new_layer(api, project)
    fill_disk(site, server, full=True)

    writer = Writer(api, layer, range(WORDS))
    writer.join()
    for refusal in (writer.refusal, api.add_text(project, "कहानी " * 5000)):
        assert (refusal.status, refusal.json["code"]) == (503, "unavailable")
        assert "nothing was changed. Its disk may be full" in refusal.json["detail"]
    assert tagged_words(api, layer) == writer.saved
    health = api.get("/healthz")
    assert (health.status, health.json["database"]) == (503, "unwritable")
    with override_settings(DATA_DIR=site.folder):
        assert write_failed_lately()  # as the machine's other processes see it
    assert api.get(f"projects/{project}/documents/").json["count"] == 1

    fill_disk(site, server, full=False)
    assert tag(api, layer, len(writer.saved), writer.version).status == 200
    assert tagged_words(api, layer) == [*writer.saved, len(writer.saved)]


@pytest.mark.parametrize("site", ["postgresql"], indirect=True)
def test_a_database_that_goes_away_is_told_of_logged_and_outlived(site, tmp_path):
    with (tmp_path / "log").open("w") as log:
        server, api = site.serve(log=log)
    layer = new_layer(api)
    name = urlsplit(site.database_url).path[1:]
    postgresql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    postgresql(
        f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'"
    )

    health = api.get("/healthz")
    assert (health.status, health.json["database"]) == (503, "unavailable")
    page = Caller(server.url, Cookie="sessionid=of-someone-logged-in").get("/")
    assert page.status == 503
    assert '<p role="alert">The database is not answering.' in page.text
    refusal = tag(api, layer, 0, 0)
    assert refusal.headers["X-Request-ID"] in refusal.json["detail"]
    logged = (tmp_path / "log").read_text().partition(refusal.headers["X-Request-ID"])[2]
    assert logged.startswith(f" POST /api/v1/layers/{layer}/operations/ gave 503")
    assert "not currently accepting connections" in logged

    postgresql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert tag(api, layer, 0, 0).status == 200
    run = api.post(f"layers/{layer}/runs/").json["id"]
    eventually(lambda: api.get(f"runs/{run}/").json["state"] == "done")
