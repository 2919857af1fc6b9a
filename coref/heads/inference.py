"""Link(item, entity or NEW), with the learned score as one formula beside the named rules.

Given the entities before an item, its marginals are a softmax over the formulas' weights.
"""

from collections.abc import Iterator, Sequence
from math import exp, log
from typing import NamedTuple

from coref.annotation.speech import by_sentence
from coref.heads.items import ADDRESSEE, NEW, SPEAKER, Items
from coref.heads.linker import NO_MATCH, Scores
from coref.heads.walk import Walk
from coref.languages.pack import ROLES
from coref.resolvers.evidence import Evidence
from coref.resolvers.link.inference import LEAST_PROBABLE, MOST_CANDIDATES, rule_scorers
from coref.resolvers.link.model import LinkModel

# Every weight is scaled by this. They are fitted with the right entities before each item, and so
# are too sure where those are guesses.
_CAUTION = 0.75
_KINDS = {"speaker": SPEAKER, "addressee": ADDRESSEE}
_ROLES = {series: _KINDS[role] for series, role in ROLES.items()}
# By how much "I" or "you" prefers whoever a person has said speaks, or is spoken to. In the
# training stories it is that actor 19 times in 20.
_FOLLOWS = log(19) / _CAUTION


class Option(NamedTuple):
    """An entity that an item may join.

    `match` is the mention that the learned score found best, directly or by way of a `role`.
    `lead` is by how much that score prefers this entity to the item's best other option, and
    `rules_lead` by how much the named rules do.
    """

    entity: int
    probability: float
    rules: int
    match: int
    role: int | None
    lead: float
    rules_lead: float


class Ranking(NamedTuple):
    """A mention's `best` option, its likeliest entities, and the probability that it is new."""

    mention: int
    best: int
    options: list[Option]
    new: float


