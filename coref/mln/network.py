"""Ground clauses, and the independent parts that they fall into."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from coref.mln.clusters import Clusters, items

HARD = math.inf

Pair = tuple[int, int]


@dataclass(frozen=True)
class Clause:
    """A ground clause: items a and b are the same (positive weight) or differ (negative)."""

    a: int
    b: int
    weight: float


@dataclass(frozen=True)
class Component:
    """A part that can be solved alone. Its nodes stand for `roots`, and are numbered from 0.

    `apart` is symmetric. `weights` has the lower node first.
    """

    roots: list[int]
    apart: list[int]
    weights: dict[Pair, float]


def components(clusters: Clusters, clauses: Iterable[Clause]) -> list[Component]:
    """Splits the network into independent parts, with one node for each cluster."""
    import networkx as nx  # slow to import

    weights: dict[Pair, float] = defaultdict(float)
    graph: nx.Graph[int] = nx.Graph()
    for clause in clauses:
        a, b = sorted((clusters.root(clause.a), clusters.root(clause.b)))
        if a != b and clusters.can_join(a, b):
            weights[a, b] += clause.weight
            if clause.weight > 0:
                graph.add_edge(a, b)
    found: list[Component] = []
    place: dict[int, tuple[int, int]] = {}
    for roots in sorted(map(sorted, nx.connected_components(graph))):
        place |= {root: (len(found), node) for node, root in enumerate(roots)}
        found.append(Component(roots, _apart(clusters, roots), {}))
    for (a, b), weight in weights.items():
        if weight and a in place and b in place and place[a][0] == place[b][0]:
            found[place[a][0]].weights[place[a][1], place[b][1]] = weight
    return found


def _apart(clusters: Clusters, roots: list[int]) -> list[int]:
    node = {root: index for index, root in enumerate(roots)}
    everyone = sum(clusters.members[root] for root in roots)
    apart = [0] * len(roots)
    for a, root in enumerate(roots):
        for item in items(clusters.apart[root] & everyone):
            b = node[clusters.root(item)]
            apart[a] |= 1 << b
            apart[b] |= 1 << a
    return apart
