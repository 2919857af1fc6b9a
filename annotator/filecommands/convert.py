"""Writes a file, or the files of a zip or a folder, in another format.

The endings choose the formats, unless they are named.
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotator.filecommands.files import load_some, refusal, require_writable, save, tell
from coref.errors import InputError
from coref.formats import READABLE, WRITABLE
from coref.translation import gettext


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, metavar="IN", help=gettext("a file, a zip, a folder or a wiki page")
    )
    parser.add_argument("output", metavar="OUT", help=gettext("a file, a zip or a folder/"))
    parser.add_argument("--from", dest="source", choices=[entry.name for entry in READABLE])
    parser.add_argument("--to", dest="target", choices=[entry.name for entry in WRITABLE])
    parser.add_argument(
        "--language", metavar="CODE", help=gettext("for a file that does not name one")
    )
    parser.add_argument(
        "--chapters", action="store_true", help=gettext("split each plain text at its headings")
    )


def run(options: Namespace) -> None:
    output = Path(options.output)
    require_writable(output, options.target)
    documents, problems = load_some(
        options.input, options.source, options.language, chapters=options.chapters
    )
    if not documents:
        tell(problems[1:])
        raise refusal(problems)
    tell(problems)
    if options.output.endswith(("/", os.sep)):
        output.mkdir(exist_ok=True)
    save(documents, output, options.target)
    if problems:
        raise InputError(
            gettext(
                "Files refused: %(problems)s. The others were written.",
                problems=f"{len(problems):,}",
            )
        )
