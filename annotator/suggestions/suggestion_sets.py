"""Lists the suggestions that a person has not yet answered, directly or by other edits."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import starmap
from typing import Any, TypedDict

from annotator.characters.known import cast_for
from annotator.layers import selectors
from annotator.layers.models import Layer
from annotator.suggestions.models import SuggestionSet
from coref.annotation import Annotation, Kind, Mention
from coref.checks import refused_spans
from coref.editing.commands import NOT_SPEECH
from coref.languages.kinds import kind_of, role_of
from coref.languages.names import base_form
from coref.suggestions import Candidate, SuggestedLink, SuggestedMention, SuggestedSpeech
from coref.text import Span


class Link(TypedDict):
    """A suggested link. `model` is the trained model's id, or null for the shipped one."""

    mention: str
    antecedent: str
    entity: str
    probability: float | None
    reasons: list[str]
    doubts: list[str]
    model: int | None


class Actor(TypedDict):
    """A mention that may corefer. One that is itself only suggested has no id and no entity."""

    mention: str | None
    entity: str | None
    spans: list[tuple[int, int]]
    probability: float | None
    reasons: list[str]


class SuggestedMentionData(TypedDict):
    """A suggested mention. `probability` is that of its best answer; word lists, files and
    language models give none. It has `doubts` where Paatra's own model disagrees with those.

    Its `kind` and `base` form are guessed from its words. "I" and "you" have a `role`: in direct
    speech, they stand for its "speaker" or its "addressee". `character` is the key of the one in
    the cast that has this name, and is `sure` if the name is reason enough for a tie.
    """

    spans: list[tuple[int, int]]
    type: str | None
    kind: Kind
    base: str
    role: str | None
    character: str | None
    sure: bool
    probability: float | None
    reasons: list[str]
    doubts: list[str]
    candidates: list[Actor]
    model: int | None


class SuggestedSpeechData(TypedDict):
    """Suggested direct speech. The first of `speakers` and of `addressees` is the one suggested."""

    spans: list[tuple[int, int]]
    speakers: list[Actor]
    addressees: list[Actor]
    model: int | None


def links(layer: Layer, annotation: Annotation) -> list[Link]:
    """Lists the links that no decision rules out, at most one for any two entities."""
    entity_of = {mention.id: mention.entity for mention in annotation.mentions}
    settled = {
        frozenset((entity_of[r.mention], entity_of[r.other]))
        for r in annotation.rejections
        if r.other
    }
    new = {entity_of[r.mention] for r in annotation.rejections if r.other is None}
    rank = {key: place for place, key in enumerate(annotation.chains)}
    stored = SuggestionSet.objects.filter(layer=layer, layer__assisted=True)
    data, model = stored.values_list("links", "run__model").first() or (None, None)
    found, sentence = [], cache(str)
    for link in map(SuggestedLink._make, SuggestionSet.unpack(data)):
        if link.mention not in entity_of or link.antecedent not in entity_of:
            continue
        pair = frozenset((entity_of[link.mention], entity_of[link.antecedent]))
        later = max(pair, key=rank.__getitem__)
        types = {annotation.entity[key].type for key in pair} - {None}
        if len(pair) == 2 and pair not in settled and later not in new and len(types) < 2:
            settled.add(pair)
            found.append(
                Link(
                    mention=link.mention,
                    antecedent=link.antecedent,
                    entity=entity_of[link.antecedent],
                    probability=link.probability,
                    reasons=list(map(sentence, link.reasons)),
                    doubts=list(map(sentence, link.doubts)),
                    model=model,
                )
            )
    return found


def mentions(layer: Layer, annotation: Annotation) -> list[SuggestedMentionData]:
    """Lists the mentions suggested for the present text that are not yet tagged or refused."""
    rows, model = _stored(layer, "mentions")
    actors, context = _Actors(annotation), selectors.context(layer)
    content, language = context.content, context.language
    named = cache(cast_for(layer).named) if rows else lambda written: None
    return [
        SuggestedMentionData(
            spans=list(spans),
            type=context.scheme.standing_for(one.type),
            kind=kind_of(Mention("", spans, ""), content, language),
            base=base_form(Mention("", spans, ""), content, language),
            role=role_of(spans[0].of(content), language),
            character=known.character if (known := named(spans[0].of(content))) else None,
            sure=bool(known and known.sure),
            probability=one.probability,
            reasons=[actors.sentence(one.reason)],
            doubts=list(map(actors.sentence, one.doubts)),
            candidates=list(actors.of(one.candidates)),
            model=model,
        )
        for one in starmap(SuggestedMention, rows)
        if (spans := (Span(*one.span),)) not in actors.tagged and spans not in actors.refused
    ]


def speeches(layer: Layer, annotation: Annotation) -> list[SuggestedSpeechData]:
    """Lists the suggested speech of which no words are yet marked or refused."""
    if not layer.document.project.speakers:
        return []
    (rows, model), actors = _stored(layer, "speeches"), _Actors(annotation)
    decided = [speech.spans for speech in annotation.speeches]
    decided += [one.spans for one in annotation.dismissals if one.check == NOT_SPEECH]
    settled = bytearray(len(selectors.context(layer).content))
    for start, end in (span for spans in decided for span in spans):
        settled[start:end] = b"\1" * (end - start)
    return [
        SuggestedSpeechData(
            spans=[(start, end) for start, end in one.spans],
            speakers=list(actors.of(one.speakers)),
            addressees=list(actors.of(one.addressees)),
            model=model,
        )
        for one in starmap(SuggestedSpeech, rows)
        if all(settled.find(1, start, end) < 0 for start, end in one.spans)
    ]


def _stored(layer: Layer, column: str) -> tuple[list[Any], int | None]:
    """Gives what was suggested for the layer's present text, and by which model."""
    stored = SuggestionSet.objects.filter(
        layer=layer, layer__assisted=True, revision=layer.revision_id
    )
    data, model = stored.values_list(column, "run__model").first() or (None, None)
    return SuggestionSet.unpack(data), model


class _Actors:
    """Says what candidates point to, as an annotation stands."""

    def __init__(self, annotation: Annotation) -> None:
        self._by_id = annotation.mention
        self.tagged = {mention.spans: mention for mention in annotation.mentions}
        self.refused = refused_spans(annotation)
        self.sentence = cache(str)

    def of(self, candidates: Sequence[Candidate]) -> Iterator[Actor]:
        for other, probability, reasons in candidates:
            spans = () if isinstance(other, str) else (Span(*other),)
            known = self._by_id.get(other) if isinstance(other, str) else self.tagged.get(spans)
            if known or (spans and spans not in self.refused):
                yield Actor(
                    mention=known.id if known else None,
                    entity=known.entity if known else None,
                    spans=list(known.spans if known else spans),
                    probability=probability,
                    reasons=list(map(self.sentence, reasons)),
                )
