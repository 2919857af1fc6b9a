"""Scores a response against a key. Mentions are aligned by their position among the tokens."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotator.filecommands.files import load, tell
from annotator.filecommands.terminal import figures_table, percent, show
from coref.document import Document
from coref.metrics import TITLES, Match, Tally, compare, pair_documents
from coref.translation import gettext, ngettext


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
    parser.add_argument(
        "--match",
        choices=[match.value for match in Match],
        default=Match.EXACT.value,
        help=gettext(
            "how mentions match; head, with --no-singletons, is the CorefUD scorer’s default"
        ),
    )


def run(options: Namespace) -> None:
    notes: list[str] = []
    pairs = pair_documents(load(options.key), load(options.response), notes)
    match = Match(options.match)
    tell(notes + _about_heads(pairs, match))
    tallies = (compare(*pair, singletons=options.singletons, match=match) for pair in pairs)
    tally = sum(tallies, Tally())
    scores = {name: vars(tally.score(name, as_corefud=match is not Match.EXACT)) for name in TITLES}
    if options.json:
        print(json.dumps({**scores, "conll": tally.conll}, indent=2))
        return
    table = figures_table(gettext("Measure"), gettext("Recall"), gettext("Precision"), "F1")
    for name, score in scores.items():
        table.add_row(gettext(TITLES[name]), *map(percent, score.values()))
    table.add_row("CoNLL", "", "", percent(tally.conll))
    show(table)


def _about_heads(pairs: list[tuple[Document, Document]], match: Match) -> list[str]:
    """Says how many of the heads that this way of matching needs are not in the files."""
    sides = {Match.EXACT: 0, Match.PARTIAL: 1, Match.HEAD: 2}[match]
    count = sum(
        not mention.head and sum(len(one.text.tokens_in(span)) for span in mention.spans) > 1
        for pair in pairs
        for one in pair[:sides]
        for mention in one.annotation.mentions
    )
    note = ngettext(
        "%(count)s mention has no head. In CoNLL-U its first word is taken, and elsewhere its "
        "last.",
        "%(count)s mentions have no head. In CoNLL-U the first word is taken, and elsewhere the "
        "last.",
        count,
        count=count,
    )
    return [note] if count else []
