"""Who appears with whom and who speaks to whom, as networkx graphs and their files."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from enum import StrEnum
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

import regex

from coref.exploring.tables import Table, to_csv

if TYPE_CHECKING:
    from networkx import Graph

FORMATS = ("graphml", "gexf", "csv")
_NOT_IN_XML = regex.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Relation(StrEnum):
    TOGETHER = "together"
    SPEECH = "speech"


class Node(NamedTuple):
    key: str
    label: str
    type: str
    mentions: int


class Edge(NamedTuple):
    source: str
    target: str
    weight: int


def network(
    nodes: Iterable[Node], contacts: Iterable[tuple[str, str, Hashable]], relation: Relation
) -> "Graph[str]":
    """A contact is two keys and a place. An edge's weight is the number of its places."""
    import networkx as nx  # slow to import

    graph: Graph[str] = nx.DiGraph() if relation is Relation.SPEECH else nx.Graph()
    for node in nodes:
        label, type_ = (_NOT_IN_XML.sub("\ufffd", text) for text in (node.label, node.type))
        graph.add_node(node.key, label=label, type=type_, mentions=node.mentions)
    places = defaultdict(set)
    for one, other, place in contacts:
        if one != other:
            places[(one, other) if graph.is_directed() or one < other else (other, one)].add(place)
    graph.add_weighted_edges_from((*pair, len(where)) for pair, where in places.items())
    return graph


def edges_of(graph: "Graph[str]") -> list[Edge]:
    """Lists the edges, the heaviest first."""
    edges = (Edge(one, other, data["weight"]) for one, other, data in graph.edges(data=True))
    return sorted(edges, key=lambda edge: -edge.weight)


def core(graph: "Graph[str]", most_nodes: int, most_edges: int) -> list[Edge]:
    """Gives the heaviest edges among the most mentioned nodes that have any."""
    linked = [key for key in graph if graph.degree[key]]
    kept = set(sorted(linked, key=lambda key: -graph.nodes[key]["mentions"])[:most_nodes])
    edges = edges_of(graph)
    among = [edge for edge in edges if edge.source in kept and edge.target in kept]
    return among[:most_edges] or edges[: min(most_edges, most_nodes // 2)]


def write(graph: "Graph[str]", to: str) -> bytes:
    """Writes the whole graph in one of the `FORMATS`. The CSV is a list of edges for Gephi."""
    import networkx as nx  # slow to import

    if to == "csv":
        return to_csv([_edge_table(graph)])
    file = BytesIO()
    (nx.write_gexf if to == "gexf" else nx.write_graphml)(graph, file)
    return file.getvalue()


def _edge_table(graph: "Graph[str]") -> Table:
    direction = "Directed" if graph.is_directed() else "Undirected"
    rows: Sequence[tuple[str | int, ...]] = [
        (*edge, direction, *(graph.nodes[key]["label"] for key in (edge.source, edge.target)))
        for edge in edges_of(graph)
    ]
    columns = ("Source", "Target", "Weight", "Type", "Source name", "Target name")
    return Table("edges", "Edges", columns, rows)
