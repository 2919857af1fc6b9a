"""The suggester for an annotation that was made outside Paatra, by a language model or a file.

It has no probabilities. Another suggester reads the text too, and where the two differ the
suggestion gets a doubt.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from coref.annotation import Annotation, Kind, Mention
from coref.cast import Cast
from coref.cast.names import key_of
from coref.checks import refused_spans
from coref.document import Document
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.messages import Message, message
from coref.metrics.counterparts import counterparts
from coref.suggesters.prepared import window
from coref.suggesters.second_opinion import SecondOpinion
from coref.suggesters.untested import UNTESTED, WARNINGS
from coref.suggestions import (
    Analyses,
    Candidate,
    Options,
    PreparedText,
    Progress,
    SuggestedLink,
    SuggestedMention,
    SuggestedSpeech,
    Suggester,
    Suggestions,
    with_suggested,
)
from coref.suggestions.model import Part
from coref.text import Span, wording

_MOST_CANDIDATES = 3


@dataclass(frozen=True)
class Outside:
    """`title` names where the `annotation` came from."""

    title: str
    annotation: Annotation = field(hash=False)
    second: Suggester

    @property
    def required_part(self) -> Part[Any] | None:
        return self.second.required_part

    def encoder(self, options: Options, language: str | None) -> str | None:
        return self.second.encoder(options, language)

    def prepare(self, document: Document, analyses: Analyses, options: Options) -> PreparedText:
        second = self.second.prepare(document, analyses, options)
        return _Prepared(self, document, second, options.finds_mentions)


@dataclass(frozen=True)
class _Prepared:
    outside: Outside
    document: Document
    second: PreparedText
    finds_mentions: bool

    def suggest(
        self, decisions: Annotation, progress: Progress, near: int | None, cast: Cast | None = None
    ) -> Suggestions:
        document = replace(self.document, annotation=decisions)
        other = self.second.suggest(decisions, progress, near, cast)
        following = _Following(self.outside, document)
        found = following.mentions() if self.finds_mentions else []
        shown = found if near is None else window(found, near)
        links = list(following.links())
        whole = with_suggested(document, shown).annotation
        notes = [message("note.window")] if len(shown) < len(found) else []
        if left_out := following.left_out:
            notes.append(message("note.outside_left_out", count=left_out))
        knows_language = set(WARNINGS).isdisjoint(other.notes)
        if not (speeches := following.speeches()) and other.speeches and not knows_language:
            notes.append(UNTESTED)
        return Suggestions(
            links,
            list(map(SecondOpinion(document, other).on, shown)) if knows_language else shown,
            _labels(whole, shown, links),
            other.syntax,
            notes,
            speeches or other.speeches,
        )


class _Following:
    """Fits the outside chains to the entities that a person has made so far."""

    def __init__(self, outside: Outside, document: Document) -> None:
        self._given, self._decided = outside.annotation, document.annotation
        self._source, self._content = outside.title, document.text.content
        self._language = language_for(document.language)
        pairs = (one for one in counterparts([self._given, self._decided]) if len(one) == 2)
        self._tagged = {one[0].id: one[1] for one in pairs}
        refused = refused_spans(self._decided)
        untagged = [m for m in self._given.mentions if m.id not in self._tagged]
        plain = [m for m in untagged if len(m.spans) == 1 and m.spans[0].start < m.spans[0].end]
        self.left_out = len(untagged) - len(plain)
        self._open = {m.id for m in plain if m.spans not in refused}
        shared = Counter(
            (own.entity, self._given.mention[key].entity) for key, own in self._tagged.items()
        )
        # The chain that has most of each of the person's entities.
        self._home = dict(reversed([pair for pair, _count in shared.most_common()]))
        self._voters = {key: self._voters_in(key) for key in self._given.chains}

    def mentions(self) -> list[SuggestedMention]:
        found, reason = [], message("mention.outside", source=self._source)
        for key, chain in self._given.chains.items():
            earlier: Mention | None = None
            for mention in (m for m in chain if m.id in self._open):
                candidates = self._tagged_candidates(key, mention)
                if earlier and not candidates:
                    candidates = [
                        Candidate(earlier.spans[0], None, self._because(mention, earlier))
                    ]
                type_ = self._given.entity[key].type
                found.append(
                    SuggestedMention(mention.spans[0], type_, None, reason, candidates, False)
                )
                earlier = mention
        return sorted(found, key=lambda one: (one.span.start, -one.span.end))

    def links(self) -> Iterator[SuggestedLink]:
        """Joins the entities that a chain has most of, unless a person has kept them apart."""
        decided, found = self._decided, []
        entity_of = {mention.id: mention.entity for mention in decided.mentions}
        apart = {(entity_of[r.mention], entity_of.get(r.other or "")) for r in decided.rejections}
        for key, voters in self._voters.items():
            groups: list[list[Mention]] = []
            for mention, *_ in (own for e, own in voters.items() if self._home[e] == key):
                for group in groups:
                    pairs = (
                        (a.entity, b.entity) for m in group for a, b in ((m, mention), (mention, m))
                    )
                    types = {decided.type_of(m) for m in (*group, mention)} - {None}
                    if len(types) < 2 and apart.isdisjoint((*pairs, (mention.entity, None))):
                        found.append((mention, group[0]))
                        group.append(mention)
                        break
                else:
                    groups.append([mention])
        for mention, earlier in sorted(found, key=lambda pair: pair[0].position):
            yield SuggestedLink(mention.id, earlier.id, None, self._because(mention, earlier))

    def speeches(self) -> list[SuggestedSpeech]:
        return [
            SuggestedSpeech(one.spans, self._in_role(one.speaker), self._in_role(one.addressee))
            for one in self._given.speeches
        ]

    def _in_role(self, key: str | None) -> list[Candidate]:
        if key is None:
            return []
        chain = self._given.chains[key]
        first = [Candidate(m.spans[0], None, ()) for m in chain if m.id in self._open][:1]
        return self._tagged_candidates(key, chain[0], reasons=False) or first

    def _voters_in(self, key: str) -> dict[str, list[Mention]]:
        """Gives a chain's tagged mentions, by the entity that the person put them in.

        A pronoun that they moved to another chain's entity says nothing about the rest of this one.
        """
        chain, voters = self._given.chains[key], defaultdict(list)
        is_named = not all(map(self._is_pronoun, chain))
        for own in filter(None, (self._tagged.get(mention.id) for mention in chain)):
            if self._home[own.entity] == key or not (is_named and self._is_pronoun(own)):
                voters[own.entity].append(own)
        return voters

    def _tagged_candidates(
        self, key: str, mention: Mention, reasons: bool = True
    ) -> list[Candidate]:
        """Prefers the entity that has the mention's own words, and then the one with most."""
        voters = self._voters[key]
        name = None if len(voters) < 2 or self._is_pronoun(mention) else self._name(mention)
        ranked = sorted(
            voters.values(),
            key=lambda own: (name is None or name not in map(self._name, own), -len(own)),
        )
        nearest = (
            own[max(0, bisect(own, mention.position, key=lambda m: m.position) - 1)]
            for own in ranked[:_MOST_CANDIDATES]
        )
        return [
            Candidate(m.id, None, self._because(mention, m) if reasons else ()) for m in nearest
        ]

    def _because(self, mention: Mention, other: Mention) -> list[Message]:
        words, antecedent = (wording(self._content, m.spans) for m in (mention, other))
        return [message("link.outside", source=self._source, mention=words, antecedent=antecedent)]

    def _name(self, mention: Mention) -> tuple[str, ...]:
        return key_of(wording(self._content, mention.spans), self._language)

    def _is_pronoun(self, mention: Mention) -> bool:
        return kind_of(mention, self._content, self._language) is Kind.PRONOUN


def _labels(
    whole: Annotation, suggested: Sequence[SuggestedMention], links: Sequence[SuggestedLink]
) -> list[int]:
    """Numbers the mentions by the entities that accepting everything would give."""
    by_span = {mention.spans: mention for mention in whole.mentions}
    joined = {
        whole.mention[one.mention].entity: whole.mention[one.antecedent].entity for one in links
    }
    for one in suggested:
        for other, *_ in one.candidates[:1]:
            entity = (
                whole.mention[other] if isinstance(other, str) else by_span.get((Span(*other),))
            )
            if entity:
                joined[by_span[one.span,].entity] = joined.get(entity.entity, entity.entity)
    numbers: dict[str, int] = {}
    return [
        numbers.setdefault(joined.get(m.entity, m.entity), len(numbers)) for m in whole.mentions
    ]
