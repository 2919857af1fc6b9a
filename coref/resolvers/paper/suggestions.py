"""Turns a partition, and the ground rules behind it, into suggestions."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from coref.messages import Message, message
from coref.mln import Clusters
from coref.resolvers.evidence import Evidence
from coref.resolvers.paper.rules import Grounding
from coref.suggestions import SuggestedLink

_LEAST_PROBABLE = 0.2
_MOST_REASONS = 3
_TRANSITIVITY = message("paper.transitivity")


def suggest(
    evidence: Evidence,
    decided: Clusters,
    labels: Sequence[int],
    groundings: Sequence[Grounding],
    probability: Callable[[int, int], float | None],
) -> list[SuggestedLink]:
    """Suggests, for each decided entity, a link to each earlier cluster that it may be in.

    Accepting the first suggestion of each, where it agrees with `labels`, gives that partition.
    """
    between: dict[int, dict[int, list[Grounding]]] = defaultdict(lambda: defaultdict(list))
    for grounding in groundings:
        earlier, later = sorted(
            (decided.root(grounding.clause.a), decided.root(grounding.clause.b))
        )
        if earlier != later and decided.can_join(earlier, later):
            between[later][earlier].append(grounding)

    suggestions = []
    latest: dict[int, int] = {}
    for entity in dict.fromkeys(decided.labels()):
        options: dict[int, tuple[int, int, list[Grounding]]] = {}
        if labels[entity] in latest:
            options[labels[entity]] = (entity, latest[labels[entity]], [])
        latest[labels[entity]] = entity
        for other, fired in sorted(between[entity].items(), key=lambda item: _support(*item)):
            strongest = max(fired, key=lambda g: (g.clause.weight, g.clause.a - g.clause.b)).clause
            if strongest.weight > 0:
                pair = sorted((strongest.a, strongest.b), key=lambda i: decided.root(i) != entity)
                options[labels[other]] = (pair[0], pair[1], fired)
        ranked: list[tuple[bool, float, int, SuggestedLink]] = []
        for label, (mention, antecedent, fired) in options.items():
            chance = probability(mention, antecedent)
            if label == labels[entity] or (chance or 0) >= _LEAST_PROBABLE:
                suggestion = SuggestedLink(
                    evidence.mentions[mention].id,
                    evidence.mentions[antecedent].id,
                    chance,
                    _explain(evidence, fired, 1) or (_TRANSITIVITY,),
                    _explain(evidence, fired, -1),
                )
                ranked.append((label != labels[entity], -(chance or 0), len(ranked), suggestion))
        suggestions += [suggestion for *_, suggestion in sorted(ranked)]
    return suggestions


def _support(entity: int, fired: list[Grounding]) -> tuple[float, int]:
    return max(grounding.clause.weight for grounding in fired), entity


def _explain(evidence: Evidence, fired: list[Grounding], sign: int) -> tuple[Message, ...]:
    ordered = sorted(fired, key=lambda grounding: -sign * grounding.clause.weight)
    sentences = (g.explain(evidence) for g in ordered if sign * g.clause.weight > 0)
    return tuple(dict.fromkeys(sentences))[:_MOST_REASONS]
