"""Runs the web processes and workers beside `serve`, and ends them however it ends."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread

logger = logging.getLogger(__name__)

_SECONDS_BEFORE_RESTART = 1


@contextmanager
def supervise(commands: Sequence[Sequence[str]], files: Sequence[int] = ()) -> Iterator[None]:
    """Runs each `paatra` command, and again whenever it ends, until the block does.

    Each inherits the open `files`.
    """
    read_end, write_end = os.pipe()
    ending = Event()

    def keep(arguments: Sequence[str]) -> None:
        # Without -P, a coref.py in the user's folder would be imported in place of Paatra's.
        command = (sys.executable, "-P", "-m", "annotator", *arguments)
        while True:
            # Not a session of its own: Linux would give it an equal share, however nice it is.
            status = subprocess.call(command, stdin=read_end, pass_fds=files, process_group=0)
            if ending.wait(_SECONDS_BEFORE_RESTART):
                return
            logger.warning("Starting `%s` again: it ended with %s", " ".join(arguments), status)

    keepers = [Thread(target=keep, args=(command,), daemon=True) for command in commands]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        ending.set()
        os.close(write_end)
        for keeper in keepers:
            keeper.join()


def on_parent_exit(act: Callable[[], object]) -> None:
    """Calls `act` when standard input closes, which `serve` holds open for as long as it lives."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        act()

    Thread(target=wait, daemon=True).start()
