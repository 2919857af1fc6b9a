"""A partition that can only grow, and never across a constraint."""

from collections.abc import Iterable, Iterator, Sequence


class Clusters:
    """A partition of items numbered from 0. Sets of items are the bits of an integer.

    A cluster is known by its lowest item, its root.
    """

    def __init__(self, apart: Sequence[int]) -> None:
        """Starts with singletons.

        `apart[i]` is the set that item i may never be with. One direction is enough.
        """
        self._parent = list(range(len(apart)))
        self.members = [1 << item for item in range(len(apart))]
        self.apart = list(apart)

    def __len__(self) -> int:
        return len(self._parent)

    def copy(self) -> "Clusters":
        twin = Clusters(())
        twin._parent, twin.members, twin.apart = self._parent[:], self.members[:], self.apart[:]
        return twin

    def root(self, item: int) -> int:
        parent = self._parent
        while parent[item] != item:
            parent[item] = item = parent[parent[item]]
        return item

    def labels(self) -> list[int]:
        return [self.root(item) for item in range(len(self))]

    def can_join(self, a: int, b: int) -> bool:
        a, b = self.root(a), self.root(b)
        return a == b or not (self.apart[a] & self.members[b] or self.apart[b] & self.members[a])

    def joinable(self, item: int, roots: Iterable[int]) -> list[int]:
        """Selects the roots whose clusters the item's cluster can join."""
        members, apart, own = self.members, self.apart, self.root(item)
        refused, joining = apart[own], members[own]
        return [root for root in roots if not (refused & members[root] or apart[root] & joining)]

    def join(self, a: int, b: int) -> bool:
        """Joins the two clusters if no constraint forbids it, and says whether they are one."""
        if not self.can_join(a, b):
            return False
        a, b = sorted((self.root(a), self.root(b)))
        self._parent[b] = a
        self.members[a] |= self.members[b]
        self.apart[a] |= self.apart[b]
        return True

    def separate(self, a: int, b: int) -> None:
        self.apart[self.root(a)] |= 1 << b


def items(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
