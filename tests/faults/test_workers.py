"""Real workers, on the database's queue and on RQ, that are killed, stuck or cut off."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager

import pytest
from redis import Redis

from tests.calling import eventually
from tests.faults.writing import new_layer, tag
from tests.serving import is_alive
from tests.support import lacking


@pytest.fixture
def lab(site):
    """PostgreSQL goes with Redis, as it does in a lab."""
    if site.database_url:
        url = os.environ.get("PAATRA_TEST_REDIS") or lacking("PAATRA_TEST_REDIS names no server")
        site.variables["PAATRA_REDIS_URL"] = url
    return site


def layer_to_resolve(api):
    layer = new_layer(api)
    assert [tag(api, layer, n, n).status for n in range(2)] == [200, 200]
    return layer


def queue(site, api, task):
    """A run with a layer of its own, and one of the tasks in `jobs.py`. No worker may be free."""
    layer = layer_to_resolve(api)
    run = api.post(f"layers/{layer}/runs/").json["id"]
    site.sql(f"UPDATE jobs_run SET task = 'tests.faults.jobs.{task}' WHERE id = {run}")
    return run, layer


def until(api, run, **wanted):
    return eventually(
        lambda: wanted.items() <= (now := api.get(f"runs/{run}/").json).items() and now
    )


def suggestions(api, layer):
    return api.get(f"layers/{layer}/suggestions/").json["count"]


@pytest.mark.parametrize("site", ["sqlite", "postgresql"], indirect=True)
def test_runs_outlive_workers_and_workers_outlive_runs(site, lab):
    _, api = site.serve("--no-workers")
    assert api.get("/healthz").json["worker"] == "unavailable"
    killed, killed_layer = queue(site, api, "slow_at_first")
    worker = site.worker()
    until(api, killed, stage="Dawdling")
    assert api.get("/healthz").json["status"] == "ok"
    if url := site.variables.get("PAATRA_REDIS_URL"):
        assert Redis.from_url(url).scard("rq:workers:paatra-default") == 1
    worker.kill()
    worker.wait()
    site.sql("UPDATE jobs_run SET heartbeat = '2020-01-01 00:00:00'")  # to spare the wait
    assert "The worker stopped" in api.get(f"runs/{killed}/").json["delay"]

    cancelled, cancelled_layer = queue(site, api, "slow_at_first")
    failing, _ = queue(site, api, "failing")
    stuck, _ = queue(site, api, "stuck")
    interrupted, _ = queue(site, api, "slow_at_first")
    worker = site.worker()
    until(api, cancelled, stage="Dawdling")
    assert api.post(f"runs/{cancelled}/cancel/").json["state"] == "cancelled"
    assert "longer than its time limit" in until(api, stuck, state="failed")["error"]

    # The same worker goes on. Asked to stop, it hands its run back, at no cost to the run.
    until(api, interrupted, stage="Dawdling")
    worker.terminate()
    assert worker.wait() == 0
    assert until(api, interrupted, state="queued")["attempts"] == 0
    api.post(f"runs/{interrupted}/cancel/")

    site.worker()
    assert until(api, killed, state="done")["attempts"] == 2
    assert "Something went wrong" in until(api, failing, state="failed", attempts=3)["error"]
    assert (suggestions(api, killed_layer), suggestions(api, cancelled_layer)) == (1, 0)


def test_serve_replaces_a_killed_worker_and_all_its_processes_end_with_it(site, tmp_path):
    server, api = site.serve(processes=2, PAATRA_STANZA_DIR=str(tmp_path / "no model"))
    assert api.get("/healthz").json == {"status": "ok", "database": "ok", "worker": "ok"}
    [(name,)] = site.sql("SELECT name FROM jobs_worker WHERE queue = 'default'")
    os.kill(int(name.rpartition(":")[2]), signal.SIGKILL)
    layer = layer_to_resolve(api)
    until(api, api.post(f"layers/{layer}/runs/").json["id"], state="done")
    assert "surface analyser" in api.get(f"layers/{layer}/runs/").json["results"][0]["syntax"]

    web = server.web_processes()
    server.process.kill()
    eventually(lambda: not any(map(is_alive, web)), seconds=15)
    eventually(lambda: set(site.sql("SELECT name FROM jobs_worker")) <= {(name,)}, seconds=15)


@contextmanager
def redis_at(socket):
    command = ["redis-server", "--port", "0", "--unixsocket", socket, "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def test_while_redis_is_down_people_annotate_and_their_runs_wait(site):
    if not shutil.which("redis-server"):
        lacking("redis-server is not on PATH")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        socket = f"{folder}/redis"
        with redis_at(socket) as redis:
            _, api = site.serve(PAATRA_REDIS_URL=f"unix://{socket}")
            assert api.get("/healthz").json["redis"] == "ok"
            redis.send_signal(signal.SIGSTOP)  # it hangs, which is worse than refusing
            first = api.post(f"layers/{layer_to_resolve(api)}/runs/").json

        layer = layer_to_resolve(api)
        second = api.post(f"layers/{layer}/runs/").json
        for run in (first, second):
            assert (run["state"], "Redis does not answer" in run["delay"]) == ("queued", True)
        assert tag(api, layer, 2, 2).status == 200
        health = api.get("/healthz")
        assert (health.status, health.json["status"]) == (200, "degraded")

        with redis_at(socket):
            for run in (first, second):
                until(api, run["id"], state="done", attempts=1, delay="")
    assert suggestions(api, layer) == 2
