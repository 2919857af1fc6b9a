import os
import sys
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from annotator.jobs import worker
from annotator.jobs.models import Queue
from annotator.server import locks, schema
from annotator.server.base import PlainCommand
from annotator.server.subprocesses import on_parent_exit
from annotator.suggestions.cache import warm_up

_NICENESS = 10


class Command(PlainCommand):
    help = _("Runs background jobs until it is stopped.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=Queue.values, default="", help=_("only this one"))
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, queue: str, supervised: bool, **options: Any) -> None:
        if supervised:
            if sys.platform != "win32":  # beside the server, saves come before background work
                os.nice(max(0, _NICENESS - os.nice(0)))
            on_parent_exit(worker.stop)
        with locks.shared():
            if not supervised and schema.applied() != schema.known():
                raise CommandError(
                    _("The database is not ready. Run `paatra serve` or `paatra migrate`.")
                )
            worker.work(queue, warm_up)
