"""Goes through the items in order, and keeps the entities that they have been put in."""

from coref.heads.items import NEW, Items
from coref.resolvers.evidence import Evidence
from coref.resolvers.link.decoder import Decoder
from coref.resolvers.link.grounding import Grounding


class Walk:
    """An entity is known by its first mention. One with only roles has a number below NEW."""

    def __init__(self, evidence: Evidence, items: Items) -> None:
        self.decoder = Decoder(evidence.derived(Grounding), evidence.decisions())
        self.entity_of: list[int] = []
        self._mention, self._bounds = items.mention.tolist(), items.bounds.tolist()
        self._through = items.through.tolist()
        self._roles_only: dict[int, list[int]] = {}

    def pairs(self) -> range:
        """Gives the rows of the next item's pairs."""
        item = len(self.entity_of)
        return range(self._bounds[item], self._bounds[item + 1])

    def options(self) -> tuple[list[int], dict[int, int]]:
        """Gives the entity of each of those pairs, and the named rules of each open entity."""
        item, rows, entity_of = len(self.entity_of), self.pairs(), self.entity_of
        through = self._through[rows.start : rows.stop]
        entities = [NEW if other == NEW else entity_of[other] for other in through]
        mention = self._mention[item]
        if mention < 0:
            return entities, dict.fromkeys((NEW, *entities), 0)
        unnamed = dict.fromkeys((entity for entity in entities if entity < NEW), 0)
        named = self.decoder.options(entity for entity in entities if entity >= 0)
        return entities, {NEW: self.decoder.grounding.new[mention], **unnamed, **named}

    def advance(self, entity: int) -> None:
        item = len(self.entity_of)
        mention = self._mention[item]
        if mention >= 0:
            if entity < 0:
                for role in self._roles_only.pop(entity, ()):
                    self.entity_of[role] = mention
                entity = mention
            self.decoder.advance(entity)
        elif entity < 0:
            entity = NEW - 1 - item if entity == NEW else entity
            self._roles_only.setdefault(entity, []).append(item)
        self.entity_of.append(entity)
