"""The rules of the link model.

To add one, define it in its group, give it a sentence in `coref.messages.link_rules`, and fit the
weights again.
"""

from coref.resolvers.link.rules import (
    agreement,
    construction,
    dialogue,
    kinship,
    lexical,
    novelty,
    parsed,
    salience,
)
from coref.resolvers.link.rules.shapes import Rule

RULES: tuple[Rule, ...] = (
    *lexical.LIKENESS,
    *lexical.RULES,
    *construction.RULES,
    *agreement.RULES,
    *salience.RULES,
    *dialogue.RULES,
    *kinship.RULES,
    *novelty.RULES,
    *parsed.RULES,
)
# The rules of like wording come first. This is the set of them, as bits.
LIKENESS = (1 << len(lexical.LIKENESS)) - 1
