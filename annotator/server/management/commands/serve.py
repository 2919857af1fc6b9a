import os
import signal
import socket
import sys
import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import connection

from annotator.accounts.models import User
from annotator.jobs.models import Queue, Worker
from annotator.server import demo, web
from annotator.server.base import DatabaseCommand
from annotator.server.children import kept_running

_SECONDS_FOR_WORKERS = 10


class Command(DatabaseCommand):
    help = "Migrates the database, then serves Paatra with workers beside it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a demo project, once")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-workers", action="store_true", help="they run elsewhere")

    def handle(self, *args: Any, host: str, port: int, no_workers: bool, **options: Any) -> None:
        connection.ensure_connection()  # on PostgreSQL, it holds the lock while nobody calls
        listener = web.listen(host, port)
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
        queues = [] if no_workers else Queue.values
        logins = demo.logins() if options["demo"] else []
        with kept_running([("worker", f"--queue={name}") for name in queues]):
            server = web.server_on(listener, host)
            patience = time.monotonic() + _SECONDS_FOR_WORKERS
            while not all(map(Worker.serves, queues)) and time.monotonic() < patience:
                time.sleep(0.05)
            self._announce(host, listener.getsockname()[1], logins)
            server.run()

    def _announce(self, host: str, port: int, logins: list[demo.Login]) -> None:
        lines = [*_addresses(host, port), *_storage(), ""]
        if logins:
            lines += [f"  {'Role':<11}{'Username':<18}Password"]
            lines += [f"  {role:<11}{name:<18}{password}" for role, name, password in logins]
        elif not User.objects.exists():
            lines += ["There are no accounts yet. Make one with: paatra adduser NAME --admin"]
        self.stdout.write("\n".join(["", *lines, "", "Press Ctrl+C to stop."]))
        self.stdout.flush()


def _addresses(host: str, port: int) -> list[str]:
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://[{own}]:{port}/" if ":" in own else f"http://{own}:{port}/"
    if settings.PUBLIC_URL:
        return [f"Paatra is at {settings.PUBLIC_URL}/, once a proxy passes that on to {url}"]
    shared = f"Others open http://{socket.gethostname()}:{port}/, or this machine’s IP address"
    return [f"Paatra is at {url}", *([shared] if host in web.EVERY_ADDRESS else [])]


def _storage() -> list[str]:
    if connection.vendor == "sqlite":
        return [f"Its data is in {settings.DATA_DIR}"]
    lines = [f"Its data is in the PostgreSQL database {connection.settings_dict['NAME']}"]
    if not os.environ.get("PAATRA_SECRET_KEY"):
        lines += ["If other machines serve it too, give them all the same PAATRA_SECRET_KEY"]
    return lines
