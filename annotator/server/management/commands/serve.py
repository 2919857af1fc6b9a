import os
import signal
import socket
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from annotator.accounts.administration import has_administrator
from annotator.accounts.models import User
from annotator.jobs.models import Queue, Worker
from annotator.server import demo, derived, failures, web
from annotator.server.base import DatabaseCommand
from annotator.server.subprocesses import supervise

_SECONDS_FOR_WORKERS = 10
_SHARES_SOCKETS = sys.platform != "win32"


class Command(DatabaseCommand):
    help = _("Migrates the database, then serves Paatra with workers beside it.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help=_("add a demo project, once"))
        parser.add_argument(
            "--host", default="127.0.0.1", help=_("0.0.0.0 opens it to the network")
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--processes",
            type=int,
            default=2 if _SHARES_SOCKETS else 1,
            help=_("how many web processes to run"),
        )
        parser.add_argument("--no-workers", action="store_true", help=_("they run elsewhere"))

    def handle(self, *args: Any, host: str, port: int, no_workers: bool, **options: Any) -> None:
        processes = options["processes"]
        if processes < 1 or (processes > 1 and not _SHARES_SOCKETS):
            raise CommandError(_("--processes must be 1 or more, and on Windows it must be 1."))
        connection.ensure_connection()  # on PostgreSQL, it holds the lock while nobody calls
        listener = web.listen(host, port)
        failures.forget_failed_writes()
        with suppress(DatabaseError):  # on a full disk, people can still read
            derived.catch_up()
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
        queues = [] if no_workers else Queue.values
        logins = demo.logins() if options["demo"] else []
        with (
            suppress(KeyboardInterrupt),
            supervise([("worker", f"--queue={name}", "--supervised") for name in queues]),
            web.started(listener, host, processes) as serve,
        ):
            patience = time.monotonic() + _SECONDS_FOR_WORKERS
            while not all(map(Worker.serves, queues)) and time.monotonic() < patience:
                time.sleep(0.05)
            self._announce(host, listener.getsockname()[1], logins)
            serve()

    def _announce(self, host: str, port: int, logins: list[demo.Login]) -> None:
        lines = [*_addresses(host, port), *_storage(), ""]
        if logins:
            rows = [(_("Role"), _("Username"), _("Password")), *logins]
            lines += [f"  {role:<11}{name:<18}{password}" for role, name, password in rows]
        elif not User.objects.exists():
            lines += [_("There are no accounts yet. Make one with: paatra adduser NAME --admin")]
        elif not has_administrator():
            lines += [_("There is no administrator yet. Make one with: paatra promote NAME")]
        self.stdout.write("\n".join(["", *lines, "", _("Press Ctrl+C to stop.")]))
        self.stdout.flush()


def _addresses(host: str, port: int) -> list[str]:
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://[{own}]:{port}/" if ":" in own else f"http://{own}:{port}/"
    if settings.PUBLIC_URL:
        return [
            _("Paatra is at %(public_url)s/, once a proxy passes that on to %(url)s")
            % {"public_url": settings.PUBLIC_URL, "url": url}
        ]
    shared = _("Others open http://%(host)s:%(port)s/, or this machine’s IP address") % {
        "host": socket.gethostname(),
        "port": port,
    }
    return [
        _("Paatra is at %(url)s") % {"url": url},
        *([shared] if host in web.EVERY_ADDRESS else []),
    ]


def _storage() -> list[str]:
    if connection.vendor == "sqlite":
        return [_("Its data is in %(folder)s") % {"folder": settings.DATA_DIR}]
    lines = [
        _("Its data is in the PostgreSQL database %(name)s")
        % {"name": connection.settings_dict["NAME"]}
    ]
    if not os.environ.get("PAATRA_SECRET_KEY"):
        lines += [_("If other machines serve it too, give them all the same PAATRA_SECRET_KEY")]
    return lines
