"""An empty installation on each database, for the benchmarks of the server.

PostgreSQL and Redis are those that `.ci/servers` starts.
"""

import os
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from typing import NoReturn

import django
from django.core.management import call_command

from tests.installations import Site, kept_database, new_database

DATABASES = ("sqlite", "postgresql")

Benchmark = Callable[[Site], list[str]]  # prints its figures, and returns the targets it missed


def options(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    return parser


def run(benchmarks: Sequence[Benchmark], only: str | None, keep: Path | None = None) -> NoReturn:
    """Each gets a process of its own, in which Django is set up on its database.

    `keep` is a data folder to use and to leave, in place of an empty one. PostgreSQL then has
    a database of the name `kept`, which lasts if `.ci/servers` is given `SERVERS_DIR`.
    """
    missed = []
    for database in [only] if only else DATABASES:
        print(f"\n{database}", flush=True)
        for benchmark in benchmarks:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                misses = process.submit(_on_new_site, benchmark, database, keep).result()
            missed += [f"Missed on {database}: {miss}" for miss in misses]
    sys.exit("\n".join(missed) or 0)


def _on_new_site(benchmark: Benchmark, database: str, keep: Path | None) -> list[str]:
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = None
        if database == "postgresql":
            url = kept_database() if keep else stack.enter_context(new_database())
        site = Site(folder, stack, url)
        redis = os.environ["PAATRA_TEST_REDIS"] if url else ""
        os.environ.update(
            site.variables, PAATRA_DATA_DIR=str(folder), PAATRA_REDIS_URL=redis, PAATRA_OFFLINE="1"
        )
        django.setup()
        call_command("migrate", verbosity=0)
        return benchmark(site)
