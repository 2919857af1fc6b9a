"""Takes an annotation from a text to its corrected form."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from coref.annotation import Annotation, Mention, Spans
from coref.corrections.edits import Loss, Shift
from coref.languages import Language
from coref.languages.kinds import default_canonical
from coref.text import Span


class Stranded(NamedTuple):
    """A mention that could not follow, with the spans that it had in the old text."""

    mention: Mention
    loss: Loss


@dataclass(frozen=True)
class Carried:
    annotation: Annotation
    stranded: list[Stranded]


def carry(annotation: Annotation, shift: Shift, language: Language) -> Carried:
    """Moves an annotation to the corrected text, and lists the mentions that are stranded."""
    placed: dict[tuple[Span, ...], Mention] = {}
    stranded = []
    # Of two that land on the same words, the one whose words were left alone keeps them.
    for mention in sorted(annotation.mentions, key=lambda m: any(map(shift.touches, m.spans))):
        spans = _moved(mention.spans, shift)
        if isinstance(spans, Loss):
            stranded.append(Stranded(mention, spans))
        elif spans in placed:
            stranded.append(Stranded(mention, Loss.COLLIDED))
        else:
            head = shift.span(mention.head) if mention.head else None
            head = head if isinstance(head, Span) else None
            is_same = spans == mention.spans and head == mention.head
            placed[spans] = mention if is_same else replace(mention, spans=spans, head=head)

    def follow(spans: Spans) -> Spans:
        moved = _moved(spans, shift)
        return () if isinstance(moved, Loss) else moved

    def stretch(spans: Spans) -> Spans:
        moved: list[Span] = []
        for old in spans:
            span = shift.span(old)
            span = shift.around(old) if span is Loss.EDGE else span
            if isinstance(span, Span):
                joined = moved and span.start < moved[-1].end
                moved.append(Span(moved.pop().start, span.end) if joined else span)
        return tuple(moved)

    carried = annotation.with_attachments_moved(follow, stretch).with_mentions(
        placed.values(), lambda chain: default_canonical(chain, shift.content, language)
    )
    return Carried(carried, sorted(stranded, key=lambda item: item.mention.position))


def _moved(spans: tuple[Span, ...], shift: Shift) -> tuple[Span, ...] | Loss:
    moved: list[Span] = []
    for span in map(shift.span, spans):
        if isinstance(span, Loss):
            return span
        if moved and span.start < moved[-1].end:
            return Loss.EDGE
        moved.append(span)
    return tuple(moved)
