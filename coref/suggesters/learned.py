"""The default suggester: heads on the frozen encoder, beside the named rules.

Without the encoder, or with a model that was trained without it, the rules serve alone.
"""

from dataclasses import dataclass, replace

from coref.annotation import Annotation
from coref.annotation.entity_types import ACTOR_TYPES
from coref.cast import Cast
from coref.checks import refused_spans
from coref.document import Document
from coref.encoder import SHIPPED, Embedding
from coref.heads.model import Heads, heads_of
from coref.mentions.finder import MentionFinder
from coref.mentions.probabilities import SpanProbabilities, select_spans
from coref.mentions.tags import span_of
from coref.mentions.titles import with_titles_apart
from coref.messages import message
from coref.resolvers import Evidence
from coref.suggesters.pipeline import Pipeline, stretch_of, window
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
            return _Prepared(document, heads, embedding, options.finds_mentions)
        return super().prepare(document, analyses, options)


class _Prepared:
    """Suggests only for the words that are embedded so far."""

    def __init__(
        self, document: Document, heads: Heads, embedding: Embedding, finds_mentions: bool
    ) -> None:
        from coref.heads.reader import Reader  # PyTorch is slow to import

        self._document = document
        self._reader = reader = Reader(heads, document, embedding.vectors)
        self._end = document.text.tokens[len(embedding.vectors) - 1].end
        self._evidence: Evidence | None = None
        self._finder: MentionFinder | None = None
        if finds_mentions:
            blank = replace(document, annotation=Annotation())
            found = with_titles_apart(blank, _mentions(document.text, reader.spans()))
            self._finder = MentionFinder(document, detect=lambda tagged: found)

    def suggest(
        self, decisions: Annotation, progress: Progress, near: int | None, cast: Cast | None = None
    ) -> Suggestions:
        from coref.heads.links import Linking

        progress.begin(message("stage.links"))
        found = self._find(decisions, cast)
        shown = found if near is None else window(found, near)
        notes = [message("note.window")] if len(shown) < len(found) else []
        covers = stretch_of(shown, found) or Span(0, self._end)
        document = with_suggested(replace(self._document, annotation=decisions), shown)
        self._evidence = evidence = Evidence(document, None, self._evidence)
        if not evidence.mentions:
            return Suggestions([], [], [], SURFACE, speeches=[], covers=covers)
        by_span = {one.span: one for one in shown}
        suggested = {
            number: by_span[mention.spans[0]]
            for number, mention in enumerate(evidence.mentions)
            if mention.id not in decisions.mention
        }
        guesser = self._reader.guesser(evidence)
        linking = Linking(evidence, guesser, suggested)
        linking.read(self._end, progress.advance)
        labels = guesser.walk.decoder.entity_of
        return Suggestions(
            linking.links, linking.mentions(), labels, SURFACE, notes, linking.speeches(), covers
        )

    def _find(self, decisions: Annotation, cast: Cast | None) -> list[SuggestedMention]:
        refused = refused_spans(decisions)
        return [
            one if one.probability else one._replace(probability=_KNOWN_NAME)
            for one in (
                self._finder.find(decisions, cast, names_first=False) if self._finder else ()
            )
            if one.span.end <= self._end and (one.span,) not in refused
        ]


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
