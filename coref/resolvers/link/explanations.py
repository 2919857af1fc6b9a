"""Puts the rules behind a link into words."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from coref.messages import Message, message
from coref.messages.catalogue import CATALOGUE
from coref.mln.clusters import items
from coref.resolvers.evidence import Evidence
from coref.resolvers.link.decoder import Decoder
from coref.resolvers.link.grounding import IMPLIED
from coref.resolvers.link.model import LinkModel
from coref.resolvers.link.rules import LIKENESS, RULES
from coref.resolvers.link.rules.shapes import NewRule, PairRule
from coref.suggestions import SuggestedLink

_MOST_REASONS, _MOST_DOUBTS = 3, 2
WEAKEST_REASON, WEAKEST_DOUBT = 0.4, 0.9
_NO_REASON = message("link.nothing_against")
_ABOUT_A_PAIR = [isinstance(rule, PairRule) for rule in RULES]
_WEAKER_GRADES = [sum(1 << weaker for weaker in implied[1:]) for implied in IMPLIED]


class Link(NamedTuple):
    mention: int
    entity: int
    latest: int  # the entity's latest mention before this one
    probability: float
    rules: int


def explain(
    evidence: Evidence, decoder: Decoder, model: LinkModel, links: Iterable[Link]
) -> list[SuggestedLink]:
    """Gives each link its reasons, and the two mentions that the strongest one is about."""
    mentions, suggestions = evidence.mentions, []
    for link in links:
        (m, a), reasons, doubts = reasons_for(evidence, decoder, model, link)
        ends = mentions[m].id, mentions[a].id
        suggestions.append(SuggestedLink(*ends, link.probability, reasons or [_NO_REASON], doubts))
    return suggestions


def reasons_for(
    evidence: Evidence, decoder: Decoder, model: LinkModel, link: Link
) -> tuple[tuple[int, int], list[Message], list[Message]]:
    """Gives the mentions of the strongest reason, and what the rules say for and against a link."""
    grounding, profiles = decoder.grounding, evidence.profiles
    rules = link.rules | grounding.new[link.mention]
    pros, cons = _strongest_rules(model, grounding.forms[link.mention], rules)
    pairs = [_witness(decoder, link, rule) for rule in pros + cons]
    said = [
        message(RULES[rule].code, mention=profiles[m].written, antecedent=profiles[a].written)
        for rule, (m, a) in zip(pros + cons, pairs, strict=True)
    ]
    return pairs[0] if pros else (link.mention, link.latest), said[: len(pros)], said[len(pros) :]


@lru_cache(maxsize=1 << 16)
def _strongest_rules(model: LinkModel, form: int, rules: int) -> tuple[list[int], list[int]]:
    """Of the rules that fired, those worth telling for the link and against it, strongest first."""
    support, weighed, implied = _support(model, form), [], 0
    for rule in items(rules):
        if not implied >> rule & 1:
            weighed.append((-support[rule], rule))
            implied |= _WEAKER_GRADES[rule]
    # Like wording fires several rules at once. The most exact one speaks for them all.
    if alike := [item for item in weighed if LIKENESS >> item[1] & 1]:
        weighed = [(sum(cost for cost, _ in alike), alike[0][1]), *weighed[len(alike) :]]
    weighed.sort()
    enough = min(-weighed[0][0], WEAKEST_REASON)
    pros = [rule for cost, rule in weighed[:_MOST_REASONS] if -cost >= enough > 0]
    return pros, [rule for cost, rule in weighed[::-1][:_MOST_DOUBTS] if cost >= WEAKEST_DOUBT]


@lru_cache(maxsize=64)
def _support(model: LinkModel, form: int) -> list[float]:
    """What each rule says for a link. A grade of a ladder has the weight of all that it implies.

    What speaks for a new entity is a doubt about any link. What speaks against one picks no link.
    """
    totals = (float(model.weights[form, implied].sum()) for implied in IMPLIED)
    return [
        -max(total, 0) * (rule.code in CATALOGUE) if isinstance(rule, NewRule) else total
        for rule, total in zip(RULES, totals, strict=True)
    ]


def _witness(decoder: Decoder, link: Link, rule: int) -> tuple[int, int]:
    """The nearest pair of mentions that made a rule fire for the link."""
    if _ABOUT_A_PAIR[rule]:
        mention, entity_of, bit = link.mention, decoder.entity_of, 1 << rule
        between = decoder.grounding.between[mention]
        for place, other in enumerate(decoder.grounding.candidates[mention]):
            if entity_of[other] == link.entity and between[place] & bit:
                return mention, other
        for own, other, rules in decoder.likenesses[mention]:
            if entity_of[decoder.first_of[other]] == link.entity and rules & bit:
                return own, other
    return link.mention, link.latest
