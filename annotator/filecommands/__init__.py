"""Commands that work on files. They need no database, and write no data folder."""

import sys
from argparse import ArgumentParser
from importlib import import_module
from typing import NoReturn

from coref.errors import InputError
from coref.translation import gettext, gettext_noop

COMMANDS = {
    "convert": gettext_noop("write a file in another format"),
    "resolve": gettext_noop("find and link the mentions of a file"),
    "train": gettext_noop("fit the link model to gold"),
    "evaluate": gettext_noop("compare every resolver on gold"),
    "score": gettext_noop("score a response against a key"),
    "agree": gettext_noop("measure how far annotators agree"),
    "getencoder": gettext_noop("download the encoder of the shipped model"),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(
            2,
            gettext("%(command)s: %(problem)s. See --help.", command=self.prog, problem=message)
            + "\n",
        )


def run(name: str, arguments: list[str]) -> None:
    """Runs a command, which is a module with `configure(parser)` and `run(options)`."""
    command = import_module(f"{__name__}.{name}")
    parser = _Parser(f"paatra {name}", description=command.__doc__)
    command.configure(parser)
    try:
        command.run(parser.parse_args(arguments))
    except InputError as error:
        sys.exit(f"paatra {name}: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"paatra {name}: {place}{error.strerror or error}")
    except KeyboardInterrupt:
        parser.exit(130, f"paatra {name}: " + gettext("Interrupted.") + "\n")
