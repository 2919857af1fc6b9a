"""Commands that work on files. They need no database, and write no data folder."""

import sys
from argparse import ArgumentParser
from importlib import import_module
from typing import NoReturn

from coref.errors import InputError

COMMANDS = {
    "convert": "write a file in another format",
    "resolve": "link the mentions of a file",
    "train": "fit the link model to gold",
    "evaluate": "compare every resolver on gold",
    "score": "score a response against a key",
    "agree": "measure how far annotators agree",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See --help.\n")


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
        parser.exit(130, f"paatra {name}: Interrupted.\n")
