"""Link(mention, entity or NEW) has exactly one true grounding for each mention.

So given the entities before a mention, its marginals are a softmax over the weights of the rules
that fire: exact, and with no transitivity to enforce.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import exp
from operator import getitem

import numpy as np

from coref.resolvers.evidence import Evidence
from coref.resolvers.link.decoder import Decoder
from coref.resolvers.link.explanations import Link, explain
from coref.resolvers.link.grounding import Grounding
from coref.resolvers.link.model import LINKS, LinkModel, shipped
from coref.resolvers.resolution import Resolution
from coref.suggestions import Advance, Options

MOST_CANDIDATES = 3
LEAST_PROBABLE = 0.02


def resolve(evidence: Evidence, options: Options, advance: Advance) -> Resolution:
    model = options.model.get(LINKS) or shipped(evidence.language.code)
    decoder = Decoder(evidence.derived(Grounding), evidence.decisions())
    links: list[Link] = []
    for ranked in guess(decoder, model):
        links += ranked
        advance(len(decoder.entity_of) / len(decoder.first_of))
    return Resolution(decoder.entity_of, explain(evidence, decoder, model, links))


def guess(decoder: Decoder, model: LinkModel) -> Iterator[list[Link]]:
    """Reads to the end, taking each undecided mention's best option, and yields its best links."""
    guessed: set[int] = set()
    for mention, first in enumerate(decoder.first_of):
        if first != mention:
            decoder.advance(decoder.entity_of[first])
            continue
        best, links = _ranked(decoder, model, guessed)
        decoder.advance(best)
        if best != mention:
            guessed.add(best)
        yield links


def as_reviewed(evidence: Evidence, model: LinkModel, gold: Sequence[int]) -> Iterator[list[Link]]:
    """Each mention's best links, for someone who has settled all the mentions before it.

    `gold` gives the first mention of each mention's entity.
    """
    decoder = Decoder(evidence.derived(Grounding), evidence.decisions())
    for entity in gold:
        yield _ranked(decoder, model, guessed=set())[1]
        decoder.advance(entity)


def _ranked(decoder: Decoder, model: LinkModel, guessed: set[int]) -> tuple[int, list[Link]]:
    """For the next mention: its most probable entity, which may be its own, and its best links."""
    mention, options = len(decoder.entity_of), decoder.options()
    form = decoder.grounding.forms[mention]
    score = rule_scorers(model)[form]
    scores = [score(decoder.grounding.new[mention]), *map(score, options.values())]
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    least, trust = LEAST_PROBABLE * total, model.trust[form]
    likely = [
        (odd / total * (trust if entity in guessed else 1), entity)
        for odd, entity in zip(odds[1:], options, strict=True)
        if odd >= least
    ]
    best = sorted(likely, reverse=True)[:MOST_CANDIDATES]
    links = [
        Link(mention, entity, decoder.latest[entity], p, options[entity]) for p, entity in best
    ]
    return [mention, *options][scores.index(top)], links


@lru_cache(maxsize=4)
def rule_scorers(model: LinkModel) -> list[Callable[[int], float]]:
    """For each form, the total weight of a set of rules. The same sets come up again and again."""
    bits = np.arange(256)[:, np.newaxis] >> np.arange(8) & 1

    def scorer(weights: list[float]) -> Callable[[int], float]:
        by_byte = (np.pad(weights, (0, -len(weights) % 8)).reshape(-1, 8) @ bits.T).tolist()
        return lru_cache(maxsize=1 << 16)(
            lambda rules: sum(map(getitem, by_byte, rules.to_bytes(len(by_byte), "little")))
        )

    return [scorer(row) for row in model.weights.tolist()]
