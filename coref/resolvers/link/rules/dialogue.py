"""Speakers and hearers. `speech.py` says what a turn is."""

from coref.resolvers.link.features import Form
from coref.resolvers.link.pairs import Pairs
from coref.resolvers.link.rules.shapes import EntityRule, PairRule, any_mention
from coref.resolvers.link.speech import Party
from coref.resolvers.link.wording import Flags


def _both(p: Pairs, party: Party) -> Flags:
    return (p.m.party == party) & (p.a.party == party)


def _same_party(p: Pairs) -> Flags:
    return (p.m.party != Party.NEITHER) & (p.m.party == p.a.party)


def _opposite_parties(p: Pairs) -> Flags:
    return p.m.party + p.a.party == Party.SPEAKER + Party.HEARER


def _narrated(p: Pairs) -> Flags:
    return ~p.m.spoken & ~p.a.spoken


def _about_another(p: Pairs) -> Flags:
    """Says whether the mention is a third party in a turn that the antecedent introduces."""
    return (
        (p.turns == 0) & (p.m.party == Party.NEITHER) & (p.a.party == Party.SPEAKER) & ~p.a.spoken
    )


RULES = (
    PairRule("speaker", 2, lambda p: (p.turns == 0) & _both(p, Party.SPEAKER) & ~p.a.spoken),
    PairRule("speaker again", 2, lambda p: (p.turns == 0) & _both(p, Party.SPEAKER) & p.a.spoken),
    PairRule("hearer", 2, lambda p: (p.turns == 0) & _both(p, Party.HEARER)),
    PairRule("speaker and hearer", -2, lambda p: (p.turns == 0) & _opposite_parties(p)),
    PairRule("named as this party", 4, lambda p: p.own_party_alike),
    PairRule("named as the other party", -2, lambda p: p.other_party_alike),
    PairRule(
        "acted before speaking",
        1.5,
        lambda p: (
            p.m.unattributed
            & ~p.m.answers
            & (p.m.party == Party.SPEAKER)
            & (p.m.last_actor == p.a.index)
        ),
    ),
    PairRule(
        "third person for the hearer",
        -1.5,
        lambda p: (
            (p.turns == 0)
            & p.m.spoken
            & (p.m.party == Party.NEITHER)
            & (p.a.party == Party.HEARER)
            & ~p.a.spoken
            & (p.m.form != Form.REFLEXIVE)
        ),
    ),
    PairRule("third person for the speaker", 0, _about_another),
    PairRule(
        "reported subject",
        0.5,
        lambda p: _about_another(p) & p.m.pronoun & p.m.spoken & p.m.subject,
    ),
    PairRule(
        "third party",
        -1.5,
        lambda p: (
            (p.turns == 0)
            & p.a.spoken
            & ((p.m.party == Party.NEITHER) != (p.a.party == Party.NEITHER))
            & (p.m.form != Form.REFLEXIVE)
        ),
    ),
    PairRule("reply", 1, lambda p: (p.turns == 1) & _opposite_parties(p)),
    PairRule("same part in the last turn", 0, lambda p: (p.turns == 1) & _same_party(p)),
    PairRule("answer", 1.5, lambda p: (p.turns == 1) & p.m.answers & _opposite_parties(p)),
    PairRule(
        "same part in an answer", -2.5, lambda p: (p.turns == 1) & p.m.answers & _same_party(p)
    ),
    PairRule(
        "speaks on",
        0.5,
        lambda p: (p.turns == 1) & _both(p, Party.SPEAKER) & _narrated(p) & p.m.pronoun,
    ),
    PairRule("taking turns", 0.7, lambda p: (p.turns == 2) & _same_party(p)),
    PairRule(
        "narrator", 1, lambda p: _narrated(p) & (p.m.form == Form.FIRST) & (p.a.form == Form.FIRST)
    ),
    PairRule("both narrated", 0.2, lambda p: _narrated(p) & (p.sentences <= 2)),
    PairRule("same turn", 0, lambda p: p.m.spoken & p.a.spoken & (p.turns == 0)),
    EntityRule("has spoken", 0, any_mention, lambda a: a.party == Party.SPEAKER),
)
