"""Which step of an annotation's history made each of its links."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from coref.annotation import Annotation, Mention
from coref.editing import Delta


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
    entities: dict[str, dict[str, Mention]] = defaultdict(dict)
    links: dict[tuple[str, str], Link] = {}
    for delta, origin, suggester in steps:
        came_from = {mention.id: mention.entity for mention in delta.before.mentions}
        for key, entity in came_from.items():
            entities[entity].pop(key, None)
        for mention in delta.after.mentions:
            entities[mention.entity][mention.id] = mention
        for entity, arrived in delta.after.chains.items():
            # A new mention is a group of its own, and those that move together are one.
            groups = {m.id: (came_from.get(m.id), m.id in came_from or m.id) for m in arrived}
            if set(groups.values()) == {(entity, True)}:
                continue
            seen = set()
            chain = sorted(entities[entity].values(), key=lambda mention: mention.position)
            for before, mention in zip([None, *chain], chain, strict=False):
                group = groups.get(mention.id, (entity, True))
                if before and group not in seen:
                    links[mention.id, before.id] = Link(mention.id, before.id, origin, suggester)
                seen.add(group)
    return list(links.values())
