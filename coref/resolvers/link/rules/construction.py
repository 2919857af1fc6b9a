"""How two mentions stand to each other in one sentence, by surface patterns."""

from coref.annotation.entity_types import PERSON
from coref.resolvers.link.features import Form
from coref.resolvers.link.pairs import Pairs
from coref.resolvers.link.rules.shapes import PairRule
from coref.resolvers.link.wording import Flags
from coref.syntax import Case, Relation


def _own_subject(p: Pairs) -> Flags:
    return p.a.subject & (p.m.clause == p.a.clause) & (p.gap >= 0)


def _second_title(p: Pairs) -> Flags:
    titled = p.m.title | p.m.titled_name
    return (
        p.a.role & p.a.before_conjunction & titled & (p.gap > 0) & (p.gap <= 5) & (p.sentences == 0)
    )


RULES = (
    PairRule("apposition", 2, lambda p: p.related(Relation.APPOSITION)),
    PairRule("after a noun", 1, lambda p: (p.gap == 0) & (p.a.form == Form.NOUN) & ~p.m.pronoun),
    PairRule("after a name", 0, lambda p: (p.gap == 0) & (p.a.form == Form.NAME)),
    PairRule(
        "persons side by side",
        0.5,
        lambda p: (
            (p.gap == 0)
            & (p.a.case == Case.DIRECT)
            & p.a.is_likely(PERSON)
            & ~(p.a.pronoun | p.m.pronoun | p.a.plural)
        ),
    ),
    PairRule(
        "after a well-known name",
        -1,
        lambda p: (p.gap == 0) & (p.wordings.name_class[p.a.wording] > 0),
    ),
    PairRule("two titles", 1.5, _second_title),
    PairRule("brackets", 1.5, lambda p: p.parted_by("(")),
    PairRule("copula", 2, lambda p: p.related(Relation.COPULA, Relation.COPULA_LIKE)),
    PairRule("naming", 5, lambda p: p.related(Relation.NAMING)),
    PairRule("nested", -2, lambda p: p.gap < 0),
    PairRule("conjunction", -1, lambda p: p.related(Relation.CONJUNCTION) & (p.a.form == p.m.form)),
    PairRule("genitive", -1, lambda p: p.related(Relation.MODIFIER)),
    PairRule(
        "co-arguments",
        -1.5,
        lambda p: p.related(Relation.COARGUMENT) & (p.m.form != Form.REFLEXIVE),
    ),
    PairRule("same clause", 0, lambda p: p.m.clause == p.a.clause),
    PairRule("subject of the clause", 0, _own_subject),
    PairRule(
        "not reflexive",
        -1,
        lambda p: (
            _own_subject(p)
            & p.m.pronoun
            & (p.m.form != Form.REFLEXIVE)
            & (p.m.case != Case.GENITIVE)
        ),
    ),
    PairRule(
        "possessive, not reflexive",
        -1,
        lambda p: _own_subject(p) & (p.m.form == Form.THIRD) & (p.m.case == Case.GENITIVE),
    ),
    PairRule(
        "two pronouns in a clause",
        -2,
        lambda p: (
            p.related(Relation.COARGUMENT) & (p.m.form == Form.THIRD) & (p.a.form == Form.THIRD)
        ),
    ),
    PairRule(
        "reflexive of the agent",
        1,
        lambda p: (
            (p.m.form == Form.REFLEXIVE)
            & (p.a.case == Case.ERGATIVE)
            & (p.sentences == 0)
            & (p.a.spoken == p.m.spoken)
        ),
    ),
)
