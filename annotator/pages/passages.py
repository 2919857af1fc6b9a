"""Draws the text around an adjudicator's question, with what is already agreed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from coref.adjudication import Outcome
from coref.annotation import Mention
from coref.metrics.counterparts import Spans
from coref.text import wording
from coref.text.excerpts import marked_runs

_COLOURS = 8


class Run(NamedTuple):
    """Holds words, their CSS classes, and the name and class of each chain that they end in."""

    words: str
    marks: list[str]
    labels: list[tuple[str, str]]


def chain_name(chain: Sequence[Mention], outcome: Outcome, content: str) -> str | None:
    """Gives the words of the entity's canonical mention, if that is in this part of its chain."""
    canonical = outcome.annotation.entity[chain[0].entity].canonical
    return next((wording(content, one.spans) for one in chain if one.id == canonical), None)


def passage(outcome: Outcome, content: str, marks: Mapping[str, Iterable[Spans]]) -> list[Run]:
    """Cuts the text into runs, with the agreed chains in colour and the question's own `marks`."""
    agreed: dict[str, list[Spans]] = defaultdict(list)
    labels = defaultdict(list)
    for number, chain in enumerate(sorted(outcome.agreed, key=len, reverse=True)):
        name = chain_name(chain, outcome, content)
        colour = f"chain-{number % _COLOURS}" if len(chain) > 1 else "chain-alone"
        for mention in chain:
            agreed[colour].append(mention.spans)
            if name and wording(content, mention.spans) != name:
                labels[mention.spans[-1].end].append((name, colour))
    runs, end = [], 0
    for words, classes in marked_runs(content, {**agreed, **marks}):
        end += len(words)
        runs.append(Run(words, classes, labels[end]))
    return runs
