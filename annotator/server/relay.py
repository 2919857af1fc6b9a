"""Keeps saves in processes of their own, which pass every other request on.

Python runs one thread at a time, and a save waits for its turn again after each query. So beside
a request that computes for seconds, it would take many times as long, and on SQLite hold the write
lock meanwhile.
"""

import logging
import re
import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from multiprocessing.connection import Client, Connection
from threading import Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

logger = logging.getLogger(__name__)

_SAVE = re.compile(r"/api/v1/layers/\d+/operations/")
_LARGEST_SAVE = 32_000  # bytes, which hold a batch of some 200 commands
_UNDO = re.compile(rb'"(un|re)do"')  # which is as large as what it undoes


def keeping_saves(application: WSGIApplication, others: str, threads: int) -> WSGIApplication:
    """Answers saves in so many threads, and passes the rest to the socket at the path `others`."""
    pool = ThreadPoolExecutor(threads)  # each has a connection to the database

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body = environ["wsgi.input"].read()
        environ["wsgi.input"] = BytesIO(body)
        if not is_save(environ, body):
            return _pass_on(others, environ, body, start_response)
        chunks: list[bytes] = []
        pool.submit(_run, application, environ, start_response, chunks.append).result()
        return chunks

    return answer


def is_save(environ: WSGIEnvironment, body: bytes) -> bool:
    is_edit = environ["REQUEST_METHOD"] == "POST" and _SAVE.fullmatch(environ["PATH_INFO"])
    return bool(is_edit) and len(body) <= _LARGEST_SAVE and not _UNDO.search(body)


def answer_others(application: WSGIApplication, listener: socket.socket, threads: int) -> None:
    """Starts the threads that answer what is passed on. Whichever is idle takes a request."""

    def serve() -> None:
        while True:
            try:
                with Connection(listener.accept()[0].detach()) as line:
                    _answer(application, line)
            except (EOFError, ConnectionError):
                pass  # whoever asked has left
            except Exception:
                logger.exception("An answer was cut short")

    for _ in range(threads):
        Thread(target=serve, daemon=True).start()


def _pass_on(
    others: str, environ: WSGIEnvironment, body: bytes, start_response: StartResponse
) -> Iterator[bytes]:
    with Client(others) as line:
        line.send({name: value for name, value in environ.items() if isinstance(value, str)})
        line.send_bytes(body)
        start_response(*line.recv())
        yield from iter(line.recv_bytes, b"")


def _answer(application: WSGIApplication, line: Connection) -> None:
    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        line.send((status, headers))

    environ = line.recv() | {"wsgi.input": BytesIO(line.recv_bytes()), "wsgi.errors": sys.stderr}
    _run(application, environ, start_response, line.send_bytes)
    line.send_bytes(b"")


def _run(
    application: Any,
    environ: WSGIEnvironment,
    start_response: Callable[..., object],
    write: Callable[[bytes], object],
) -> None:
    with closing(application(environ, start_response)) as response:
        for chunk in filter(None, response):
            write(chunk)
