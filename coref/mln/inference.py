"""Runs MAP and marginal inference over a whole network."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

import numpy as np
from numpy.typing import NDArray

from coref.mln.clusters import Clusters
from coref.mln.maxsat import best_world, contradictory, greedy_world
from coref.mln.mcsat import worlds
from coref.mln.network import Clause, components

SOFTENED_WEIGHT = 20.0
_BURN_IN = 10


@dataclass(frozen=True)
class Inference:
    """The result of inference: `best` is the MAP world, and `samples` has a world in each row.

    A world is a label for each item.

    `softened` are the hard clauses that had to become soft. `exact` is false if MAP ran out of time
    somewhere, and `best` is only a good world there.
    """

    best: list[int]
    samples: NDArray[np.int64]
    softened: set[Clause]
    exact: bool

    def marginals(self, item: int) -> NDArray[np.float64]:
        """Returns, for every earlier item, the probability that it is the same as this one."""
        same = self.samples[:, :item] == self.samples[:, item, np.newaxis]
        return np.asarray(np.count_nonzero(same, axis=0) / len(self.samples))

    def likely_pairs(self, threshold: float) -> Iterator[tuple[float, int, int]]:
        """Finds enough pairs above the threshold to give their closure, with probabilities."""
        _, firsts, twins = np.unique(self.samples, axis=1, return_index=True, return_inverse=True)
        for item, first in enumerate(firsts[twins].tolist()):
            if first != item:
                yield 1.0, first, item
                continue
            marginals = self.marginals(item)
            for other in np.flatnonzero(marginals > threshold).tolist():
                if firsts[twins[other]] == other:
                    yield float(marginals[other]), other, item


def infer(
    given: Clusters,
    clauses: Sequence[Clause],
    *,
    samples: int,
    seed: int,
    seconds: float = 10.0,
    progress: Callable[[float], None] = lambda done: None,
) -> Inference:
    """Finds the MAP world and samples. `given` holds in each, whatever the hard clauses say."""
    hard = [clause for clause in clauses if math.isinf(clause.weight)]
    softened = contradictory(given, hard)
    clusters = given.copy()
    soft = []
    for clause in clauses:
        if clause in softened:
            soft.append(replace(clause, weight=math.copysign(SOFTENED_WEIGHT, clause.weight)))
        elif math.isfinite(clause.weight):
            soft.append(clause)
        elif clause.weight > 0:
            clusters.join(clause.a, clause.b)
        else:
            clusters.separate(clause.a, clause.b)

    random = Random(seed)
    best = np.arange(len(clusters))
    drawn = np.tile(best, (samples, 1))
    exact = True
    parts = components(clusters, soft)
    total, done = sum(len(part.roots) for part in parts), 0
    # Small parts first, so that a hard one cannot use up their time.
    for part in sorted(parts, key=lambda part: len(part.weights)):
        began = time.monotonic()
        world = best_world(part, seconds)
        seconds -= time.monotonic() - began
        exact = exact and world is not None
        world = world or greedy_world(part)
        roots = np.array(part.roots)
        best[roots] = roots[world]
        chain = islice(worlds(part, world, random), _BURN_IN, _BURN_IN + samples)
        for row, sample in enumerate(chain):
            drawn[row, roots] = roots[sample]
            progress((done + len(roots) * (row + 1) / samples) / total)
        done += len(roots)
    labels = clusters.labels()
    return Inference(best[labels].tolist(), drawn[:, labels], softened, exact)
