"""The suggester that finds mentions with a detector, and then links them with a resolver."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from coref.annotation import Annotation
from coref.cast import Cast
from coref.document import Document
from coref.mentions.detector import DETECTOR
from coref.mentions.finder import MentionFinder
from coref.mentions.rules import by_rules
from coref.messages import message
from coref.resolvers import Evidence, Resolution
from coref.suggesters.prepared import Prepared
from coref.suggestions import (
    Advance,
    Analyses,
    Candidate,
    Options,
    PreparedText,
    Progress,
    SuggestedLink,
    SuggestedMention,
    Suggestions,
    with_suggested,
)
from coref.suggestions.model import Part

_MOST_CANDIDATES = 3
_LEAST_PROBABLE = 0.05
_MOST_REASONS = 2

Resolver = Callable[[Evidence, Options, Advance], Resolution]


@dataclass(frozen=True)
class Pipeline:
    title: str
    resolver: Resolver
    required_part: Part[Any] | None = None

    def encoder(self, options: Options, language: str | None) -> str | None:
        detector = options.model.get(DETECTOR)
        return detector.encoder if detector and options.finds_mentions else None

    def prepare(self, document: Document, analyses: Analyses, options: Options) -> PreparedText:
        return _Resolving(self.resolver, document, analyses, options)


class _Resolving(Prepared):
    def __init__(
        self, resolver: Resolver, document: Document, analyses: Analyses, options: Options
    ) -> None:
        super().__init__(document, options)
        self._resolver, self._parse, self._finder = resolver, analyses.parse(), None
        if options.finds_mentions:
            detector = options.model.get(DETECTOR)
            embedding = analyses.embed(detector.encoder) if detector and detector.encoder else None
            detect = partial(detector.find, embedding=embedding) if detector else by_rules
            self._finder = MentionFinder(document, self._parse, detect)
        # The last evidence without and with suggested mentions, which makes the next one quick.
        self._decided: Evidence | None = None
        self._whole: Evidence | None = None

    def _find(
        self, decisions: Annotation, cast: Cast | None, progress: Progress
    ) -> list[SuggestedMention]:
        if not self._finder:
            return []
        progress.begin(message("stage.mentions"))
        return self._finder.find(decisions, cast)

    def _link(
        self, decided: Document, shown: list[SuggestedMention], progress: Progress
    ) -> Suggestions:
        # Links among the decided mentions are found without the suggested ones, so that each can
        # be accepted as it stands, and its probability rests on no mention that may be wrong.
        self._decided = Evidence(decided, self._parse, self._decided)
        own = whole = self._resolver(self._decided, self._options, progress.advance)
        mentions = []
        if shown:
            document = with_suggested(decided, shown)
            self._whole = Evidence(document, self._parse, self._whole)
            whole = self._resolver(self._whole, self._options, progress.advance)
            candidates = _candidates(whole.links, decided.annotation, document.annotation)
            mentions = [
                one._replace(probability=_round(one.probability), candidates=candidates[one.span])
                for one in shown
            ]
        notes = list(own.notes or whole.notes)
        return Suggestions(own.links, mentions, whole.labels, self._decided.analyser, notes)


def _candidates(
    links: Sequence[SuggestedLink], decided: Annotation, whole: Annotation
) -> dict[object, list[Candidate]]:
    """Lists the best candidates by the span of a suggested mention, at either end of a link."""
    found: dict[object, list[Candidate]] = defaultdict(list)
    for link in links:
        key, other = link.mention, link.antecedent
        if key in decided.mention:
            key, other = other, key
        if key not in decided.mention and (link.probability or 1) >= _LEAST_PROBABLE:
            found[whole.mention[key].spans[0]].append(
                Candidate(
                    other if other in decided.mention else whole.mention[other].spans[0],
                    _round(link.probability),
                    link.reasons[:_MOST_REASONS],
                )
            )
    for span, listed in found.items():
        found[span] = sorted(listed, key=lambda one: -(one.probability or 1))[:_MOST_CANDIDATES]
    return found


def _round(probability: float | None) -> float | None:
    return None if probability is None else round(probability, 3)
