"""Sums the measures over documents and turns them into recall, precision and F1."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from itertools import starmap
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from coref.metrics import measures
from coref.metrics.measures import Counts, Overlap, Partition
from coref.translation import gettext_noop

TITLES = {
    "mentions": gettext_noop("Mentions"),
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAFm",
    "ceafe": "CEAFe",
    "blanc": "BLANC",
    "lea": "LEA",
}
_MEASURES = (
    measures.mentions,
    measures.muc,
    measures.bcub,
    measures.ceafm,
    measures.ceafe,
    measures.lea,
    measures.links,
    measures.non_links,
)


@dataclass(frozen=True)
class Score:
    recall: float
    precision: float
    f1: float

    @classmethod
    def of(cls, counts: Counts) -> "Score":
        """Divides the counts. A ratio with nothing to count is 0, as in the reference scorer."""
        recall = counts.recalled / counts.in_key if counts.in_key else 0.0
        precision = counts.correct / counts.in_response if counts.in_response else 0.0
        f1 = 2 * recall * precision / (recall + precision) if recall + precision else 0.0
        return cls(recall, precision, f1)


@dataclass(frozen=True)
class Tally:
    """Every measure's counts. Add the tallies of documents to score a corpus."""

    counts: dict[str, Counts] = field(
        default_factory=lambda: {measure.__name__: Counts() for measure in _MEASURES}
    )

    @classmethod
    def of(cls, key: Partition, response: Partition, *, singletons: bool = True) -> "Tally":
        if not singletons:
            key, response = ([e for e in side if len(e) > 1] for side in (key, response))
        overlap = Overlap.of(key, response)
        return cls({measure.__name__: measure(overlap) for measure in _MEASURES})

    @classmethod
    def of_matched(
        cls, key: Partition, response: Partition, counterparts: Mapping[Hashable, Hashable]
    ) -> "Tally":
        """Counts with each mention that has a counterpart standing for that one."""

        def seen_from(side: Partition, other: Partition) -> "Tally":
            return cls.of([[counterparts.get(m, m) for m in entity] for entity in side], other)

        counts, back = seen_from(key, response).counts, seen_from(response, key).counts
        for name in ("mentions", "muc", "bcub", "lea"):  # which count each side on its own
            counts[name] = replace(counts[name], correct=back[name].recalled)
        return cls(counts)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally({name: counts + other.counts[name] for name, counts in self.counts.items()})

    @classmethod
    def weighted_sums(cls, tallies: Sequence["Tally"], times: NDArray[np.int64]) -> list["Tally"]:
        """Returns a sum for each row of `times`, which says how often each tally counts in it."""
        table = np.array(
            [[astuple(counts) for counts in tally.counts.values()] for tally in tallies]
        )
        sums = np.tensordot(times, table, axes=1).tolist()
        return [cls(dict(zip(cls().counts, starmap(Counts, rows), strict=True))) for rows in sums]

    def score(self, name: str, *, as_corefud: bool = False) -> Score:
        """Returns the score for one of `TITLES`. The CorefUD scorer has its own rule for BLANC."""
        if name != "blanc":
            return Score.of(self.counts[name])
        # Luo et al. (2014): a half that the key has nothing of is left out of the mean.
        both = (self.counts["links"], self.counts["non_links"])
        halves = [Score.of(c) for c in both if c.in_key or (as_corefud and c.in_response)]
        if not halves:
            return Score(0.0, 0.0, 0.0)
        return Score(
            *map(fmean, zip(*((s.recall, s.precision, s.f1) for s in halves), strict=True))
        )

    @property
    def conll(self) -> float:
        return fmean(self.score(name).f1 for name in ("muc", "bcub", "ceafe"))
