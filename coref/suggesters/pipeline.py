"""The suggester that finds mentions with a detector, and then links them with a resolver."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from coref.annotation import Annotation
from coref.cast import Cast
from coref.checks import refused_spans
from coref.document import Document
from coref.mentions.detector import DETECTOR
from coref.mentions.finder import MentionFinder
from coref.mentions.rules import by_rules
from coref.messages import message
from coref.resolvers import Evidence, Resolution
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
from coref.text import Span

# Enough for a long story. It keeps the cost of a refresh from growing with a novel.
MOST_AT_ONCE = 1500
_STEP = 150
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
        return _Prepared(self.resolver, document, analyses, options)


class _Prepared:
    def __init__(
        self, resolver: Resolver, document: Document, analyses: Analyses, options: Options
    ) -> None:
        self._resolver, self._document, self._options = resolver, document, options
        self._parse, self._finder = analyses.parse(), None
        if options.finds_mentions:
            detector = options.model.get(DETECTOR)
            embedding = analyses.embed(detector.encoder) if detector and detector.encoder else None
            detect = partial(detector.find, embedding=embedding) if detector else by_rules
            self._finder = MentionFinder(document, self._parse, detect)
        # The last evidence without and with suggested mentions, which makes the next one quick.
        self._decided: Evidence | None = None
        self._whole: Evidence | None = None

    def suggest(
        self, decisions: Annotation, progress: Progress, near: int | None, cast: Cast | None = None
    ) -> Suggestions:
        # Links among the decided mentions are found without the suggested ones, so that each can
        # be accepted as it stands, and its probability rests on no mention that may be wrong.
        progress.begin(message("stage.links"))
        document = replace(self._document, annotation=decisions)
        self._decided = Evidence(document, self._parse, self._decided)
        decided = whole = self._resolver(self._decided, self._options, progress.advance)
        found = shown = mentions = list[SuggestedMention]()
        if self._finder:
            progress.begin(message("stage.mentions"))
            refused = refused_spans(decisions)
            found = [
                one for one in self._finder.find(decisions, cast) if (one.span,) not in refused
            ]
            shown = found if near is None else window(found, near)
        if shown:
            document = with_suggested(document, shown)
            self._whole = Evidence(document, self._parse, self._whole)
            whole = self._resolver(self._whole, self._options, progress.advance)
            candidates = _candidates(whole.links, decisions, document.annotation)
            mentions = [
                one._replace(probability=_round(one.probability), candidates=candidates[one.span])
                for one in shown
            ]
        notes = list(decided.notes or whole.notes)
        if len(shown) < len(found):
            notes.append(message("note.window"))
        return Suggestions(
            decided.links,
            mentions,
            whole.labels,
            self._decided.analyser,
            notes,
            covers=stretch_of(shown, found),
        )


def window(found: list[SuggestedMention], offset: int) -> list[SuggestedMention]:
    """Takes `MOST_AT_ONCE`, most of them after the offset. A small move gives the same ones."""
    place = bisect(found, offset, key=lambda one: one.span.start)
    start = max(0, min((place // _STEP - 2) * _STEP, len(found) - MOST_AT_ONCE))
    return found[start : start + MOST_AT_ONCE]


def stretch_of(shown: list[SuggestedMention], found: list[SuggestedMention]) -> Span | None:
    """Gives the stretch of a window that leaves some mentions out."""
    return Span(shown[0].span.start, shown[-1].span.end) if len(shown) < len(found) else None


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