class Guesser:
    """Reads the items in order. Each that no person has decided takes its likeliest option."""

    def __init__(self, evidence: Evidence, items: Items, scores: Scores, model: LinkModel) -> None:
        self.walk = Walk(evidence, items)
        self._items, self._profiles = items, evidence.profiles
        self._mention, self._kind = items.mention.tolist(), items.kind.tolist()
        self._through = items.through.tolist()
        self._new, self._votes = scores.new.tolist(), scores.votes.tolist()
        self._odds = scores.matches.double().exp().tolist()
        self.rules, self._scorers = model, rule_scorers(model)
        # For each item: the mention that it stands for, and the probability of that.
        self._anchors: list[tuple[int, float]] = []
        self._rankings: dict[int, Ranking] = {}  # of roles
        self._evidence, annotation = evidence, evidence.document.annotation
        self._speech = by_sentence(annotation, evidence.document.text)
        self._first = {m.entity: n for n, m in reversed(list(enumerate(annotation.mentions)))}

    def read(self, settled: Sequence[int] | None = None) -> Iterator[Ranking]:
        """Yields each undecided mention's best options.

        With `settled`, the first mention of each mention's entity, it goes on from those instead.
        """
        walk, decoder = self.walk, self.walk.decoder
        for item, mention in enumerate(self._mention):
            first = decoder.first_of[mention] if mention >= 0 else self._decided_role(item)
            if mention < 0 and first is not None and first >= len(decoder.entity_of):
                walk.advance(NEW)  # an actor who is first mentioned later
                self._anchors.append((first, 1))
                continue
            if first not in (None, mention):
                walk.advance(decoder.entity_of[first])
                self._anchors.append((first if mention < 0 else mention, 1))
                continue
            ranking = self._rank(item)
            best, options = ranking.best, ranking.options
            if mention < 0:
                self._rankings[item] = ranking
                chosen = next((one for one in options if one.entity == best), None)
                self._anchors.append((chosen.match, chosen.probability) if chosen else (NEW, 1))
            else:
                self._anchors.append((mention, 1))
                yield ranking
                if settled:
                    best = settled[mention] if settled[mention] != mention else min(best, NEW)
            walk.advance(best)
            if settled and mention >= 0:
                self._correct_role(item)

    def roles(self, role: int) -> Iterator[tuple[int, list[tuple[int, float]]]]:
        """After reading, yields each sentence of speech, with whoever may have the role.

        Each is given as a mention with its probability. The best is first, unless there is none.
        """
        for item, (mention, probability) in enumerate(self._anchors):
            if self._kind[item] != role:
                continue
            entity, ranking, found = self.walk.entity_of[item], self._rankings.get(item), []
            if mention >= 0:
                found = [(mention, probability)]
            elif ranking and entity >= 0:
                found = [(entity, ranking.new)]
            if ranking and found:
                found += [(o.match, o.probability) for o in ranking.options if o.entity != entity]
            yield int(self._items.sentence[item]), found

    def _given_role(self, item: int, role: int | None) -> int | None:
        """Gives the first mention of the entity that a person gave the role in this speech."""
        speech = self._speech.get(int(self._items.sentence[item]))
        if speech is None or role is None:
            return None
        if (mention := self._mention[item]) >= 0:
            start = self._evidence.mentions[mention].spans[0].start
            if not any(span.start <= start < span.end for span in speech.spans):
                return None
        return self._first.get((speech.speaker if role == SPEAKER else speech.addressee) or "")

    def _decided_role(self, item: int) -> int | None:
        """Gives the first mention of the entity that was given the role, or its "I" or "you"."""
        if (given := self._given_role(item, self._kind[item])) is not None:
            return given
        decoder, sentences = self.walk.decoder, self._items.sentence
        for other in range(item + 1, len(self._mention)):
            if sentences[other] != sentences[item]:
                break
            if (mention := self._mention[other]) >= 0:
                series, first = self._profiles[mention].series, decoder.first_of[mention]
                if _ROLES.get(series) == self._kind[item] and first < len(decoder.entity_of):
                    return int(first)
        return None

    def _correct_role(self, item: int) -> None:
        """Does what `_decided_role` would, once a person has settled this "I" or "you"."""
        mention, sentences = self._mention[item], self._items.sentence
        role, other = _ROLES.get(self._profiles[mention].series), item - 1
        while role and other >= 0 and sentences[other] == sentences[item]:
            if self._kind[other] == role:
                self.walk.entity_of[other] = self.walk.entity_of[item]
                self._anchors[other] = (mention, 1)
            other -= 1

    def _rank(self, item: int) -> Ranking:
        rows, (entities, rules) = self.walk.pairs(), self.walk.options()
        odds, votes = dict.fromkeys(rules, 0.0), dict.fromkeys(rules, 0.0)
        odds[NEW] = exp(self._new[item])
        for row, entity in zip(rows, entities, strict=True):
            if entity in odds:
                odds[entity] += self._odds[row]
                votes[entity] += self._votes[row]
        learned = {e: (log(odds[e]) if odds[e] else NO_MATCH) + votes[e] for e in rules}
        score = self._scorers[self._kind[item] % len(self._scorers)]
        totals = {entity: learned[entity] + score(fired) for entity, fired in rules.items()}
        if (followed := self._followed(item)) is not None and followed in totals:
            rival = max(total for entity, total in totals.items() if entity != followed)
            gain = max(0, rival + _FOLLOWS - totals[followed])
            totals[followed] += gain
            learned[followed] += gain
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        best = ranked[0]
        whole = sum(exp(_CAUTION * (total - totals[best])) for total in totals.values())
        options = []
        for entity in ranked[: MOST_CANDIDATES + 1]:
            probability = exp(_CAUTION * (totals[entity] - totals[best])) / whole
            if entity >= 0 and (probability >= LEAST_PROBABLE or entity == best):
                own = [row for row, one in zip(rows, entities, strict=True) if one == entity]
                match, role, trust = self._match(entity, own)
                rival = ranked[1] if entity == best else best
                lead = learned[entity] - learned[rival]
                leads = lead, totals[entity] - totals[rival] - lead
                options.append(
                    Option(entity, probability * trust, rules[entity], match, role, *leads)
                )
        new = sum(exp(_CAUTION * (totals[e] - totals[best])) for e in totals if e < 0) / whole
        return Ranking(self._mention[item], best, options[:MOST_CANDIDATES], new)

    def _followed(self, item: int) -> int | None:
        """Gives the entity that an "I" or a "you" stands for by its speech, or else None."""
        mention, entity_of = self._mention[item], self.walk.decoder.entity_of
        role = _ROLES.get(self._profiles[mention].series) if mention >= 0 else None
        first = self._given_role(item, role)
        return entity_of[first] if first is not None and first < len(entity_of) else None

    def _match(self, entity: int, rows: list[int]) -> tuple[int, int | None, float]:
        """Gives the best match, any role that led to it, and the probability of that role."""
        if not rows:
            return self.walk.decoder.latest[entity], None, 1
        other = self._through[max(rows, key=self._odds.__getitem__)]
        if self._mention[other] >= 0:
            return self._mention[other], None, 1
        mention, trust = self._anchors[other]
        return mention if mention >= 0 else entity, self._kind[other], trust
