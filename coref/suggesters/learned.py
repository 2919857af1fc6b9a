"""The default suggester: heads on the frozen encoder, beside the named rules.

Without the encoder, or with a model that was trained without it, the rules serve alone.
"""

from dataclasses import dataclass, replace

from coref.annotation import Annotation
from coref.annotation.entity_types import ACTOR_TYPES
from coref.cast import Cast
from coref.document import Document
from coref.encoder import SHIPPED, Embedding
from coref.heads.model import Heads, heads_of
from coref.mentions.articles import with_articles_joined
from coref.mentions.finder import MentionFinder
from coref.mentions.probabilities import SpanProbabilities, select_spans
from coref.mentions.tags import span_of
from coref.mentions.titles import with_titles_apart
from coref.messages import message
from coref.resolvers import Evidence
from coref.suggesters.pipeline import Pipeline
from coref.suggesters.prepared import Prepared
from coref.suggestions import (
    Analyses,
    Options,
    PreparedText,
    Progress,
    SuggestedMention,
    Suggestions,
    with_suggested,
)
from coref.syntax import SURFACE
from coref.text import Span, Text

_THRESHOLD = 0.4
_FIRM = 0.9  # of a mention's probability, that one type must have to bind its links
_KNOWN_NAME = 0.5  # that a tagged name is a mention where the tagger finds none
_REASON = message("mention.learned")


@dataclass(frozen=True)
class Learned(Pipeline):
    def encoder(self, options: Options, language: str | None) -> str | None:
        return SHIPPED if heads_of(options.model, language) else super().encoder(options, language)

    def prepare(self, document: Document, analyses: Analyses, options: Options) -> PreparedText:
        heads = heads_of(options.model, document.language)
        embedding = analyses.embed(SHIPPED) if heads else None
        if heads and embedding and len(embedding.vectors):
            return _Reading(document, heads, embedding, options)
        return super().prepare(document, analyses, options)


class _Reading(Prepared):
    """Suggests only for the words that are embedded so far."""

    reads_embedding = True

    def __init__(
        self, document: Document, heads: Heads, embedding: Embedding, options: Options
    ) -> None:
        from coref.heads.reader import Reader  # PyTorch is slow to import

        super().__init__(document, options)
        self._reader = reader = Reader(heads, document, embedding.vectors)
        self._end = document.text.tokens[len(embedding.vectors) - 1].end
        self._evidence: Evidence | None = None
        self._finder: MentionFinder | None = None
        if options.finds_mentions:
            blank = replace(document, annotation=Annotation())
            found = _mentions(document.text, reader.spans())
            found = with_titles_apart(blank, with_articles_joined(blank, found))
            self._finder = MentionFinder(document, detect=lambda tagged: found)

    def _find(
        self, decisions: Annotation, cast: Cast | None, progress: Progress
    ) -> list[SuggestedMention]:
        found = self._finder.find(decisions, cast, names_first=False) if self._finder else ()
        return [
            one if one.probability else one._replace(probability=_KNOWN_NAME)
            for one in found
            if one.span.end <= self._end
        ]

    def _link(
        self, decided: Document, shown: list[SuggestedMention], progress: Progress
    ) -> Suggestions:
        from coref.heads.links import Linking

        covers = Span(0, self._end)
        self._evidence = evidence = Evidence(with_suggested(decided, shown), None, self._evidence)
        if not evidence.mentions:
            return Suggestions([], [], [], SURFACE, speeches=[], covers=covers)
        by_span = {one.span: one for one in shown}
        suggested = {
            number: by_span[mention.spans[0]]
            for number, mention in enumerate(evidence.mentions)
            if mention.id not in decided.annotation.mention
        }
        guesser = self._reader.guesser(evidence)
        linking = Linking(evidence, guesser, suggested)
        linking.read(self._end, progress.advance)
        labels = guesser.walk.decoder.entity_of
        return Suggestions(
            linking.links, linking.mentions(), labels, SURFACE, [], linking.speeches(), covers
        )


def _mentions(text: Text, spans: SpanProbabilities) -> list[SuggestedMention]:
    return [
        SuggestedMention(
            span_of(text, run),
            ACTOR_TYPES[spans[run].argmax()],
            float(spans[run].sum()),
            _REASON,
            firm=bool(spans[run].max() >= _FIRM * spans[run].sum()),
        )
        for run in select_spans(spans, _THRESHOLD)
    ]
