"""A real `paatra serve`, with its worker, on a free loopback port."""

import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from tests.support import environment, lacking


@dataclass
class Server:
    url: str
    logins: dict
    process: subprocess.Popen

    def web_processes(self):
        children = psutil.Process(self.process.pid).children()
        web = [one for one in children if is_alive(one) and "web" in one.cmdline()]
        return web or [psutil.Process(self.process.pid)]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def free_port():
    try:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return probe.getsockname()[1]
    except OSError as error:
        lacking(f"no server can listen on loopback: {error}")


@contextmanager
def serving(data_dir, *options, port=0, log=None, processes=1, **variables):
    """One process is the quickest to start. With `processes=None` it runs as many as it likes."""
    command = [sys.executable, "-m", "annotator", "serve", "--port", str(port), *options]
    command += [f"--processes={processes}"] if processes else []
    env = environment(data_dir, **variables)
    # A shell makes what it runs in the background deaf to Ctrl+C, and children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=log, text=True
    ) as process:
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                line = process.stdout.readline()
                assert line, "the server ended before it was ready"
                printed += line
            url = re.search(r"http://127\.0\.0\.1:\d+", printed)[0]
            yield Server(url, dict(re.findall(r"(demo-\w+) +(\w+)", printed)), process)
        finally:
            process.terminate()
