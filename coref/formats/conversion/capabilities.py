"""Reduces a document to what a format can hold, and says what that took.

A writer can rely on getting no mention that its format cannot hold.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from enum import Flag, auto
from itertools import pairwise

from coref.annotation import Mention, Speech
from coref.document import Document
from coref.formats.conversion.words import merged
from coref.formats.notes import Notes
from coref.languages import language_for
from coref.languages.kinds import default_canonical
from coref.text import Span, Text
from coref.translation import gettext, gettext_noop


class Holds(Flag):
    ZEROS = auto()
    GAPS = auto()
    PARTS_OF_WORDS = auto()
    SPACE_AT_EDGES = auto()
    TYPES = auto()
    MEMBERS = auto()
    CANONICAL = auto()
    HEADS = auto()
    KINDS = auto()
    FIELDS = auto()
    NAMES = auto()
    CHARACTERS = auto()
    ATTRIBUTES = auto()
    NOTES = auto()
    SPEECH = auto()
    DECISIONS = auto()
    SPACING = auto()
    TOKENS = auto()
    METADATA = auto()
    TREEBANK = auto()


EVERYTHING = ~Holds(0)
DETAILS = Holds.NAMES | Holds.CHARACTERS | Holds.ATTRIBUTES | Holds.NOTES
_ANY_SPAN = Holds.ZEROS | Holds.GAPS | Holds.PARTS_OF_WORDS | Holds.SPACE_AT_EDGES
_LOSSES = {
    Holds.TYPES: gettext_noop("This format has no place for entity types"),
    Holds.MEMBERS: gettext_noop("This format has no place for the members of plural entities"),
    Holds.CANONICAL: gettext_noop("This format has no place for a chosen canonical mention"),
    Holds.HEADS: gettext_noop("This format has no place for the heads of mentions"),
    Holds.KINDS: gettext_noop("This format has no place for the kinds of mentions"),
    Holds.FIELDS: gettext_noop("This format has no place for imported fields of mentions"),
    Holds.NAMES: gettext_noop("This format has no place for the names that entities were given"),
    Holds.CHARACTERS: gettext_noop("This format has no place for characters across documents"),
    Holds.ATTRIBUTES: gettext_noop("This format has no place for attributes"),
    Holds.NOTES: gettext_noop("This format has no place for notes on mentions, or for unsure ones"),
    Holds.SPEECH: gettext_noop("This format has no place for direct speech and its speakers"),
    Holds.DECISIONS: gettext_noop(
        "This format has no place for decisions to keep mentions apart or to dismiss a check"
    ),
    Holds.SPACING: gettext_noop(
        "This format has no place for the spacing and paragraphs of the text"
    ),
    Holds.TOKENS: gettext_noop(
        "This format has no place for the division into sentences and words"
    ),
    Holds.METADATA: gettext_noop(
        "This format has no place for a document's description and provenance"
    ),
    Holds.TREEBANK: gettext_noop(
        "This format has no place for the other columns and comments of CoNLL-U"
    ),
}


def fit(document: Document, holds: Holds, notes: Notes) -> Document:
    for feature, present in _features(document):
        if feature not in holds and present:
            notes.add(gettext(_LOSSES[feature]), document.name)
    if _ANY_SPAN in holds:
        return document
    mentions: dict[tuple[Span, ...], Mention] = {}
    fitted = ((_spans(m, document, holds, notes), m) for m in document.annotation.mentions)
    # A mention that is unchanged keeps its place against one that was changed to the same words.
    for spans, mention in sorted(fitted, key=lambda pair: pair[0] != pair[1].spans):
        if spans in mentions:
            what = gettext("A mention was left out, as it would have the same words as another")
            notes.about(what, document, mention.spans)
        elif spans:
            mentions[spans] = replace(mention, spans=spans)
    annotation = document.annotation.with_mentions(mentions.values())
    if Holds.SPEECH in holds and annotation.speeches:
        speeches = (_on_tokens(one, document, notes) for one in annotation.speeches)
        annotation = annotation.updated(speeches=filter(None, speeches))
    document = replace(document, annotation=annotation)
    if Holds.PARTS_OF_WORDS in holds:
        return document
    return replace(document, text=split_at_mentions(document, notes))


def split_at_mentions(document: Document, notes: Notes) -> Text:
    """Returns the text, with a token split wherever a mention starts or ends inside it."""
    content = document.text.content
    edges = sorted({at for m in document.annotation.mentions for span in m.spans for at in span})

    def pieces(token: Span) -> list[Span]:
        inside = edges[bisect_right(edges, token.start) : bisect_left(edges, token.end)]
        if not inside:
            return [token]
        notes.about(
            gettext("A token was split, as a mention starts or ends inside it"), document, [token]
        )
        cut = map(Span._make, pairwise([token.start, *inside, token.end]))
        return [piece for piece in cut if piece.of(content).strip()] or [token]

    sentences = document.text.sentences
    return Text(content, tuple(tuple(p for token in s for p in pieces(token)) for s in sentences))


def _spans(mention: Mention, document: Document, holds: Holds, notes: Notes) -> tuple[Span, ...]:
    def note(what: str) -> None:
        notes.about(what, document, mention.spans)

    spans = list(mention.spans)
    filled = [span for span in spans if span.start < span.end]
    if filled != spans and Holds.ZEROS not in holds:
        spans = filled
        if not spans:
            note(gettext("A zero mention was left out, as this format has only words"))
            return ()
        note(gettext("A mention lost an empty node, as this format has only words"))
    if Holds.SPACE_AT_EDGES not in holds:
        on_words = [found for span in spans if (found := _on_words(span, document.text))]
        if not on_words:
            note(gettext("A mention was left out, as it has no words"))
            return ()
        if on_words != spans:
            note(gettext("A mention was moved off the space between words"))
        spans = list(merged(on_words, document.text.content))
    if len(spans) > 1 and Holds.GAPS not in holds:
        note(gettext("A discontinuous mention was written whole, with the words between its parts"))
        spans = [Span(spans[0].start, spans[-1].end)]
    return tuple(spans)


def _on_tokens(speech: Speech, document: Document, notes: Notes) -> Speech | None:
    spans = tuple(found for span in speech.spans if (found := _on_words(span, document.text)))
    if not spans:
        notes.add(gettext("Speech was left out, as it has no words"), document.name)
    return replace(speech, spans=spans) if spans else None


def _on_words(span: Span, text: Text) -> Span | None:
    if span.start == span.end:
        before = text.tokens[max(0, bisect_right(text.tokens, (span.start, len(text.content))) - 1)]
        at = min(max(span.start, before.start), before.end)
        return Span(at, at)
    tokens = text.tokens_in(span)
    if not tokens:
        return None
    first, last = text.tokens[tokens[0]], text.tokens[tokens[-1]]
    words = Span(max(span.start, first.start), min(span.end, last.end))
    return words if words.of(text.content).strip() else None


def _features(document: Document) -> Iterator[tuple[Holds, object]]:
    """Yields each feature that a format may lack, and whether the document has it."""
    text, annotation = document.text, document.annotation
    mentions, entities = annotation.mentions, annotation.entities
    language = language_for(document.language)
    chosen = (
        entity.canonical
        != default_canonical(annotation.chains[entity.id], text.content, language).id
        for entity in entities
    )
    respaced = "\n\n" in text.content or tuple(text.content.split()) != text.words
    yield Holds.TYPES, any(entity.type for entity in entities)
    yield Holds.MEMBERS, any(e.members for e in entities)
    yield Holds.CANONICAL, any(chosen)
    yield Holds.HEADS, any(mention.head for mention in mentions)
    yield Holds.KINDS, any(mention.kind for mention in mentions)
    yield Holds.FIELDS, any(mention.fields for mention in mentions)
    yield Holds.NAMES, any(entity.name for entity in entities)
    yield (
        Holds.ATTRIBUTES,
        any(record.attributes for side in (mentions, entities) for record in side),
    )
    yield Holds.CHARACTERS, any(entity.character for entity in entities)
    yield Holds.NOTES, any(mention.note or mention.unsure for mention in mentions)
    yield Holds.SPEECH, annotation.speeches
    yield Holds.DECISIONS, annotation.rejections or annotation.dismissals
    yield Holds.SPACING, respaced
    yield Holds.TOKENS, True
    yield Holds.METADATA, document.metadata
    yield Holds.TREEBANK, document.treebank
