"""How much an entity is on the reader's mind."""

from coref.resolvers.link.rules.shapes import PairRule, StandingRule
from coref.syntax import Case


def _within(sentences: int) -> PairRule:
    return PairRule(
        f"within {sentences} sentences",
        0.3,
        lambda p: p.sentences <= sentences,
        ladder="distance",
    )


def _among_latest(count: int) -> StandingRule:
    return StandingRule(
        f"among the latest {count}", 0.3, lambda size, since: since < count, ladder="recency"
    )


def _mentioned(times: int) -> StandingRule:
    return StandingRule(
        f"mentioned {times} times", 0.2, lambda size, since: size >= times, ladder="size"
    )


RULES = (
    _within(0),
    _within(1),
    _within(2),
    _within(4),
    _within(8),
    _within(16),
    _among_latest(1),
    _among_latest(2),
    _among_latest(3),
    _among_latest(5),
    _mentioned(8),
    _mentioned(4),
    _mentioned(2),
    PairRule("previous mention", 0, lambda p: p.m.index == p.a.index + 1),
    PairRule("latest subject", 0.3, lambda p: p.m.last_subject == p.a.index),
    PairRule("recent subject", 0.3, lambda p: p.a.subject & (p.sentences <= 3)),
    PairRule("same case", 0.2, lambda p: (p.a.case == p.m.case) & (p.sentences <= 1)),
    PairRule(
        "both agents",
        0.2,
        lambda p: (p.a.case == Case.ERGATIVE) & (p.m.case == Case.ERGATIVE) & (p.sentences <= 3),
    ),
    PairRule("recent object", 0, lambda p: (p.a.case == Case.DATIVE) & (p.sentences <= 1)),
    PairRule("recent genitive", 0, lambda p: (p.a.case == Case.GENITIVE) & (p.sentences <= 1)),
    PairRule("recent but nested", -0.3, lambda p: p.a.nested & (p.sentences <= 1)),
)
