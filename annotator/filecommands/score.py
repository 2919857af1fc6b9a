"""Scores a response against a key. Mentions are aligned by their position among the tokens."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotator.filecommands.files import load, tell
from annotator.filecommands.terminal import figures_table, percent, show
from coref.metrics import TITLES, Tally, compare, pair_documents
from coref.translation import gettext


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("key", type=Path, metavar="KEY")
    parser.add_argument("response", type=Path, metavar="RESPONSE")
    parser.add_argument("--json", action="store_true", help=gettext("print fractions, as JSON"))
    parser.add_argument(
        "--no-singletons",
        dest="singletons",
        action="store_false",
        help=gettext("leave out entities of one mention, on both sides"),
    )


def run(options: Namespace) -> None:
    notes: list[str] = []
    pairs = pair_documents(load(options.key), load(options.response), notes)
    tell(notes)
    tally = sum((compare(*pair, singletons=options.singletons) for pair in pairs), Tally())
    scores = {name: vars(tally.score(name)) for name in TITLES}
    if options.json:
        print(json.dumps({**scores, "conll": tally.conll}, indent=2))
        return
    table = figures_table(gettext("Measure"), gettext("Recall"), gettext("Precision"), "F1")
    for name, score in scores.items():
        table.add_row(gettext(TITLES[name]), *map(percent, score.values()))
    table.add_row("CoNLL", "", "", percent(tally.conll))
    show(table)
