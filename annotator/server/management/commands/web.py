"""One of the web processes that `serve` starts. With `--others` it is one for saves."""

import os
import signal
import socket
import sys
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from annotator.server import locks, relay, web
from annotator.server.base import PlainCommand
from annotator.server.subprocesses import on_parent_exit

_NICENESS = 5


class Command(PlainCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", required=True, help=SUPPRESS)
        parser.add_argument("--listener", type=int, required=True, help=SUPPRESS)
        parser.add_argument("--others", default="", help=SUPPRESS)
        parser.add_argument("--ready", type=int, required=True, help=SUPPRESS)

    def handle(self, *args: Any, host: str, listener: int, ready: int, **options: Any) -> None:
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
        on_parent_exit(lambda: os.kill(os.getpid(), signal.SIGTERM))
        with locks.shared():
            given = socket.socket(fileno=listener)
            if others := options["others"]:
                serve = web.create_web_server(given, host, others).run
            else:
                os.nice(_NICENESS)  # on few cores, saves come first
                relay.answer_others(web.application_for(host), given, web.THREADS)
                serve = web.wait
            os.write(ready, b".")
            serve()
