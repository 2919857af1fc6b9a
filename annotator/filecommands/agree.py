"""Measures agreement among files that annotate the same texts, one file for each annotator."""

import json
from argparse import ArgumentParser, Namespace
from itertools import combinations, groupby
from pathlib import Path
from typing import Any

from annotator.filecommands.files import load, tell
from annotator.filecommands.terminal import figures_table, show, with_progress
from coref.document import Document
from coref.errors import InputError
from coref.metrics import TITLES, Tally, pair_documents
from coref.metrics.agreement import Figure, figures, measures, summed
from coref.metrics.alignment import comparable
from coref.metrics.alpha import alpha_counts
from coref.metrics.measures import Counts
from coref.metrics.pairs import pair_counts
from coref.translation import gettext, ngettext


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("first", type=Path, metavar="A")
    parser.add_argument("others", type=Path, metavar="B", nargs="+")
    parser.add_argument("--json", action="store_true", help=gettext("print fractions, as JSON"))


def run(options: Namespace) -> None:
    paths = [options.first, *options.others]
    pairs = list(combinations(range(len(paths)), 2))
    by_pair: dict[tuple[int, int], list[dict[str, float]]] = {pair: [] for pair in pairs}
    by_document = []
    for documents in with_progress(_aligned(paths), gettext("Comparing")):
        sides = comparable(documents)
        counted = [pair_counts(sides[i], sides[j]) for i, j in pairs]
        by_document.append(summed([*counted, alpha_counts(sides)]))
        for (i, j), counts in zip(pairs, counted, strict=True):
            by_pair[i, j].append(counts | alpha_counts([sides[i], sides[j]]))
    overall = figures(by_document, intervals=True)
    if options.json:
        each = [
            {"files": [str(paths[i]), str(paths[j])], **_as_data(counted, figures(counted))}
            for (i, j), counted in by_pair.items()
        ]
        more = {"pairs": each} if len(pairs) > 1 else {}
        print(json.dumps(_as_data(by_document, overall) | more, indent=2))
        return
    columns = {gettext("All") if len(pairs) > 1 else gettext("Agreement"): overall}
    if len(pairs) > 1:
        columns |= {
            gettext("%(one)s and %(other)s", one=i + 1, other=j + 1): figures(c)
            for (i, j), c in by_pair.items()
        }
        print(*(f"{number}: {path}" for number, path in enumerate(paths, 1)), sep="\n")
    _print(columns)


def _aligned(paths: list[Path]) -> list[tuple[Document, ...]]:
    """Pairs up the files' copies of each text."""
    first, *others = map(load, paths)
    notes: list[str] = []
    for path, documents in zip(paths[1:], others, strict=True):
        if len(documents) != len(first):
            raise InputError(
                ngettext(
                    "%(first)s has %(count)s document and %(path)s has %(documents)s. "
                    "Agreement needs the same texts in every file.",
                    "%(first)s has %(count)s documents and %(path)s has %(documents)s. "
                    "Agreement needs the same texts in every file.",
                    len(first),
                    first=paths[0],
                    count=len(first),
                    path=path,
                    documents=len(documents),
                )
            )
    matched = [[match for _, match in pair_documents(first, other, notes)] for other in others]
    tell(dict.fromkeys(notes))
    return list(zip(first, *matched, strict=True))


def _as_data(documents: list[dict[str, float]], found: dict[str, Figure]) -> dict[str, Any]:
    """Returns the scores, with the earlier file as the key, and the other figures."""
    total = summed(documents)
    tally = Tally(
        {
            name: Counts(**{part: total[f"all.{name}.{part}"] for part in vars(counts)})
            for name, counts in Tally().counts.items()
        }
    )
    scores = {**{name: vars(tally.score(name)) for name in TITLES}, "conll": tally.conll}
    return scores | {
        **{name: figure.value for name, figure in found.items() if name not in scores},
        "undefined": {name: f.undefined for name, f in found.items() if f.undefined},
        "intervals": {name: f.interval for name, f in found.items() if f.interval},
    }


def _print(columns: dict[str, dict[str, Figure]]) -> None:
    table = figures_table(gettext("Measure"), *columns)
    shown = measures(name for column in columns.values() for name in column)
    for group, names in groupby(shown, lambda name: shown[name].group):
        table.add_row(gettext(group), style="bold")
        for name in names:
            table.add_row(
                f"  {gettext(shown[name].title)}", *(_cell(c.get(name)) for c in columns.values())
            )
    show(table)
    reasons = (
        gettext(
            "%(measure)s is undefined where %(reason)s.",
            measure=gettext(shown[name].title),
            reason=gettext(figure.undefined),
        )
        for column in columns.values()
        for name, figure in column.items()
        if figure.undefined
    )
    for reason in dict.fromkeys(reasons):
        print(reason)


def _cell(figure: Figure | None) -> str:
    if figure is None or figure.value is None:
        return gettext("undefined")
    if not figure.interval:
        return f"{figure.value:.3f}"
    value, low, high = (f"{number:.3f}" for number in (figure.value, *figure.interval))
    return gettext("%(value)s (%(low)s to %(high)s)", value=value, low=low, high=high)
