"""Compares suggested mentions with what another suggester makes of the same text."""

from coref.document import Document
from coref.messages import Message, message
from coref.suggestions import Candidate, SuggestedMention, Suggestions, with_suggested
from coref.text import Span, wording


class SecondOpinion:
    """`said` is what the other suggested for the document's decisions."""

    def __init__(self, document: Document, said: Suggestions) -> None:
        mentions = with_suggested(document, said.mentions).annotation.mentions
        self._content, self._decided = document.text.content, document.annotation.mention
        self._label = {m.spans: label for m, label in zip(mentions, said.labels, strict=True)}
        self._first = {label: spans for spans, label in reversed(self._label.items())}
        self._suggested, self._covers = {one.span: one for one in said.mentions}, said.covers

    def on(self, one: SuggestedMention) -> SuggestedMention:
        """Adds a doubt where the other differs, with its answer to choose, and a missing type."""
        other = self._suggested.get(one.span)
        if other is None:
            start, end = self._covers or (0, len(self._content))
            is_read = start <= one.span.start and one.span.end <= end
            return one._replace(doubts=[message("doubt.not_found")]) if is_read else one
        one = one._replace(type=one.type or other.type)
        if not (doubt := self._about_link(one)):
            return one
        # A new actor has no candidate, and the first that it got would pass for its answer.
        others = [c._replace(probability=None) for c in other.candidates[:1] if one.candidates]
        return one._replace(doubts=[doubt], candidates=[*one.candidates[:2], *others])

    def _about_link(self, one: SuggestedMention) -> Message | None:
        label = self._label[one.span,]
        first = self._first[label]
        if one.candidates:
            theirs = self._label.get(self._spans_of(one.candidates[0]), label)
            differs = theirs != label
        else:
            differs = first != (one.span,)
        if not differs:
            return None
        if first == (one.span,):
            return message("doubt.new_actor")
        return message("doubt.other_actor", words=wording(self._content, first))

    def _spans_of(self, candidate: Candidate) -> tuple[Span, ...]:
        other = candidate.other
        return self._decided[other].spans if isinstance(other, str) else (Span(*other),)
