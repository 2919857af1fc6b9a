"""A decision tree as plain data. scikit-learn grows it, and is not needed to use it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, FiniteFloat

from coref.resolvers.bart.features import COLUMNS
from coref.suggestions.model import Part
from coref.translation import gettext

_SMALLEST_LEAF = 25


@dataclass(frozen=True)
class Node:
    """A pair goes to the node `low` if its column is at most `threshold`. A leaf has no column."""

    probability: Annotated[float, Field(ge=0, le=1)]
    column: str | None = None
    threshold: FiniteFloat = 0
    low: int = 0
    high: int = 0


@dataclass(frozen=True, eq=False)
class Tree:
    """A decision tree. The root is the first node, and children come after their parent."""

    nodes: Annotated[list[Node], Field(min_length=1)]

    def __post_init__(self) -> None:
        for number, node in enumerate(self.nodes):
            if node.column is not None and node.column not in COLUMNS:
                raise ValueError(
                    gettext("this Paatra does not know the feature “%(name)s”", name=node.column)
                )
            if node.column and not all(number < n < len(self.nodes) for n in (node.low, node.high)):
                raise ValueError(
                    gettext("node %(number)s of the tree leads nowhere", number=number)
                )

    @classmethod
    def grown(cls, rows: NDArray[np.float32], links: Sequence[bool], names: list[str]) -> "Tree":
        """Grows a tree from the named columns only."""
        from sklearn.tree import DecisionTreeClassifier  # takes a second

        chosen = rows[:, [list(COLUMNS).index(name) for name in names]]
        learner = DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=_SMALLEST_LEAF, random_state=0
        )
        tree = learner.fit(chosen, links).tree_
        positives = learner.decision_path(chosen).T @ np.array(links, dtype=int)
        # Laplace's correction, so that a large pure leaf outranks a small one.
        shares = ((positives + 1) / (tree.n_node_samples + 2)).round(4)
        columns = (shares, tree.feature, tree.threshold, tree.children_left, tree.children_right)
        return cls(
            [
                Node(share, names[column], round(threshold, 5), low, high)
                if low > 0
                else Node(share)
                for share, column, threshold, low, high in zip(
                    *(column.tolist() for column in columns), strict=True
                )
            ]
        )

    def probabilities(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        columns = dict(zip(COLUMNS, rows.T, strict=True))
        at = np.zeros(len(rows), dtype=int)
        for number, node in enumerate(self.nodes):
            if node.column:
                here = np.flatnonzero(at == number)
                low = columns[node.column][here] <= node.threshold
                at[here] = np.where(low, node.low, node.high)
        return np.array([node.probability for node in self.nodes])[at]


TREE = Part.of("tree", Tree)
BASELINE_TREE = Part.of("baseline_tree", Tree)  # with Soon's features only
