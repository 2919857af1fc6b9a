"""Turns the tree's verdicts on pairs into entities."""

from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from coref.errors import InputError
from coref.messages import message
from coref.resolvers.bart.features import COLUMNS, table
from coref.resolvers.bart.markables import Markable, markables
from coref.resolvers.bart.tree import TREE
from coref.resolvers.evidence import Evidence
from coref.resolvers.resolution import Resolution
from coref.suggestions import Advance, Options, SuggestedLink
from coref.translation import gettext

THRESHOLD = 0.4

_WINDOW = 40
_MOST_CANDIDATES = 3
_NO_REASON = message("bart.distance")


def resolve(evidence: Evidence, options: Options, advance: Advance) -> Resolution:
    if (tree := options.model.get(TREE)) is None:
        raise InputError(
            gettext("The bart resolver needs a trained model. Train one on your gold first.")
        )
    candidates, rows = evidence.derived(_pairs)
    probabilities = tree.probabilities(rows).tolist()
    clusters = evidence.decisions()
    firsts = clusters.labels()
    suggestions = []
    edges = pairwise(accumulate(map(len, candidates), initial=0))
    for anaphor, (start, stop) in enumerate(edges):
        if firsts[anaphor] != anaphor:
            continue
        likely = [row for row in range(start, stop) if probabilities[row] > THRESHOLD]
        if not options.closest_first:
            likely.sort(key=lambda row: -probabilities[row])
        by_entity: dict[int, tuple[int, int]] = {}
        for row in likely:
            if clusters.can_join(antecedent := candidates[anaphor][row - start], anaphor):
                by_entity.setdefault(clusters.root(antecedent), (antecedent, row))
        best = list(by_entity.values())[:_MOST_CANDIDATES]
        suggestions += [
            _suggest(evidence, anaphor, a, probabilities[row], rows[row]) for a, row in best
        ]
        if best:
            clusters.join(best[0][0], anaphor)
    return Resolution(clusters.labels(), suggestions)


def _pairs(evidence: Evidence) -> tuple[list[list[int]], NDArray[np.float32]]:
    """Returns each mention's candidates, closest first, and a row of features for each."""
    marked = markables(evidence)
    latest: dict[str, Markable] = {}
    candidates = []
    for anaphor in marked:
        edge, stems = max(0, anaphor.number - _WINDOW), anaphor.wording.stems
        further = {latest[stem].number for stem in stems if stem in latest}
        candidates.append(sorted(further | set(range(edge, anaphor.number)), reverse=True))
        latest |= dict.fromkeys(stems, anaphor)
    return candidates, table([(marked[i], j) for j in marked for i in candidates[j.number]])


def _suggest(
    evidence: Evidence, anaphor: int, antecedent: int, probability: float, row: NDArray[np.float32]
) -> SuggestedLink:
    m, a = (evidence.profiles[number].written for number in (anaphor, antecedent))
    fired = (c.reason for c, value in zip(COLUMNS.values(), row, strict=True) if c.reason and value)
    reasons = [message(code, mention=m, antecedent=a) for code in fired] or [_NO_REASON]
    return SuggestedLink(
        evidence.mentions[anaphor].id, evidence.mentions[antecedent].id, probability, reasons
    )
