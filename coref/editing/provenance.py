"""Which step of an annotation's history made each of its links."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from coref.annotation import Annotation, Spans
from coref.editing import Delta

# A mention's position, and its id.
_Place = tuple[tuple[int, int, Spans], str]


class Link(NamedTuple):
    """A link with its origin.

    `mention` was put with `antecedent`, the closest mention before it, by a step of `origin`.
    `suggester` names what suggested that step, if anything did and that was recorded.
    """

    mention: str
    antecedent: str
    origin: str
    suggester: str = ""

    def holds_in(self, entity_of: Mapping[str, str]) -> bool:
        """Says whether both mentions are in one entity.

        `entity_of` maps mention ids to entity ids.
        """
        return self.mention in entity_of and entity_of[self.mention] == entity_of.get(
            self.antecedent
        )

    def survives(self, submitted: Annotation, entity_of: Mapping[str, str]) -> bool:
        """Says whether the link holds, or the mention stays with most of its earlier ones.

        So one wrong mention in a chain overturns its own link, and not the next one too.
        """
        if self.holds_in(entity_of):
            return True
        if self.mention not in entity_of:
            return False
        chain = [m.id for m in submitted.chains[submitted.mention[self.mention].entity]]
        if self.antecedent not in chain:
            return False
        earlier = [key for key in chain[: chain.index(self.mention)] if key != self.antecedent]
        stayed = sum(entity_of.get(key) == entity_of[self.mention] for key in earlier)
        return 2 * stayed > len(earlier)


def links_made(steps: Iterable[tuple[Delta, str, str]]) -> list[Link]:
    """Lists the links that the steps of a history made. Some may have been undone since.

    A step that brings n groups of mentions together makes n - 1 links, however large they are.
    """
    chains: dict[str, list[_Place]] = defaultdict(list)  # each in reading order
    places: dict[str, tuple[str, _Place]] = {}
    links: dict[tuple[str, str], Link] = {}
    for delta, origin, suggester in steps:
        came_from = {mention.id: mention.entity for mention in delta.before.mentions}
        for key in came_from.keys() & places.keys():
            entity, place = places.pop(key)
            del chains[entity][bisect_left(chains[entity], place)]
        for mention in delta.after.mentions:
            places[mention.id] = mention.entity, (mention.position, mention.id)
            insort(chains[mention.entity], places[mention.id][1])
        for entity, arrived in delta.after.chains.items():
            chain = chains[entity]
            # A new mention is a group of its own, and those that move together are one.
            moved = {m.id: came_from.get(m.id) for m in arrived if came_from.get(m.id) != entity}
            leads = {(source, source or key): key for key, source in reversed(moved.items())}
            starts = {bisect_left(chain, places[key][1]) for key in leads.values()}
            starts.add(next((at for at, (_, key) in enumerate(chain) if key not in moved), 0))
            for at in sorted(starts - {0}):
                pair = chain[at][1], chain[at - 1][1]
                links[pair] = Link(*pair, origin, suggester)
    return list(links.values())
