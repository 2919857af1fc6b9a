"""Finds who says each turn of speech, and to whom."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from coref.annotation import Kind
from coref.annotation.entity_types import PERSON
from coref.resolvers.evidence import Evidence, Profile
from coref.resolvers.link.turns import turns_in
from coref.syntax import Case

_AFTER_A_CALL = frozenset(",!?।")


class Party(IntEnum):
    NEITHER = 0
    SPEAKER = 1
    HEARER = 2


@dataclass(frozen=True)
class Speech:
    """The turn that each mention is in or frames (or -1), and its part in that turn.

    `answers` says whether that turn comes straight after another, both in direct speech.
    """

    turns: list[int]
    spoken: list[bool]
    parties: list[Party]
    answers: list[bool]


def find_speech(evidence: Evidence) -> Speech:
    profiles, text = evidence.profiles, evidence.document.text
    found = turns_in(text, evidence.language)
    turn_of = [-1] * len(text.tokens)
    for number, turn in enumerate(found):
        for stretch in turn.stretches:
            turn_of[stretch.start : stretch.stop] = [number] * len(stretch)
    turns = [turn_of[profile.tokens[0]] for profile in profiles]
    spoken = [turn >= 0 for turn in turns]
    parties = [_party(p, evidence, inside) for p, inside in zip(profiles, spoken, strict=True)]

    starts = [profile.tokens[0] for profile in profiles]
    for number, turn in enumerate(found):
        first, last = (bisect_left(starts, edge) for edge in (turn.frame.start, turn.frame.stop))
        framing = [profile for profile in profiles[first:last] if turns[profile.number] < 0]
        for profile, party in _frame(framing, evidence):
            turns[profile.number], parties[profile.number] = number, party
    return Speech(turns, spoken, parties, [turn >= 0 and found[turn].answers for turn in turns])


def _party(profile: Profile, evidence: Evidence, spoken: bool) -> Party:
    if profile.series:
        return Party(profile.series.person % 3)
    called = spoken and profile.kind is not Kind.PRONOUN and profile.type in (PERSON, None)
    return Party.HEARER if called and _is_call(profile, evidence) else Party.NEITHER


def _is_call(profile: Profile, evidence: Evidence) -> bool:
    """Says whether a mention is a vocative, which stands before a clause or after its verb."""
    language, words, tokens = evidence.language, evidence.words, profile.tokens
    before, after = words[tokens.start - 1], "".join(words[tokens.stop : tokens.stop + 1])
    if after not in _AFTER_A_CALL or evidence.surface.cases[profile.number] is not Case.DIRECT:
        return False
    if not before[:1].isalnum():
        return after != "।" or before == ","
    ends_clause = language.is_verb(before) and not (
        language.medial_copula and before in language.copulas
    )
    return ends_clause or before in language.negations or before in language.interjections


def _frame(mentions: list[Profile], evidence: Evidence) -> Iterator[tuple[Profile, Party]]:
    """Yields the speaker and the hearer among the mentions of a turn's frame."""
    surface = evidence.surface
    subjects = [p for p in mentions if surface.subjects[p.number]]
    ergatives = [p for p in subjects if surface.cases[p.number] is Case.ERGATIVE]
    unmarked = [p for p in mentions if surface.cases[p.number] is Case.DIRECT]
    speaker = next(reversed(ergatives or subjects or unmarked), None)
    if speaker is None:  # as in "मोहन का कहना है कि", but not "मोहन से कहा"
        speaker = next(
            (p for p in mentions[::-1] if surface.cases[p.number] is Case.GENITIVE), None
        )
    if speaker:
        yield speaker, Party.SPEAKER
    for profile in mentions[mentions.index(speaker) + 1 if speaker else 0 :]:
        addressed = surface.cases[profile.number] in (Case.DATIVE, Case.OTHER)
        if addressed and profile.type in (PERSON, None):
            yield profile, Party.HEARER
            return
