"""The experiments of the Bengali paper: each detector, and the resolution that it leads to."""

from collections import defaultdict
from dataclasses import replace

from coref.document import Document
from coref.languages import language_for
from coref.learning.model import Model
from coref.learning.resolving import link_proposals, resolve
from coref.mentions import Embedding
from coref.mentions.heuristics import HEURISTICS
from coref.mentions.rules import by_rules
from coref.mentions.tags import TaggedText
from coref.metrics import Tally, compare
from coref.syntax import Parse

GOLD, UNTRAINED, CRF, ENCODER = "Gold", "Tables, untrained", "CRF", "Encoder"


class Comparison:
    """Tallies by the source of the mentions. Resolution of detected ones drops singletons.

    `baseline` is `bart` with Soon's features only. What a model lacks has no tally.
    """

    def __init__(self) -> None:
        self.spans: dict[str, Tally] = defaultdict(Tally)
        self.mln: dict[str, Tally] = defaultdict(Tally)
        self.bart: dict[str, Tally] = defaultdict(Tally)
        self.baseline: dict[str, Tally] = defaultdict(Tally)

    def add(
        self, gold: Document, model: Model, parse: Parse | None, embedding: Embedding | None
    ) -> None:
        tagged = TaggedText(gold.text, language_for(gold.language), parse)
        found = {name: detect(tagged) for name, detect in HEURISTICS.items()}
        found[UNTRAINED] = by_rules(tagged)
        if model.detector:
            found[CRF] = model.detector.propose(tagged, None)
            if embedding:
                found[ENCODER] = model.detector.propose(tagged, embedding)
        for name, proposals in found.items():
            response = link_proposals(gold, proposals, parse, "mln", model.options, [])
            self.spans[name] += compare(gold, response)
            self.mln[name] += compare(gold, response, singletons=False)

        for tallies, tree, sources in (
            (self.bart, model.tree, found),
            (self.baseline, model.baseline_tree, found.keys() & {CRF}),
        ):
            if tree:
                own = replace(model, tree=tree)
                tallies[GOLD] += compare(gold, resolve(gold, resolver="bart", model=own))
                for name in sources:
                    response = link_proposals(gold, found[name], None, "bart", own.options, [])
                    tallies[name] += compare(gold, response, singletons=False)
