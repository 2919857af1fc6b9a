"""The quick step that Paatra's own suggesters share. They differ in how they link."""

from abc import ABC, abstractmethod
from bisect import bisect
from dataclasses import replace

from coref.annotation import Annotation
from coref.cast import Cast
from coref.checks import refused_spans
from coref.document import Document
from coref.messages import message
from coref.suggesters import untested
from coref.suggestions import Options, Progress, SuggestedMention, Suggestions
from coref.text import Span

# Enough for a long story. It keeps the cost of a refresh from growing with a novel.
MOST_AT_ONCE = 1500
_STEP = 150


class Prepared(ABC):
    """Finds mentions, keeps those that are not refused and are near, and links them."""

    reads_embedding = False

    def __init__(self, document: Document, options: Options) -> None:
        self._document, self._options = document, options

    def suggest(
        self, decisions: Annotation, progress: Progress, near: int | None, cast: Cast | None = None
    ) -> Suggestions:
        refused = refused_spans(decisions)
        found = [one for one in self._find(decisions, cast, progress) if (one.span,) not in refused]
        shown = found if near is None else window(found, near)
        progress.begin(message("stage.links"))
        said = self._link(replace(self._document, annotation=decisions), shown, progress)
        if len(shown) < len(found):
            covers = Span(shown[0].span.start, shown[-1].span.end)
            said = replace(said, notes=[*said.notes, message("note.window")], covers=covers)
        language = self._document.language
        if untested.applies(self._options.model, language):
            return untested.marked(said, language, self.reads_embedding)
        return said

    @abstractmethod
    def _find(
        self, decisions: Annotation, cast: Cast | None, progress: Progress
    ) -> list[SuggestedMention]:
        """Lists the mentions that the decisions lack, in reading order."""

    @abstractmethod
    def _link(
        self, decided: Document, shown: list[SuggestedMention], progress: Progress
    ) -> Suggestions:
        """Links the document's own mentions and the suggested ones."""


def window(found: list[SuggestedMention], offset: int) -> list[SuggestedMention]:
    """Takes `MOST_AT_ONCE`, most of them after the offset. A small move gives the same ones."""
    place = bisect(found, offset, key=lambda one: one.span.start)
    start = max(0, min((place // _STEP - 2) * _STEP, len(found) - MOST_AT_ONCE))
    return found[start : start + MOST_AT_ONCE]
