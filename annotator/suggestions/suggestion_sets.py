"""Lists the suggestions that a person has not yet answered, directly or by other edits."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import starmap
from typing import TypedDict

from annotator.layers import selectors
from annotator.layers.models import Layer
from annotator.suggestions.models import SuggestionSet
from coref.annotation import Annotation, Kind, Mention
from coref.checks import refused_spans
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.suggestions import Candidate, SuggestedLink, SuggestedMention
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
    """A suggested mention. `probability` is that of its best answer; word lists give none.

    Its `kind` is guessed from its words.
    """

    spans: list[tuple[int, int]]
    type: str | None
    kind: Kind
    probability: float | None
    reasons: list[str]
    candidates: list[Actor]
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
    stored = SuggestionSet.objects.filter(
        layer=layer, layer__assisted=True, revision=layer.revision_id
    )
    data, model = stored.values_list("mentions", "run__model").first() or (None, None)
    tagged = {mention.spans: mention for mention in annotation.mentions}
    refused, types = refused_spans(annotation), layer.document.project.types
    sentence, content = cache(str), selectors.context(layer).content
    language = language_for(layer.document.project.language)

    def actors(candidates: Sequence[Candidate]) -> Iterator[Actor]:
        for other, probability, reasons in candidates:
            spans = () if isinstance(other, str) else (Span(*other),)
            known = annotation.mention.get(other) if isinstance(other, str) else tagged.get(spans)
            if known or (spans and spans not in refused):
                yield Actor(
                    mention=known.id if known else None,
                    entity=known.entity if known else None,
                    spans=list(known.spans if known else spans),
                    probability=probability,
                    reasons=list(map(sentence, reasons)),
                )

    return [
        SuggestedMentionData(
            spans=list(spans),
            type=one.type if one.type in types else None,
            kind=kind_of(Mention("", spans, ""), content, language),
            probability=one.probability,
            reasons=[sentence(one.reason)],
            candidates=list(actors(one.candidates)),
            model=model,
        )
        for one in starmap(SuggestedMention, SuggestionSet.unpack(data))
        if (spans := (Span(*one.span),)) not in tagged and spans not in refused
    ]
