"""Number, gender, politeness and type. All are soft: the plural also shows respect."""

from coref.annotation.entity_types import LOCATION, PERSON
from coref.languages import Series
from coref.resolvers.link.features import Form
from coref.resolvers.link.pairs import Pairs
from coref.resolvers.link.rules.shapes import EntityRule, PairRule, any_mention
from coref.resolvers.link.speech import Party
from coref.resolvers.link.wording import Flags


def _same_pronoun(p: Pairs) -> Flags:
    return p.m.pronoun & (p.m.series == p.a.series)


RULES = (
    PairRule(
        "same pronoun, close by",
        0.5,
        lambda p: _same_pronoun(p) & (p.sentences <= 1),
        ladder="pronoun",
    ),
    PairRule(
        "same pronoun, lately",
        0.3,
        lambda p: _same_pronoun(p) & (p.sentences <= 4),
        ladder="pronoun",
    ),
    PairRule("same pronoun", 0.3, _same_pronoun, ladder="pronoun"),
    EntityRule("both plural", 0.5, lambda m: m.plural, lambda a: a.plural),
    EntityRule("plural for singular", -0.5, lambda m: m.plural, lambda a: a.singular),
    EntityRule("singular for plural", -1, lambda m: m.singular, lambda a: a.plural),
    EntityRule("polite for plural", 0, lambda m: ~m.singular & ~m.plural, lambda a: a.plural),
    EntityRule(
        "both polite",
        0.3,
        lambda m: m.says(Series.THIRD_POLITE),
        lambda a: a.says(Series.THIRD_POLITE),
    ),
    EntityRule(
        "polite for plain",
        -0.5,
        lambda m: m.says(Series.THIRD_POLITE),
        lambda a: a.says(Series.THIRD),
    ),
    EntityRule(
        "plain for polite",
        -1,
        lambda m: m.says(Series.THIRD),
        lambda a: a.says(Series.THIRD_POLITE),
    ),
    EntityRule("both respected", 0.5, lambda m: m.respect > 0, lambda a: a.respect > 0),
    EntityRule("respected for plain", -1, lambda m: m.respect > 0, lambda a: a.respect < 0),
    EntityRule("plain for respected", -1, lambda m: m.respect < 0, lambda a: a.respect > 0),
    EntityRule("both feminine", 0.7, lambda m: m.feminine, lambda a: a.feminine),
    EntityRule("feminine for masculine", -1.5, lambda m: m.feminine, lambda a: a.masculine),
    EntityRule("masculine for feminine", -1.5, lambda m: m.masculine, lambda a: a.feminine),
    EntityRule("named", 0, any_mention, lambda a: a.form == Form.NAME),
    EntityRule("described", 0, any_mention, lambda a: a.form == Form.NOUN),
    # Where types are missing, the words suggest them.
    PairRule(
        "types seem to differ",
        -1.5,
        lambda p: (
            (p.m.likely_type != 0) & (p.a.likely_type != 0) & (p.m.likely_type != p.a.likely_type)
        ),
    ),
    PairRule(
        "types seem to match",
        0.5,
        lambda p: (
            (p.m.likely_type != 0) & (p.m.likely_type == p.a.likely_type) & ~(p.m.typed & p.a.typed)
        ),
    ),
    EntityRule(
        "a place for a person",
        -2,
        lambda m: ~m.typed & ((m.party != Party.NEITHER) | (m.respect > 0) | m.kin),
        lambda a: a.is_likely(LOCATION),
    ),
    EntityRule(
        "pronoun for a place",
        -1.5,
        lambda m: m.thorough & ~m.typed & m.pronoun & ~m.singular & (m.form != Form.PLACE),
        lambda a: a.is_likely(LOCATION),
    ),
    EntityRule("seems a person", 0, lambda m: ~m.typed, lambda a: a.is_likely(PERSON)),
    EntityRule("seems a place", 0, lambda m: ~m.typed, lambda a: a.is_likely(LOCATION)),
)
