"""Runs a `paatra` command in a process of its own, forked from one that has the libraries loaded.

Importing them is most of a short command's time. Nothing of the app is loaded beforehand, so each
command reads its settings and sets up Django as it does for a user.
"""

import os
import sys
from multiprocessing import get_context
from subprocess import CompletedProcess
from tempfile import NamedTemporaryFile

_FORKING = get_context("forkserver")
_FORKING.set_forkserver_preload(
    """
    coref.checks coref.corrections coref.exploring.statistics coref.formats coref.metrics.agreement
    coref.suggesters django.contrib.auth.hashers django.core.management.commands.migrate
    django.db.backends.postgresql.base django.db.backends.sqlite3.base django.shortcuts
    pytest redis rq tests.forking
    """.split()  # noqa: SIM905
)


def forked(*arguments, env):
    with NamedTemporaryFile("r") as output, NamedTemporaryFile("r") as errors:
        command = ["paatra", *map(str, arguments)]
        process = _FORKING.Process(target=_run, args=(command, env, output.name, errors.name))
        process.start()
        process.join(300)
        process.kill()
        return CompletedProcess(command, process.exitcode, output.read(), errors.read())


def _run(command, env, *streams):
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command
    for number, path in enumerate(streams, 1):
        os.dup2(os.open(path, os.O_WRONLY), number)
    from annotator.cli import main

    main()
