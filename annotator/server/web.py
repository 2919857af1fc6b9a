"""Sets up waitress, the web server, for many people who each save often.

Waitress reads a request whole before it gives it a thread, so slow and idle connections hold up
nobody, even with no proxy in front. A server that reads in its threads, as gunicorn does, stalls.
"""

import gc
import os
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.utils.translation import gettext as _
from waitress.server import create_server

from annotator.server import locks, relay, static_files
from annotator.server.subprocesses import supervise
from coref.errors import InputError

EVERY_ADDRESS = ("0.0.0.0", "::")
THREADS = 8  # that use the database, in each process
_SAVING_THREADS = 4  # more only contend for the interpreter, which makes each save dearer
_WAITING_THREADS = 100
_BACKLOG = 1024


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError) as error:
        raise InputError(
            _("Cannot listen on %(host)s:%(port)s (%(error)s). Choose another --port or --host.")
            % {"host": host, "port": port, "error": error}
        ) from None


@contextmanager
def started(listener: socket.socket, host: str, processes: int) -> Iterator[Callable[[], object]]:
    """Gets ready to serve, and gives the function that then serves until a signal comes.

    A single web process is this one. Several are its children, and one that ends is replaced.
    Half of those take the connections and answer saves, and the others answer the rest.
    """
    if processes == 1:
        yield create_web_server(listener, host).run
        return
    hearing, ready = os.pipe()
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as inner:
        inner.bind(others := f"{folder}/socket")
        inner.listen(_BACKLOG)
        command = ("web", f"--host={host}", f"--ready={ready}")
        for_saves = (*command, f"--listener={listener.fileno()}", f"--others={others}")
        for_others = (*command, f"--listener={inner.fileno()}")
        commands = [(for_others, for_saves)[number % 2] for number in range(processes)]
        with supervise(commands, files=(listener.fileno(), inner.fileno(), ready)):
            for _process in range(processes):
                os.read(hearing, 1)
            yield wait


def wait() -> None:
    while True:
        time.sleep(1)


def create_application() -> WSGIHandler:
    with locks.file_lock("static"):  # servers that share a data folder may start together
        static_files.collect()
        return get_wsgi_application()


def create_web_server(listener: socket.socket, host: str, others: str = "") -> Any:
    """With the path of a socket as `others`, it answers only saves itself."""
    application = application_for(host, only_saves=bool(others))
    proxied: dict[str, Any] = {
        "trusted_proxy": "*",
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
    return create_server(
        relay.keeping_saves(application, others, _SAVING_THREADS) if others else application,
        sockets=[listener],
        threads=_WAITING_THREADS if others else THREADS,
        connection_limit=900,  # a browser keeps six open
        asyncore_use_poll=True,
        max_request_body_size=settings.LARGEST_UPLOAD,
        **(proxied if settings.PUBLIC_URL else {}),
    )


def application_for(host: str, *, only_saves: bool = False) -> WSGIApplication:
    # On a classroom's network a machine has names and addresses that it cannot know itself.
    any_name = host in EVERY_ADDRESS and not settings.PUBLIC_URL
    settings.ALLOWED_HOSTS.append("*" if any_name else f"[{host}]" if ":" in host else host)
    application = create_application()
    _favour_short_requests(only_saves)
    return application


def _favour_short_requests(only_saves: bool) -> None:
    """Keeps a long request, such as the checks of a novel, from holding up those beside it."""
    # A request lets go of the interpreter at each query, and would wait 5 ms to get it back.
    # Among saves alone none holds it for long, and switching so often costs a third more CPU.
    if not only_saves:
        sys.setswitchinterval(0.0002)
    # A full garbage collection stops every thread. Let it skip Django itself.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
