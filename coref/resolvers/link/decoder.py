"""Decodes the mentions in reading order, and lists the entities that each could join."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain, islice

from coref.mln import Clusters
from coref.resolvers.link.grounding import Grounding
from coref.resolvers.link.rules import LIKENESS, RULES
from coref.resolvers.link.rules.shapes import OwnerRule, StandingRule

_LARGEST_COUNT = 32
_REMEMBERED_ENTITIES = 12
_BY_OWNER = {(r.kin, r.same): 1 << n for n, r in enumerate(RULES) if isinstance(r, OwnerRule)}


class Decoder:
    """Builds entities, each known by its first mention. `decided` is what a person settled."""

    def __init__(self, grounding: Grounding, decided: Clusters) -> None:
        self.grounding = grounding
        self.entity_of: list[int] = []
        self.latest: dict[int, int] = {}
        self.first_of = decided.labels()
        self._clusters = decided.copy()
        self._sizes = [0] * len(decided)
        self._offers = [0] * len(decided)
        self._established: dict[int, None] = {}
        self._owners: dict[tuple[int, object], int] = {}  # by an entity and a noun for it
        self.likenesses = self._likenesses()

    def _likenesses(self) -> dict[int, list[tuple[int, int, int]]]:
        """What the later mentions of a person's entities say about linking those entities.

        For the first mention of an entity: one of its mentions, a mention of an entity that
        starts earlier, and the rules between the two.
        """
        found = defaultdict(list)
        first_of, grounding = self.first_of, self.grounding
        for mention, first in enumerate(first_of):
            if first != mention:
                for other, rules in zip(
                    grounding.candidates[mention], grounding.between[mention], strict=True
                ):
                    if rules & LIKENESS and first_of[other] != first:
                        own, earlier = (
                            (mention, other) if first_of[other] < first else (other, mention)
                        )
                        found[first_of[own]].append((own, earlier, rules & LIKENESS))
        return found

    def options(self, more: Iterable[int] = ()) -> dict[int, int]:
        """The entities that the next mention may join, latest first, with the rules for each."""
        grounding, entity_of, mention = self.grounding, self.entity_of, len(self.entity_of)
        fired: dict[int, int] = {}
        for other, rules in zip(
            grounding.candidates[mention], grounding.between[mention], strict=True
        ):
            entity = entity_of[other]
            fired[entity] = fired.get(entity, 0) | rules
        for _, other, rules in self.likenesses.get(mention, ()):
            entity = entity_of[self.first_of[other]]
            fired[entity] = fired.get(entity, 0) | rules
        for entity in chain(islice(reversed(self._established), _REMEMBERED_ENTITIES), more):
            fired.setdefault(entity, 0)
        if owned := grounding.owned.get(mention):
            for entity in fired:
                if (owner := self._owners.get((entity, owned.noun))) is not None:
                    fired[entity] |= _BY_OWNER[owned.kin, owner == entity_of[owned.owner]]
        asks, offers, sizes = grounding.asks[mention], self._offers, self._sizes
        return {
            entity: fired[entity] | asks & offers[entity] | _standing(sizes[entity], since)
            for since, entity in enumerate(self._clusters.joinable(mention, fired))
        }

    def advance(self, entity: int) -> None:
        """Puts the next mention in an entity: one of its options, or its own."""
        mention = len(self.entity_of)
        self.entity_of.append(entity)
        self.latest[entity] = mention
        self._clusters.join(entity, mention)
        self._sizes[entity] = min(self._sizes[entity] + 1, _LARGEST_COUNT)
        self._offers[entity] |= self.grounding.offers[mention]
        if owned := self.grounding.owned.get(mention):
            self._owners[entity, owned.noun] = self.entity_of[owned.owner]
        if entity != mention:
            self._established[entity] = self._established.pop(entity, None)


@cache
def _standing(size: int, since: int) -> int:
    holding = (
        n for n, r in enumerate(RULES) if isinstance(r, StandingRule) and r.holds(size, since)
    )
    return sum(1 << n for n in holding)
