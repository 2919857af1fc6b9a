"""Whether a mention brings in a new actor."""

from coref.annotation.entity_types import LOCATION, ORGANIZATION
from coref.resolvers.link.rules.shapes import NewRule, any_mention
from coref.resolvers.link.speech import Party
from coref.syntax import Case

RULES = (
    NewRule("new: any", 0, "", any_mention),
    NewRule("new: definite", -1, "{m} has a demonstrative.", lambda m: m.definite),
    NewRule(
        "new: indefinite", 1, "{m} is indefinite, so it may be a new actor.", lambda m: m.indefinite
    ),
    NewRule(
        "new: after a genitive",
        0.5,
        "{m} is introduced by a genitive, so it may be a new actor.",
        lambda m: m.possessed,
    ),
    NewRule("new: plural", 0, "A plural such as {m} is often a new group.", lambda m: m.plural),
    NewRule(
        "new: three words",
        0,
        "A mention as long as {m} is often a new actor.",
        lambda m: m.stop - m.start >= 3,
        ladder="length",
    ),
    NewRule(
        "new: two words",
        0,
        "A full phrase such as {m} is often a new actor.",
        lambda m: m.stop - m.start >= 2,
        ladder="length",
    ),
    NewRule("new: nested", 0, "{m} is inside another mention.", lambda m: m.nested),
    NewRule("new: agent", 0, "{m} is an agent.", lambda m: m.case == Case.ERGATIVE),
    NewRule("new: place", 0, "A place such as {m} is often new.", lambda m: m.is_likely(LOCATION)),
    NewRule(
        "new: organization",
        0,
        "An organization such as {m} is often new.",
        lambda m: m.is_likely(ORGANIZATION),
    ),
    NewRule(
        "new: role",
        0,
        "A role such as {m} is often a new person.",
        lambda m: m.role | m.title | m.titled_name,
    ),
    NewRule(
        "new: recurs",
        0,
        "The wording of {m} comes back later, as a new actor’s would.",
        lambda m: m.recurs,
    ),
    NewRule(
        "new: every actor is tagged",
        1,
        "{m} may well be new, in a text whose minor actors are tagged too.",
        lambda m: m.thorough & ~m.pronoun,
    ),
    NewRule(
        "new: pronoun, every actor tagged",
        -1,
        "A pronoun is seldom new in a text whose minor actors are tagged too.",
        lambda m: m.thorough & m.pronoun,
    ),
    NewRule("new: spoken", 0, "{m} is in speech.", lambda m: m.spoken),
    NewRule("new: addressed", 0, "{m} is spoken to.", lambda m: m.party == Party.HEARER),
)
