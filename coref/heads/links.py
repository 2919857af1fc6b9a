"""Turns the options of each mention into suggestions, with probabilities and reasons."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coref.heads.inference import Guesser, Option, Ranking
from coref.heads.items import ADDRESSEE, SPEAKER
from coref.heads.spoken import spoken_words
from coref.messages import Message, message
from coref.resolvers.evidence import Evidence
from coref.resolvers.link.explanations import WEAKEST_DOUBT, WEAKEST_REASON, Link, reasons_for
from coref.resolvers.link.inference import LEAST_PROBABLE, MOST_CANDIDATES
from coref.suggestions import Advance, Candidate, SuggestedLink, SuggestedMention, SuggestedSpeech

_MOST_REASONS = 2
_LEARNED = {
    None: "link.learned",
    SPEAKER: "link.learned_speaker",
    ADDRESSEE: "link.learned_addressee",
}


class _Tie(NamedTuple):
    """A decided mention that a suggested one is thought to corefer with, and how probably."""

    mention: int
    probability: float


class Linking:
    """Links decided and `suggested` mentions in one pass. The latter are keyed by their numbers.

    A suggestion points to a decided mention of its entity where there is one, so that it can be
    accepted as it stands. Its probability is that of all it rests on: that the words are a
    mention, the link, and the suggestions between it and that decided mention.
    """

    def __init__(
        self, evidence: Evidence, guesser: Guesser, suggested: Mapping[int, SuggestedMention]
    ) -> None:
        self._evidence, self._guesser, self._suggested = evidence, guesser, suggested
        self._candidates: dict[int, list[Candidate]] = defaultdict(list)
        self._new: dict[int, float] = {}
        self._ties: dict[int, _Tie] = {}  # of suggested mentions
        self._entity_ties: dict[int, _Tie] = {}  # of entities that a suggested mention starts
        self._with_first: dict[int, float] = {}  # that one with no tie is in its entity
        self.links: list[SuggestedLink] = []

    def read(self, end: int, advance: Advance) -> None:
        """Suggests nothing for a mention that ends after the offset."""
        for ranking in self._guesser.read():
            if self._evidence.mentions[ranking.mention].spans[-1].end <= end:
                self._add(ranking)
            advance(ranking.mention / len(self._evidence.mentions))
        order = {mention.id: n for n, mention in enumerate(self._evidence.mentions)}
        self.links.sort(key=lambda link: (order[link.mention], -(link.probability or 0)))

    def mentions(self) -> list[SuggestedMention]:
        """Gives each the probability of its best answer, which may be that it starts an entity."""
        found = []
        for number, one in self._suggested.items():
            candidates = sorted(self._candidates[number], key=lambda c: -(c.probability or 0))
            answers = [c.probability or 0 for c in candidates]
            new = round(self._is_mention(number) * self._new[number], 3)
            # A later decided mention that joins it leaves it the first of its entity, but not new.
            if answers and answers[0] >= self._is_mention(number) / 2:
                new = 0
            best = max([new, *answers])
            found.append(one._replace(probability=best, candidates=candidates[:MOST_CANDIDATES]))
        return found

    def speeches(self) -> list[SuggestedSpeech]:
        text, language = self._evidence.document.text, self._evidence.language
        speakers, addressees = (dict(self._guesser.roles(role)) for role in (SPEAKER, ADDRESSEE))
        return [
            SuggestedSpeech(
                spoken_words(text, language, sentence),
                *(
                    [self._in_role(*one) for one in found[sentence]]
                    for found in (speakers, addressees)
                ),
            )
            for sentence in speakers
        ]

    def _in_role(self, number: int, probability: float) -> Candidate:
        if tie := self._ties.get(number):
            number, probability = tie.mention, probability * tie.probability**0.5
        mention = self._evidence.mentions[number]
        other = mention.spans[0] if number in self._suggested else mention.id
        return Candidate(other, round(probability, 3), ())

    def _add(self, ranking: Ranking) -> None:
        number, mentions = ranking.mention, self._evidence.mentions
        self._new[number] = ranking.new
        for option in ranking.options:
            tie = self._tie_of(option)
            trust = tie.probability if tie else self._is_mention(option.match)
            probability = option.probability * trust
            if option.entity == ranking.best:
                self._follow(number, option, tie, probability)
            probability *= self._is_mention(number)
            if probability < LEAST_PROBABLE:
                continue
            reasons, doubts = self._reasons(number, option)
            brief = round(probability, 3), reasons[:_MOST_REASONS]
            if number in self._suggested:
                other = mentions[tie.mention].id if tie else mentions[option.match].spans[0]
                self._candidates[number].append(Candidate(other, *brief))
            elif tie:
                ends = mentions[number].id, mentions[tie.mention].id
                self.links.append(SuggestedLink(*ends, probability, reasons, doubts))
            else:
                self._candidates[option.match].append(Candidate(mentions[number].id, *brief))
                if option.entity != option.match and option.match in self._with_first:
                    # The suggestions between point back to the first, and so follow it.
                    probability *= self._with_first[option.match] * self._is_mention(option.entity)
                    first = Candidate(mentions[number].id, round(probability, 3), brief[1])
                    self._candidates[option.entity].append(first)

    def _tie_of(self, option: Option) -> _Tie | None:
        if option.match not in self._suggested:
            return _Tie(option.match, 1)
        if option.entity not in self._suggested:
            return self._ties.get(option.match)
        return self._ties.get(option.match) or self._entity_ties.get(option.entity)

    def _follow(self, number: int, option: Option, tie: _Tie | None, probability: float) -> None:
        if number not in self._suggested:
            self._entity_ties.setdefault(option.entity, _Tie(number, probability))
        elif tie:
            # A link does not rest on its best match alone, so an old doubt fades along a chain.
            self._ties[number] = _Tie(tie.mention, option.probability * tie.probability**0.5)
        else:
            earlier = self._with_first.get(option.match, 1)
            self._with_first[number] = option.probability * earlier**0.5

    def _is_mention(self, number: int) -> float:
        return self._suggested[number].probability or 0 if number in self._suggested else 1

    def _reasons(self, number: int, option: Option) -> tuple[Sequence[Message], Sequence[Message]]:
        """Puts the learned score first if it prefers the entity more than the named rules do."""
        decoder, profiles = self._guesser.walk.decoder, self._evidence.profiles
        link = Link(number, option.entity, option.match, option.probability, option.rules)
        _, pros, cons = reasons_for(self._evidence, decoder, self._guesser.rules, link)
        words = {"mention": profiles[number].written, "antecedent": profiles[option.match].written}
        learned = message(_LEARNED[option.role], **words)
        if option.lead >= max(option.rules_lead, 0) or not pros:
            return [learned, *pros[:_MOST_REASONS]], cons
        if option.lead >= WEAKEST_REASON:
            return [*pros[:_MOST_REASONS], learned], cons
        against = option.lead <= -WEAKEST_DOUBT
        return pros, [message("link.learned_against"), *cons] if against else cons
