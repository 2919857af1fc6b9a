"""MC-SAT (Poon and Domingos, 2006) over partitions.

Each step keeps every satisfied clause with probability 1 − e^−|w|, and then moves uniformly among
the partitions that satisfy the kept clauses. Sampling those with a SAT solver is slow and biased.
A clause of weight 10 is let go once in 22,000 steps, so MC-SAT alone would never cross between
two equally good worlds; a Gibbs sweep after each step does, and keeps the same distribution.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from coref.mln.clusters import Clusters
from coref.mln.network import Component


def worlds(component: Component, start: list[int], random: Random) -> Iterator[list[int]]:
    """Yields an endless chain of worlds, each a label for every node."""
    neighbours: list[list[tuple[int, float]]] = [[] for _ in component.roots]
    for (a, b), weight in component.weights.items():
        neighbours[a].append((b, weight))
        neighbours[b].append((a, weight))
    keeping = [(a, b, w > 0, -math.expm1(-abs(w))) for (a, b), w in component.weights.items()]
    labels = start
    while True:
        blocks = Clusters(component.apart)
        for a, b, same, chance in keeping:
            if (labels[a] == labels[b]) == same and random.random() < chance:
                if same:
                    blocks.join(a, b)
                else:
                    blocks.separate(a, b)
                    blocks.separate(b, a)
        block_of = blocks.labels()
        world = _World(labels)
        moved = {
            root: world.move(labels[root], blocks.members[root], blocks.apart[root], {}, random)
            for root in dict.fromkeys(block_of)
        }
        labels = [moved[root] for root in block_of]

        for node, edges in enumerate(neighbours):
            gains: dict[int, float] = defaultdict(float)
            for other, weight in edges:
                gains[labels[other]] += weight
            labels[node] = world.move(labels[node], 1 << node, component.apart[node], gains, random)
        yield labels


class _World:
    def __init__(self, labels: list[int]) -> None:
        self.members: dict[int, int] = defaultdict(int)
        for node, label in enumerate(labels):
            self.members[label] |= 1 << node

    def move(
        self, label: int, nodes: int, apart: int, gains: dict[int, float], random: Random
    ) -> int:
        """Moves nodes to a cluster that they may join, or a new one, in proportion to e^gain."""
        self.members[label] ^= nodes
        if not self.members[label]:
            del self.members[label]
        unused = next(n for n in range(len(self.members) + 1) if n not in self.members)
        options = [option for option, members in self.members.items() if not members & apart]
        scores = [*(gains.get(option, 0.0) for option in options), 0.0]
        top = max(scores)
        [chosen] = random.choices([*options, unused], [math.exp(score - top) for score in scores])
        self.members[chosen] |= nodes
        return chosen
