"""What each notation for coreference in the MISC column is read into."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from coref.text.treebank import Row


class Node(NamedTuple):
    """A word or an empty node, with its line, its sentence's index and its MISC items by name."""

    line: int
    sentence: int
    row: Row
    misc: list[tuple[str, str]]


@dataclass
class Marked:
    """A mention, with its fields as CorefUD names them. Each part is a run of nodes, by index."""

    line: int
    entity: str
    values: dict[str, str] = field(default_factory=dict)
    parts: list[range] = field(default_factory=list)
    part_count: int = 1


@dataclass
class Marks:
    """A document's coreference.

    `keys` are the MISC items that it came from. `bridges` are by node, as CorefUD 1.0 writes them.
    """

    mentions: list[Marked] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    members: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    bridges: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
