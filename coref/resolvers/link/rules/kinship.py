"""Kinship and ownership. "Mother" or "house" stands for many, who differ by whose they are."""

from coref.resolvers.link.rules.shapes import NewRule, OwnerRule, PairRule
from coref.syntax import Relation

# Another owner has to outweigh all the rules of like wording together.
RULES = (
    PairRule("own relative", -3, lambda p: p.m.kin & p.related(Relation.MODIFIER)),
    PairRule("relative that follows", -3, lambda p: p.relative_alike),
    PairRule("other kin", -1, lambda p: p.m.kin & p.a.kin & ~p.words.same_head & ~p.words.synonym),
    PairRule("nouns of different sexes", -3, lambda p: p.m.sex * p.a.sex < 0),
    OwnerRule("relative of the same actor", 1.5, kin=True, same=True),
    OwnerRule("relative of another actor", -7, kin=True, same=False),
    OwnerRule("owned by the same actor", 1, kin=False, same=True),
    OwnerRule("owned by another actor", -6, kin=False, same=False),
    NewRule("new: someone's relative", 1, lambda m: m.kin & m.possessed),
)
