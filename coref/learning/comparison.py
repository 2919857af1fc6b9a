"""The experiments of the Bengali paper: each detector, and the resolution that it leads to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from coref.annotation import Annotation
from coref.document import Document
from coref.encoder import SHIPPED, Embedding
from coref.heads.model import heads_of
from coref.languages import language_for
from coref.mentions.detector import DETECTOR
from coref.mentions.heuristics import HEURISTICS
from coref.mentions.rules import by_rules
from coref.mentions.tags import TaggedText
from coref.metrics import Tally, compare
from coref.resolvers.bart.tree import BASELINE_TREE, TREE
from coref.suggesters.resolution import resolve
from coref.suggestions import Options, SuggestedMention, with_suggested
from coref.suggestions.model import Model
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
        self, gold: Document, model: Model, parse: Parse | None, embeddings: Sequence[Embedding]
    ) -> None:
        tagged = TaggedText(gold.text, language_for(gold.language), parse)
        found: dict[str, Sequence[SuggestedMention]] = {
            name: detect(tagged) for name, detect in HEURISTICS.items()
        }
        found[UNTRAINED] = by_rules(tagged)
        if detector := model.get(DETECTOR):
            found[CRF] = detector.find(tagged, None)
            for embedding in (one for one in embeddings if one.encoder == detector.encoder):
                found[ENCODER] = detector.find(tagged, embedding)
        if heads_of(model, gold.language) and any(one.encoder == SHIPPED for one in embeddings):
            found[ENCODER] = resolve(gold, "mln", Options(model, True), parse, embeddings)[
                1
            ].mentions
        blank = replace(gold, annotation=Annotation())
        detected = {name: with_suggested(blank, mentions) for name, mentions in found.items()}
        for name, document in detected.items():
            response, _ = resolve(document, "mln", Options(model), parse, embeddings)
            self.spans[name] += compare(gold, response)
            self.mln[name] += compare(gold, response, singletons=False)

        for tallies, tree, sources in (
            (self.bart, model.get(TREE), found),
            (self.baseline, model.get(BASELINE_TREE), found.keys() & {CRF}),
        ):
            if tree:
                options = Options(model.with_part(TREE, tree))
                tallies[GOLD] += compare(gold, resolve(gold, "bart", options)[0])
                for name in sources:
                    response, _ = resolve(detected[name], "bart", options)
                    tallies[name] += compare(gold, response, singletons=False)
