"""Finds the same mention in several annotations of one text, even where its boundaries differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from coref.annotation import Annotation, Mention, Speech
from coref.text import Span

Spans = tuple[Span, ...]
# One mention as each annotator marked it, by their number. Some may not have.
Counterparts = dict[int, Mention]
Marked = TypeVar("Marked", Mention, Speech)


def counterparts(annotations: Sequence[Annotation]) -> list[Counterparts]:
    """Matches mentions across annotations: first by equal spans, then by most overlap."""
    return _matched([annotation.mentions for annotation in annotations])


def speech_counterparts(annotations: Sequence[Annotation]) -> list[dict[int, Speech]]:
    """Matches direct speech in the same way."""
    return _matched([annotation.speeches for annotation in annotations])


def _matched(sides: Sequence[Sequence[Marked]]) -> list[dict[int, Marked]]:
    home: dict[Spans, dict[int, Marked]] = defaultdict(dict)
    for who, side in enumerate(sides):
        for record in side:
            home[record.spans][who] = record
    disputed = [spans for spans, marked in home.items() if len(marked) < len(sides)]
    for _, one, other in sorted(_overlapping(disputed)):
        if home[one].keys().isdisjoint(home[other]):
            joined = home[one] | home[other]
            home.update((record.spans, joined) for record in joined.values())
    distinct = {id(marked): dict(sorted(marked.items())) for marked in home.values()}
    return sorted(distinct.values(), key=lambda marked: min(m.position for m in marked.values()))


def with_ids_of(target: Annotation, annotation: Annotation) -> Annotation:
    """Gives an annotation the ids that its records have in another of the same text.

    What the other lacks keeps its id, unless the other uses that id for something else.
    """
    pairs = [(one[0], one[1]) for one in counterparts([annotation, target]) if len(one) == 2]
    mention_ids = {own.id: theirs.id for own, theirs in pairs}
    entity_ids: dict[str, str] = {}
    taken = set()
    shared = Counter((own.entity, theirs.entity) for own, theirs in pairs)
    for own, theirs in sorted(shared, key=lambda pair: (-shared[pair], pair[0] != pair[1])):
        if own not in entity_ids and theirs not in taken:
            entity_ids[own] = theirs
            taken.add(theirs)
    spoken = speech_counterparts([annotation, target])
    speech_ids = {one[0].id: one[1].id for one in spoken if len(one) == 2}
    for ids, own_ids, used in (
        (speech_ids, annotation.speech, target.speech),
        (mention_ids, annotation.mention, target.mention),
        (entity_ids, annotation.entity, target.entity),
    ):
        for key in own_ids.keys() - ids.keys():
            ids[key] = key
            while ids[key] in used or (ids[key] != key and ids[key] in own_ids):
                ids[key] += "~"
    return Annotation.of(
        (
            replace(m, id=mention_ids[m.id], entity=entity_ids[m.entity])
            for m in annotation.mentions
        ),
        (
            replace(
                entity,
                id=entity_ids[entity.id],
                canonical=mention_ids[entity.canonical],
                members=tuple(entity_ids[member] for member in entity.members),
            )
            for entity in annotation.entities
        ),
        speeches=(
            replace(one, id=speech_ids[one.id]).with_entities(entity_ids)
            for one in annotation.speeches
        ),
    )


def _overlapping(places: list[Spans]) -> Iterator[tuple[float, Spans, Spans]]:
    """Yields each overlapping pair, after the share of their characters that is in one alone."""
    reaching: list[Spans] = []
    for spans in sorted(places):
        reaching = [earlier for earlier in reaching if earlier[-1].end > spans[0].start]
        for earlier in reaching:
            pairs = ((a, b) for a in earlier for b in spans)
            if both := sum(max(0, min(a.end, b.end) - max(a.start, b.start)) for a, b in pairs):
                either = sum(span.end - span.start for span in earlier + spans) - both
                yield 1 - both / either, earlier, spans
        reaching.append(spans)
