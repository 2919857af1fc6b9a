"""Measures resolvers against gold, given the gold mentions and their types."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from coref.document import Document
from coref.encoder import SHIPPED, Embedding
from coref.heads.model import heads_of
from coref.metrics import Tally, compare
from coref.resolvers import Evidence
from coref.resolvers.evidence import first_mentions
from coref.resolvers.link.inference import as_reviewed
from coref.resolvers.link.model import LINKS, shipped
from coref.resolvers.partitions import unlinked
from coref.suggesters.resolution import resolve
from coref.suggestions import Options
from coref.suggestions.model import Model
from coref.syntax import Parse

_BINS = 10
_RESAMPLES = 1000


@dataclass
class Rankings:
    """How good the suggestions for each mention were.

    `ranks` has an item for each mention that is not the first of its entity: where the right
    entity came among its suggestions, from 1, or 0 if it was not among them.
    """

    ranks: list[int] = field(default_factory=list)
    tops: list[tuple[float, bool]] = field(default_factory=list)

    def add(self, right: int | None, suggested: Sequence[tuple[int, float | None]]) -> None:
        entities = list(dict.fromkeys(entity for entity, _ in suggested))
        if right is not None:
            self.ranks.append(entities.index(right) + 1 if right in entities else 0)
        if suggested and (probability := suggested[0][1]) is not None:
            self.tops.append((probability, entities[0] == right))

    def within(self, places: int) -> float | None:
        return (
            sum(0 < rank <= places for rank in self.ranks) / len(self.ranks) if self.ranks else None
        )

    @property
    def calibration_error(self) -> float | None:
        """Expected calibration error of each mention's top suggestion, in bins of equal width."""
        gaps: dict[int, float] = defaultdict(float)
        for probability, right in self.tops:
            gaps[min(int(probability * _BINS), _BINS - 1)] += probability - right
        return sum(map(abs, gaps.values())) / len(self.tops) if self.tops else None


@dataclass
class Evaluation:
    """One resolver's results, a document at a time."""

    resolver: str
    options: Options
    tallies: list[Tally] = field(default_factory=list)
    without_singletons: Tally = field(default_factory=Tally)
    rankings: Rankings = field(default_factory=Rankings)

    def add(
        self,
        gold: Document,
        parse: Parse | None,
        model: Model | None = None,
        embeddings: Sequence[Embedding] = (),
    ) -> None:
        """Scores a document. In cross-validation each has a `model` of its own."""
        options = replace(self.options, model=model or self.options.model)
        response, said = resolve(gold, self.resolver, options, parse, embeddings)
        self.tallies.append(compare(gold, response))
        self.without_singletons += compare(gold, response, singletons=False)
        firsts = dict(zip(gold.annotation.mention, first_mentions(gold.annotation), strict=True))
        suggested = defaultdict(list)
        for suggestion in said.links:
            suggested[suggestion.mention].append(
                (firsts[suggestion.antecedent], suggestion.probability)
            )
        for index, (key, first) in enumerate(firsts.items()):
            self.rankings.add(None if first == index else first, suggested[key])

    @property
    def total(self) -> Tally:
        return sum(self.tallies, Tally())

    def interval(self) -> tuple[float, float]:
        """The middle 95% of CoNLL F1 over resamplings of the documents."""
        size = len(self.tallies)
        times = np.random.default_rng(self.options.seed).multinomial(
            size, [1 / size] * size, _RESAMPLES
        )
        low, high = np.percentile(
            [t.conll for t in Tally.weighted_sums(self.tallies, times)], [2.5, 97.5]
        )
        return float(low), float(high)


def review(
    gold: Document,
    parse: Parse | None,
    model: Model,
    rankings: Rankings,
    embeddings: Sequence[Embedding] = (),
) -> None:
    """Simulates a reviewer who goes in reading order, with `mln` refreshed after each answer."""
    firsts, evidence = first_mentions(gold.annotation), Evidence(unlinked(gold), parse)
    heads = heads_of(model, gold.language)
    vectors = next((one.vectors for one in embeddings if one.encoder == SHIPPED), None)
    if heads and firsts and vectors is not None:
        from coref.heads.reader import Reader  # PyTorch is slow to import

        guesser = Reader(heads, gold, vectors).guesser(Evidence(evidence.document))
        offered = [[(o.entity, o.probability) for o in r.options] for r in guesser.read(firsts)]
    else:
        rules = model.get(LINKS) or shipped(evidence.language.code)
        ranked = as_reviewed(evidence, rules, firsts)
        offered = [[(link.entity, link.probability) for link in links] for links in ranked]
    for index, (first, suggested) in enumerate(zip(firsts, offered, strict=True)):
        rankings.add(None if first == index else first, suggested)
