"""Runs the `paatra` command. File commands need no Django, and the rest are Django's."""

import gc
import io
import os
import sys
from importlib import import_module

from annotator import filecommands
from coref.translation import gettext

_OVERVIEW = """\
usage: paatra COMMAND [options]

Run Paatra:
  serve      migrate the database, then serve the app with a worker
  worker     run background jobs
  adduser    create an account and print its password
  promote    make an account an administrator
  resetlink  print a one-time link for a forgotten password
  token      print a new API token for an account
  backup     write everything to one file, while the server runs
  restore    check a backup, and load it
  getparser  download Stanza's Hindi model

Work on files, with no database:
{file_commands}

`paatra COMMAND --help` lists a command's options, and `paatra help` Django's own commands."""


def main() -> None:
    # PyTorch's threads otherwise spin while they wait, which is slow on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    gc.set_threshold(50_000)  # by default, collecting takes a fifth of a command's time
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack Devanagari, or even "³"
        sys.stdout.reconfigure(errors="backslashreplace")
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if command in ("-h", "--help"):
        rows = (
            f"  {name:<10} {gettext(summary)}" for name, summary in filecommands.COMMANDS.items()
        )
        print(_OVERVIEW.format(file_commands="\n".join(rows)))
    elif command in filecommands.COMMANDS:
        filecommands.run(command, sys.argv[2:])
    else:
        _run_in_django()


def _run_in_django() -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"The data folder cannot be used ({error}). PAATRA_DATA_DIR chooses another.")
    execute_from_command_line(["paatra", *sys.argv[1:]])
