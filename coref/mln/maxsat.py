"""The most probable world, by MaxSAT, and the hard clauses that no world can satisfy.

Transitivity is never grounded: 300 mentions would need 13 million clauses. A solution is
checked instead, each cycle that breaks transitivity is added as a clause, and it is solved again.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from threading import Timer

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
from pysat.solvers import Solver

from coref.mln.clusters import Clusters, items
from coref.mln.network import Clause, Component, Pair

_SOLVER = "g3"
_CYCLES_PER_ROUND = 500


def best_world(component: Component, seconds: float) -> list[int] | None:
    """Returns a label for each node, or None if the time ran out.

    Weights are rounded to whole numbers, because RC2 stalls on finer ones.
    """
    variable = {pair: number for number, pair in enumerate(component.weights, start=1)}
    formula = WCNF()
    for pair, weight in component.weights.items():
        literal = variable[pair] if weight > 0 else -variable[pair]
        formula.append([literal], weight=max(1, round(abs(weight))))
    deadline = time.monotonic() + seconds
    with RC2(formula, solver=_SOLVER) as solver:
        while (left := deadline - time.monotonic()) > 0:
            timer = Timer(left, solver.interrupt)
            timer.start()
            try:
                model = solver.compute(expect_interrupt=True)
            finally:
                timer.cancel()
                timer.join()
            if model is None:
                break
            true = set(model)
            cycles = list(islice(_cycles(variable, true, component.apart), _CYCLES_PER_ROUND))
            if not cycles:
                return _closure(component, (pair for pair in variable if variable[pair] in true))
            for cycle in cycles:
                solver.add_clause(cycle)
    return None


def greedy_world(component: Component) -> list[int]:
    """Returns a world that keeps the constraints, from the heaviest links first."""
    links = (pair for pair, weight in component.weights.items() if weight > 0)
    return _closure(component, sorted(links, key=lambda pair: -component.weights[pair]))


def _closure(component: Component, links: Iterable[Pair]) -> list[int]:
    clusters = Clusters(component.apart)
    for a, b in links:
        clusters.join(a, b)
    return clusters.labels()


def contradictory(clusters: Clusters, hard: Sequence[Clause]) -> set[Clause]:
    """Finds the hard clauses that contradict the others, from unsatisfiable cores.

    The rest can all hold at once.
    """
    dropped: set[Clause] = set()
    variable: dict[Pair, int] = {}
    claims: dict[int, list[Clause]] = {}
    for clause in hard:
        a, b = sorted((clusters.root(clause.a), clusters.root(clause.b)))
        if a == b or not clusters.can_join(a, b):
            if (a == b) != (clause.weight > 0):
                dropped.add(clause)
            continue
        number = variable.setdefault((a, b), len(variable) + 1)
        claims.setdefault(number if clause.weight > 0 else -number, []).append(clause)

    labels = clusters.labels()
    joined = {root for pair, number in variable.items() if number in claims for root in pair}
    relevant = sum(clusters.members[root] for root in joined)
    apart = [0] * len(labels)
    for root in joined:
        apart[root] = sum({1 << labels[item] for item in items(clusters.apart[root] & relevant)})

    with Solver(name=_SOLVER) as solver:
        while True:
            if not solver.solve(assumptions=list(claims)):
                for literal in solver.get_core():
                    dropped.update(claims.pop(literal))
            elif cycles := list(islice(_cycles(variable, set(claims), apart), _CYCLES_PER_ROUND)):
                solver.append_formula(cycles)
            else:
                return dropped


def _cycles(variable: dict[Pair, int], true: set[int], apart: Sequence[int]) -> Iterator[list[int]]:
    """Yields a clause for each pair that must differ although a path of true links joins it."""
    import networkx as nx  # slow to import

    graph: nx.Graph[int] = nx.Graph()
    graph.add_edges_from(pair for pair, number in variable.items() if number in true)
    group: dict[int, int] = {}
    for nodes in nx.connected_components(graph):
        group |= dict.fromkeys(nodes, sum(1 << node for node in nodes))

    def broken_path(a: int, b: int) -> list[int]:
        path = nx.bidirectional_shortest_path(graph, a, b)
        return [-variable[min(step), max(step)] for step in pairwise(path)]

    for node, members in group.items():
        for other in islice(items(apart[node] & members), 1):
            yield broken_path(node, other)
    for (a, b), number in variable.items():
        if -number in true and group.get(a, 0) >> b & 1:
            yield [*broken_path(a, b), number]
