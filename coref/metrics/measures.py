"""The coreference measures, as defined for predicted mentions by Pradhan et al. (2014).

Each is computed from how many mentions each key entity shares with each response entity, and
gives counts that can be summed over documents before any division.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

Partition = Sequence[Collection[Hashable]]


@dataclass(frozen=True)
class Counts:
    """A measure's counts.

    Recall is `recalled / in_key`, and precision is `correct / in_response`.
    """

    recalled: float = 0
    in_key: float = 0
    correct: float = 0
    in_response: float = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.recalled + other.recalled,
            self.in_key + other.in_key,
            self.correct + other.correct,
            self.in_response + other.in_response,
        )


@dataclass(frozen=True)
class Overlap:
    """The sizes of both sides' entities, and the mentions shared by each pair that has any."""

    key: list[int]
    response: list[int]
    shared: dict[tuple[int, int], int]

    @classmethod
    def of(cls, key: Partition, response: Partition) -> "Overlap":
        home = {mention: index for index, entity in enumerate(response) for mention in entity}
        pairs = ((k, home[m]) for k, entity in enumerate(key) for m in entity if m in home)
        return cls([len(e) for e in key], [len(e) for e in response], Counter(pairs))

    def cells(self) -> Iterator[tuple[int, int, int]]:
        """Yields the number shared, the key entity's size and the response entity's size."""
        return ((n, self.key[k], self.response[r]) for (k, r), n in self.shared.items())


def mentions(overlap: Overlap) -> Counts:
    shared = sum(overlap.shared.values())
    return Counts(shared, sum(overlap.key), shared, sum(overlap.response))


def muc(overlap: Overlap) -> Counts:
    links = sum(n - 1 for n in overlap.shared.values())
    key, response = overlap.key, overlap.response
    return Counts(links, sum(key) - len(key), links, sum(response) - len(response))


def bcub(overlap: Overlap) -> Counts:
    return Counts(
        sum(n * n / key for n, key, _ in overlap.cells()),
        sum(overlap.key),
        sum(n * n / response for n, _, response in overlap.cells()),
        sum(overlap.response),
    )


def ceafm(overlap: Overlap) -> Counts:
    best = _best_alignment(overlap, lambda n, key, response: n)
    return Counts(best, sum(overlap.key), best, sum(overlap.response))


def ceafe(overlap: Overlap) -> Counts:
    best = _best_alignment(overlap, lambda n, key, response: 2 * n / (key + response))
    return Counts(best, len(overlap.key), best, len(overlap.response))


def lea(overlap: Overlap) -> Counts:
    """Counts LEA (Moosavi and Strube, 2016). A singleton has one link, to itself."""

    def resolved(n: int, own: int, other: int) -> float:
        return own * comb(n, 2) / comb(own, 2) if own > 1 else float(other == 1)

    return Counts(
        sum(resolved(n, key, response) for n, key, response in overlap.cells()),
        sum(overlap.key),
        sum(resolved(n, response, key) for n, key, response in overlap.cells()),
        sum(overlap.response),
    )


def links(overlap: Overlap) -> Counts:
    """Counts BLANC's first half: the pairs of mentions that corefer."""
    both = _pairs(overlap.shared.values())
    return Counts(both, _pairs(overlap.key), both, _pairs(overlap.response))


def non_links(overlap: Overlap) -> Counts:
    """Counts BLANC's second half: the pairs of mentions that do not corefer."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), n in overlap.shared.items():
        by_key[k] += n
        by_response[r] += n
    linked = _pairs(by_key.values()) + _pairs(by_response.values())
    both = comb(by_key.total(), 2) - linked + _pairs(overlap.shared.values())
    key, response = (comb(sum(side), 2) - _pairs(side) for side in (overlap.key, overlap.response))
    return Counts(both, key, both, response)


def _pairs(sizes: Collection[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _best_alignment(overlap: Overlap, similarity: Callable[[int, int, int], float]) -> float:
    from scipy.optimize import linear_sum_assignment  # slow to import, and only needed here

    table = np.zeros((len(overlap.key), len(overlap.response)))
    for pair, cell in zip(overlap.shared, overlap.cells(), strict=True):
        table[pair] = similarity(*cell)
    return float(table[linear_sum_assignment(table, maximize=True)].sum())
