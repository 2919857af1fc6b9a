import os
import sys
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management import CommandError

from annotator.jobs import worker
from annotator.jobs.models import Queue
from annotator.server import locks, schema
from annotator.server.base import PlainCommand
from annotator.server.children import when_parent_ends

_NICENESS = 10


class Command(PlainCommand):
    help = "Runs background jobs until it is stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=Queue.values, default="", help="only this one")
        parser.add_argument("--tethered", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, queue: str, tethered: bool, **options: Any) -> None:
        if tethered:
            if sys.platform != "win32":  # beside the server, saves come before background work
                os.nice(max(0, _NICENESS - os.nice(0)))
            when_parent_ends(worker.stop)
        with locks.shared():
            if not tethered and schema.applied() != schema.known():
                raise CommandError(
                    "The database is not ready. Run `paatra serve` or `paatra migrate`."
                )
            worker.work(queue)
