"""Fifty annotators save an edit a second on one `paatra serve`, alone and beside each big job.

Work that is soon done is repeated until its scene has lasted `--seconds`.
"""

import time
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil
from django.db import connection
from django.test import Client

from benchmarks import sites
from benchmarks.crowd import Annotator, Saves, saving
from tests.installations import Site
from tests.serving import Server

PEOPLE = 50
USUAL_MS, SLOWEST_MS, ANSWER_MS = 150, 2000, 300
_SAVES_IN_A_ROW = 200
_SECONDS_TO_SETTLE = 120
_ROW = "{:13}{:>6}{:>9}{:>9}{:>8}{:>8}{:>8}{:>9}{:>8}{:>6}"


def measure(site: Site, given: Namespace) -> list[str]:
    from annotator.jobs.models import Run
    from benchmarks.load_scenes import EXPORTED, SCENES, Lab, build_team

    names, share = given.scenes or list(SCENES), 0.1 if given.tenth else 1
    if unknown := set(names) - set(SCENES):
        return [f"there is no scene {min(unknown)}, only {', '.join(SCENES)}"]
    team = build_team(PEOPLE, round(share * EXPORTED) if given.keep or "export" in names else 0)
    Run.objects.exclude(state=Run.State.DONE).update(state=Run.State.CANCELLED)  # of a kept run
    server, _ = site.serve(processes=given.processes)
    lab = Lab(team, server.url, share, given.reading)
    annotators = lab.annotators()
    for annotator in annotators:  # so that their texts are embedded while the scenes are built
        annotator.api.post(f"{annotator.layer}runs/")
    works = {name: SCENES[name](lab) for name in names}
    patience = time.monotonic() + _SECONDS_TO_SETTLE
    while Run.objects.filter(state__in=Run.ACTIVE).exists() and time.monotonic() < patience:
        time.sleep(1)
    _report_one_save(server, annotators[0])

    print(f"{'':19}{'The work, s':>18}{'':8}{'A save, ms':>25}")
    titles = ("Scene", "Times", "Median", "Slowest", "Saves", "Median", "95%", "Slowest")
    print(_ROW.format(*titles, "Errors", "Lost"), flush=True)
    missed, failed = [], Run.objects.filter(state=Run.State.FAILED)
    for name, work in works.items():
        seconds, failed_before = [], failed.count()
        with saving(annotators) as saves:
            started, cpu = time.monotonic(), _cpu(server)
            while time.monotonic() - started < given.seconds * (2 if name == "alone" else 1):
                seconds.append(work())
            cores = _since(cpu, server, time.monotonic() - started)
        saves.errors += failed.count() - failed_before
        missed += _report(name, seconds, saves)
        if name == "alone":
            print(f"  Cores in use: {_listed(cores, '.2f')}. Memory, MB: {_memory(server)}.")
    print(f"Memory at the end, MB: {_memory(server)}.")
    return missed


def _report(name: str, seconds: list[float], saves: Saves) -> list[str]:
    """Prints the scene's row, and returns the aims that it missed."""
    usual = quantiles(saves.ms, n=20, method="inclusive")[-1]
    slowest, took = max(saves.ms), median(seconds)
    work = ("",) * 3 if name == "alone" else (len(seconds), f"{took:.2f}", f"{max(seconds):.2f}")
    times = (f"{ms:.0f}" for ms in (median(saves.ms), usual, slowest))
    print(_ROW.format(name, *work, len(saves.ms), *times, saves.errors, saves.lost), flush=True)
    misses = {
        f"{saves.errors} errors": saves.errors,
        f"{saves.lost} saves were lost": saves.lost,
        f"95% of saves took up to {usual:.0f} ms": usual > USUAL_MS,
        f"a save took {slowest:.0f} ms": slowest > SLOWEST_MS,
        f"an answer took {1000 * took:.0f} ms": "answer" in name and 1000 * took > ANSWER_MS,
    }
    return [f"{what}, in {name}" for what, missed in misses.items() if missed]


def _report_one_save(server: Server, annotator: Annotator) -> None:
    """The CPU is the real server's. The queries are counted in this process."""
    queries, version = [], annotator.version()

    def count(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        queries.append(sql)
        return execute(sql, *rest)

    client = Client(headers=annotator.api.headers | {"Host": "localhost"})
    client.cookies.load(annotator.api.headers["Cookie"])
    for edit in map(annotator.edit, (version, version + 1)):  # the first fills caches
        queries.clear()
        with connection.execute_wrapper(count):
            route = f"/api/v1/{annotator.layer}operations/"
            assert client.post(route, edit, "application/json").status_code == 200

    with closing(annotator.api.connect()) as line:
        for first in (version + 2, version + 2 + _SAVES_IN_A_ROW):  # likewise
            cpu = _cpu(server)
            for edit in map(annotator.edit, range(first, first + _SAVES_IN_A_ROW)):
                assert annotator.send(line, "POST", "operations/", edit)
    ms = _since(cpu, server, _SAVES_IN_A_ROW / 1000)
    del ms["workers"]
    print(f"One save: {len(queries)} queries, and ms of CPU: {_listed(ms, '.1f')}.")


def _processes(server: Server) -> dict[str, list[psutil.Process]]:
    children = psutil.Process(server.process.pid).children()
    found = {
        "web": server.web_processes(),
        "workers": [one for one in children if "worker" in one.cmdline()],
    }
    if connection.vendor == "postgresql":
        postgresql = psutil.Process(connection.connection.info.backend_pid).parent()
        found["PostgreSQL"] = [postgresql, *postgresql.children()]
    return found


def _cpu(server: Server) -> dict[str, float]:
    def seconds(processes: Iterable[psutil.Process]) -> float:
        return sum(sum(one.cpu_times()[:4]) for one in processes)  # with children that have ended

    return {kind: seconds(processes) for kind, processes in _processes(server).items()}


def _since(before: dict[str, float], server: Server, per: float) -> dict[str, float]:
    return {kind: (now - before[kind]) / per for kind, now in _cpu(server).items()}


def _listed(figures: dict[str, float], form: str) -> str:
    return ", ".join(f"{kind} {figure:{form}}" for kind, figure in figures.items())


def _memory(server: Server) -> str:
    def each(processes: Iterable[psutil.Process]) -> str:
        return " + ".join(f"{one.memory_info().rss / 1e6:.0f}" for one in processes)

    found = _processes(server)
    serve = each([psutil.Process(server.process.pid)])
    return f"serve {serve}, web {each(found['web'])}, workers {each(found['workers'])}"


if __name__ == "__main__":
    parser = sites.options(__doc__)
    parser.add_argument("scenes", nargs="*", help="only these; a wrong name lists them")
    parser.add_argument("--seconds", type=float, default=10, help="`alone` takes twice as long")
    parser.add_argument("--reading", type=float, default=60, help="the encoder's seconds, or inf")
    parser.add_argument("--processes", type=int, help="as for `paatra serve`")
    parser.add_argument("--tenth", action="store_true", help="make the big work a tenth the size")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep what is built")
    given = parser.parse_args()
    sites.run([partial(measure, given=given)], given.database, given.keep)
