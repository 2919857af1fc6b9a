"""The rules of the paper's section 3.2, with its weights.

Equivalence is built into `coref.mln`, and actor type consistency into `Evidence.decisions`.
"""

from dataclasses import dataclass

from coref.messages import Message, message
from coref.mln import HARD, Clause
from coref.resolvers.evidence import Evidence
from coref.resolvers.paper import predicates
from coref.resolvers.paper.predicates import Predicate, related
from coref.syntax import Relation


@dataclass(frozen=True)
class Rule:
    """A rule of the paper. Where it `holds`, the pair corefers or, with a negative weight, not."""

    name: str
    weight: float
    holds: Predicate


@dataclass(frozen=True)
class Grounding:
    rule: Rule
    clause: Clause

    def explain(self, evidence: Evidence) -> Message:
        earlier, later = (
            evidence.profiles[self.clause.a].written,
            evidence.profiles[self.clause.b].written,
        )
        return message(f"paper.{self.rule.name}", antecedent=earlier, mention=later)


LEXICAL_SIMILARITY = Rule(
    "lexical similarity",
    10,
    predicates.lexically_similar,
)
ANTECEDENT = Rule(
    "antecedent",
    5,
    predicates.antecedents,
)
RULES = (
    Rule(
        "identical: copula",
        HARD,
        related(Relation.COPULA),
    ),
    Rule(
        "identical: copula-like verb",
        HARD,
        related(Relation.COPULA_LIKE),
    ),
    LEXICAL_SIMILARITY,
    Rule(
        "non-identical: conjunction",
        -HARD,
        related(Relation.CONJUNCTION),
    ),
    Rule(
        "non-identical: consecutive",
        -HARD,
        predicates.consecutive,
    ),
    Rule(
        "non-identical: noun modifier",
        -HARD,
        related(Relation.MODIFIER),
    ),
    Rule(
        "non-identical: arguments of one verb",
        -10,
        related(Relation.COARGUMENT),
    ),
    ANTECEDENT,
)


def ground(evidence: Evidence, rules: tuple[Rule, ...] = RULES) -> list[Grounding]:
    return [
        Grounding(rule, Clause(a, b, rule.weight))
        for rule in rules
        for a, b in rule.holds(evidence)
    ]
