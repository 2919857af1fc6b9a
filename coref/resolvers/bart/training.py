"""Grows the trees from gold entities."""

from collections.abc import Iterator, Sequence

from coref.document import Document
from coref.resolvers.bart.features import COLUMNS, SOON, table
from coref.resolvers.bart.markables import Markable, markables
from coref.resolvers.bart.tree import Tree
from coref.resolvers.evidence import Evidence, first_mentions
from coref.resolvers.partitions import unlinked


def instances(entities: Sequence[int]) -> Iterator[tuple[int, int, bool]]:
    """Pairs an anaphor with its closest antecedent and each mention between, as Soon does."""
    latest: dict[int, int] = {}
    for anaphor, entity in enumerate(entities):
        for other in range(latest.get(entity, anaphor), anaphor):
            yield other, anaphor, other == latest[entity]
        latest[entity] = anaphor


def grow(documents: Sequence[Document]) -> tuple[Tree, Tree]:
    """Grows one tree with all thirteen features, and the baseline with Soon's only."""
    pairs: list[tuple[Markable, Markable]] = []
    links = []
    for document in documents:
        marked = markables(Evidence(unlinked(document)))
        for antecedent, anaphor, link in instances(first_mentions(document.annotation)):
            pairs.append((marked[antecedent], marked[anaphor]))
            links.append(link)
    rows = table(pairs)
    return Tree.grown(rows, links, list(COLUMNS)), Tree.grown(rows, links, SOON)
