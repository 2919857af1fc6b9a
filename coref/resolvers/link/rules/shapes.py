"""The shapes that a rule of the link model can have.

A rule is a formula "condition ⇒ Link(mention, entity)". Its `prior` is its weight before any data
is seen. Fitting never changes that sign, so support is never turned into a doubt; a prior of 0
leaves the sign to the data.

Saved models know a rule by its `name`, so a name must keep its meaning. The sentence that people
see is under that name in `coref.messages.link_rules`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from coref.resolvers.link.features import MentionFeatures
from coref.resolvers.link.pairs import Pairs
from coref.resolvers.link.wording import Flags


@dataclass(frozen=True)
class Rule:
    """A weighted rule.

    Rules of one `ladder` are grades, the strongest first. Each implies those after it.
    """

    name: str
    prior: float
    ladder: str = field(default="", kw_only=True)

    @property
    def code(self) -> str:
        """Returns the code of the rule's sentence."""
        return f"rule.{self.name}"


@dataclass(frozen=True)
class PairRule(Rule):
    """Fires for an entity if it holds between the mention and any candidate in that entity."""

    holds: Callable[[Pairs], Flags]


@dataclass(frozen=True)
class EntityRule(Rule):
    """Fires if the mention is `such`, and some earlier mention of the entity is `has`."""

    such: Callable[[MentionFeatures], Flags]
    has: Callable[[MentionFeatures], Flags]


@dataclass(frozen=True)
class StandingRule(Rule):
    """Fires by how many mentions the entity has so far, and how many entities were seen since."""

    holds: Callable[[int, int], bool]


@dataclass(frozen=True)
class OwnerRule(Rule):
    """Fires if the entity has had the mention's noun, with the `same` owner or another."""

    kin: bool
    same: bool


@dataclass(frozen=True)
class NewRule(Rule):
    """Speaks for the mention starting a new entity."""

    holds: Callable[[MentionFeatures], Flags]


def any_mention(features: MentionFeatures) -> Flags:
    return features.index >= 0
