"""Whether a mention brings in a new actor."""

from coref.annotation.entity_types import LOCATION, ORGANIZATION
from coref.resolvers.link.rules.shapes import NewRule, any_mention
from coref.resolvers.link.speech import Party
from coref.syntax import Case

RULES = (
    NewRule("new: any", 0, any_mention),
    NewRule("new: definite", -1, lambda m: m.definite),
    NewRule("new: indefinite", 1, lambda m: m.indefinite),
    NewRule("new: after a genitive", 0.5, lambda m: m.possessed),
    NewRule("new: plural", 0, lambda m: m.plural),
    NewRule("new: three words", 0, lambda m: m.stop - m.start >= 3, ladder="length"),
    NewRule("new: two words", 0, lambda m: m.stop - m.start >= 2, ladder="length"),
    NewRule("new: nested", 0, lambda m: m.nested),
    NewRule("new: agent", 0, lambda m: m.case == Case.ERGATIVE),
    NewRule("new: place", 0, lambda m: m.is_likely(LOCATION)),
    NewRule("new: organization", 0, lambda m: m.is_likely(ORGANIZATION)),
    NewRule("new: role", 0, lambda m: m.role | m.title | m.titled_name),
    NewRule("new: recurs", 0, lambda m: m.recurs),
    NewRule("new: every actor is tagged", 1, lambda m: m.thorough & ~m.pronoun),
    NewRule("new: pronoun, every actor tagged", -1, lambda m: m.thorough & m.pronoun),
    NewRule("new: spoken", 0, lambda m: m.spoken),
    NewRule("new: addressed", 0, lambda m: m.party == Party.HEARER),
)
