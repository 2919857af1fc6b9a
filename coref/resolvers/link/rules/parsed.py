"""Rules that need a parse. They are fitted after the others, as corrections to them."""

from coref.resolvers.link.features import Form
from coref.resolvers.link.rules.shapes import EntityRule, PairRule
from coref.syntax import Relation

RULES = (
    PairRule("parse: copula", 1, lambda p: p.parsed_as(Relation.COPULA, Relation.COPULA_LIKE)),
    PairRule("parse: conjunction", -0.5, lambda p: p.parsed_as(Relation.CONJUNCTION)),
    PairRule("parse: modifier", -0.5, lambda p: p.parsed_as(Relation.MODIFIER)),
    PairRule(
        "parse: co-arguments",
        -0.5,
        lambda p: p.parsed_as(Relation.COARGUMENT) & (p.m.form != Form.REFLEXIVE),
    ),
    PairRule("parse: subject", 0.2, lambda p: p.a.parsed_subject & (p.sentences == 0)),
    PairRule(
        "parse: two proper nouns",
        -0.3,
        lambda p: (
            p.m.parsed_name
            & p.a.parsed_name
            & ~p.words.shares_word
            & ~p.words.variant
            & (p.gap > 0)
        ),
    ),
    EntityRule(
        "parse: singular for plural",
        -0.3,
        lambda m: m.parsed & m.singular & ~m.parsed_plural,
        lambda a: a.parsed_plural & a.parsed_noun,
    ),
)
