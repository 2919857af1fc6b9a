"""Tries every rule that depends on no link, for all mentions at once.

A set of rules is the bits of an integer, in the order of `RULES`.
"""

from collections.abc import Hashable, Iterable
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from coref.resolvers.evidence import Evidence
from coref.resolvers.link.features import MentionFeatures, extract_features
from coref.resolvers.link.pairs import Pairs, candidates
from coref.resolvers.link.rules import RULES
from coref.resolvers.link.rules.shapes import EntityRule, NewRule, PairRule
from coref.resolvers.link.wording import Flags, Wordings, numbers

_BYTES = (len(RULES) + 7) // 8

# For each rule, itself and the weaker grades of its ladder.
IMPLIED = [
    [j for j, other in enumerate(RULES) if j == i or (j > i and rule.ladder == other.ladder != "")]
    for i, rule in enumerate(RULES)
]


class Grounding:
    """The rules that fire, for each mention and, in `between`, for each of its candidates."""

    def __init__(self, evidence: Evidence) -> None:
        self.wordings = wordings = Wordings(evidence)
        self.features = features = extract_features(evidence, wordings)
        self.forms: list[int] = features.form.tolist()
        self.owned = _owned(features, wordings)
        self.candidates = candidates(evidence, wordings)
        counts = list(map(len, self.candidates))
        later, earlier = np.repeat(features.index, counts), numbers(chain(*self.candidates))
        pairs = Pairs(evidence, wordings, features.take(later), features.take(earlier))

        fired = _packed({n: r.holds(pairs) for n, r in enumerate(RULES) if isinstance(r, PairRule)})
        self.between = [fired[a:b] for a, b in pairwise(accumulate(counts, initial=0))]
        self.new = _packed(
            {n: r.holds(features) for n, r in enumerate(RULES) if isinstance(r, NewRule)}
        )
        about_entities = {n: r for n, r in enumerate(RULES) if isinstance(r, EntityRule)}
        self.asks = _packed({n: rule.such(features) for n, rule in about_entities.items()})
        self.offers = _packed({n: rule.has(features) for n, rule in about_entities.items()})


class Owned(NamedTuple):
    """A noun after a genitive, which is the mention `owner`. Synonyms have one `noun`."""

    owner: int
    noun: Hashable
    kin: bool


def _owned(features: MentionFeatures, wordings: Wordings) -> dict[int, Owned]:
    found = {}
    for n in np.flatnonzero(features.owner_index >= 0).tolist():
        wording = wordings.all[features.wording[n]]
        noun = (wording.noun_class or wording.stems[-1:], int(features.sex[n]))
        found[n] = Owned(int(features.owner_index[n]), noun, bool(features.kin[n]))
    return found


def _packed(columns: dict[int, Flags]) -> list[int]:
    table = np.zeros((_BYTES, max(map(len, columns.values()))), dtype=np.uint8)
    for rule, column in columns.items():
        for implied in IMPLIED[rule]:
            table[implied // 8] |= column.view(np.uint8) * np.uint8(1 << implied % 8)
    rows = np.ascontiguousarray(table[::-1].T).view(f"V{_BYTES}").ravel().tolist()
    return list(map(int.from_bytes, rows))


def unpacked(rule_sets: Iterable[int]) -> Flags:
    """Returns a table with a row for each set, and a column for each rule."""
    packed = b"".join([rules.to_bytes(_BYTES, "little") for rules in rule_sets])
    table = np.frombuffer(packed, np.uint8).reshape(-1, _BYTES)
    return np.unpackbits(table, axis=1, count=len(RULES), bitorder="little").view(bool)
