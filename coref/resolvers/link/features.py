"""What rules can ask about a mention, as one array for each question."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from coref.annotation import Kind
from coref.annotation.entity_types import ACTOR_TYPES, LOCATION, PERSON
from coref.languages import Series, has_ending
from coref.resolvers.evidence import Evidence, Profile
from coref.resolvers.link.coverage import is_thorough
from coref.resolvers.link.speech import Party, Speech, find_speech
from coref.resolvers.link.wording import Flags, Numbers, Wordings, flags, numbers
from coref.syntax import Case, Relation


class Form(IntEnum):
    """The form of a mention. Every rule has a weight for each form of the later mention."""

    NAME = 0
    NOUN = 1
    THIRD = 2
    NEAR = 3
    FIRST = 4
    SECOND = 5
    REFLEXIVE = 6
    RELATIVE = 7
    PLACE = 8
    GROUP = 9


_TYPES = {name: number for number, name in enumerate(ACTOR_TYPES, start=1)}
_SERIES = {series: number for number, series in enumerate(Series, start=1)}
_PLURAL = {Series.FIRST_PLURAL, Series.SECOND_PLURAL, Series.THIRD_PLURAL, Series.GROUP}
_SUBJECT_TO_VERB = 12
_SINGULAR = {Series.FIRST, Series.SECOND, Series.THIRD, Series.NEAR}


@dataclass(frozen=True)
class MentionFeatures:
    index: Numbers
    start: Numbers
    stop: Numbers
    sentence: Numbers
    clause: Numbers
    form: Numbers
    series: Numbers
    case: Numbers
    wording: Numbers
    apposed_name: Numbers  # the wording of the name that follows a title, or else of no words
    owner: Numbers  # the wording of a genitive before the mention, likewise
    relative: Numbers  # the wording of the kinship term that it is the genitive of, likewise
    owner_index: Numbers  # for a noun, the index of the genitive before it, or -1
    last_actor: Numbers  # the index of the nearest subject in the narration before it, or -1
    last_subject: Numbers  # the index of the nearest subject before the mention, or -1
    holds_another: Flags
    title: Flags
    role: Flags
    titled_name: Flags
    before_conjunction: Flags
    recurs: Flags
    typed: Flags
    likely_type: Numbers  # a code that is only compared for equality, or 0 if there is no guess
    pronoun: Flags
    subject: Flags
    nested: Flags
    plural: Flags
    singular: Flags
    feminine: Flags
    masculine: Flags
    definite: Flags
    indefinite: Flags
    possessed: Flags
    turn: Numbers
    spoken: Flags
    party: Numbers
    answers: Flags
    unattributed: Flags  # in a turn that has no frame
    # For "I" and "you": the wordings that name its own party to the turn, and the other one.
    own_party: Numbers
    other_party: Numbers
    kin: Flags
    sex: Numbers  # 1 or -1 if a noun of the mention is a word for a man or a woman
    respect: Numbers  # 1 or -1 if its pronoun or its verb is polite or plain
    thorough: Flags
    # All false without a parse.
    parsed: Flags
    parsed_subject: Flags
    parsed_name: Flags
    parsed_noun: Flags
    parsed_plural: Flags

    def take(self, rows: Numbers) -> "MentionFeatures":
        return MentionFeatures(**{name: column[rows] for name, column in vars(self).items()})

    def is_likely(self, type: str) -> Flags:
        return np.asarray(self.likely_type == _TYPES[type])

    def is_likely_other_than(self, type: str) -> Flags:
        return ~np.isin(self.likely_type, (0, _TYPES[type]))

    def says(self, series: Series) -> Flags:
        return np.asarray(self.series == _SERIES[series])


def extract_features(evidence: Evidence, wordings: Wordings) -> MentionFeatures:
    profiles, surface, language = evidence.profiles, evidence.surface, evidence.language
    speech = find_speech(evidence)
    start, stop = (
        numbers(p.tokens.start for p in profiles),
        numbers(p.tokens.stop for p in profiles),
    )
    sentence = numbers(p.sentence for p in profiles)
    before = [evidence.words[p.tokens.start - 1] if p.tokens.start else "" for p in profiles]
    heads = [evidence.words[head] for head in surface.heads]
    plural = flags(_is_plural(p, head, evidence) for p, head in zip(profiles, heads, strict=True))
    genders = [_gender(profile, evidence) for profile in profiles]
    head_ids = wordings.head[wordings.of_mention].tolist()
    last_use = {head: n for n, head in enumerate(head_ids)}
    tagged = [evidence.parse.words[head] for head in surface.heads] if evidence.parse else None
    nothing = np.zeros(len(profiles), dtype=bool)
    form, case = numbers(map(_form, profiles)), numbers(surface.cases)
    subject, spoken = flags(surface.subjects), flags(speech.spoken)
    kin = flags(
        p.kind is Kind.GENERIC and language.stem(head) in language.kin_stems
        for p, head in zip(profiles, heads, strict=True)
    )
    owner_index = np.full(len(profiles), -1, dtype=np.int32)
    apposed_name, owner, relative = np.zeros((3, len(profiles)), dtype=np.int32)
    for a, b in sorted(surface.relations[Relation.APPOSITION], reverse=True):
        apposed_name[a] = apposed_name[b] or wordings.of_mention[b]
    for a, b in sorted(surface.relations[Relation.MODIFIER]):
        owner[b] = wordings.of_mention[a]
        if form[b] == Form.NOUN:
            owner_index[b] = a
        if kin[b]:
            relative[a] = wordings.of_mention[b]
    own_party, other_party = _named_parties(speech, wordings)
    framed = {
        turn
        for turn, inside, party in zip(speech.turns, speech.spoken, speech.parties, strict=True)
        if not inside and party is Party.SPEAKER
    }
    return MentionFeatures(
        kin=kin,
        relative=relative,
        owner_index=owner_index,
        sex=numbers(_sex(p, evidence) for p in profiles),
        respect=numbers(_respect(p, evidence) for p in profiles),
        thorough=np.full(len(profiles), is_thorough(evidence)),
        answers=flags(speech.answers),
        unattributed=spoken & flags(turn not in framed for turn in speech.turns),
        own_party=own_party,
        other_party=other_party,
        last_actor=_latest_before(subject & ~spoken),
        apposed_name=apposed_name,
        title=apposed_name > 0,
        owner=owner,
        role=flags(language.type_of_noun(head) == PERSON for head in heads) & ~plural,
        titled_name=((wordings.name_length > 0) & (wordings.name_length < wordings.length))[
            wordings.of_mention
        ],
        before_conjunction=flags(
            not language.conjunctions.isdisjoint(evidence.words[n : n + 1]) for n in stop.tolist()
        ),
        recurs=flags(last_use[head] > n for n, head in enumerate(head_ids)),
        last_subject=_latest_before(subject),
        holds_another=np.append(stop[1:] <= stop[:-1], False)[: len(stop)],
        index=numbers(range(len(profiles))),
        start=start,
        stop=stop,
        sentence=sentence,
        clause=numbers(surface.clauses),
        form=form,
        series=numbers(_SERIES[p.series] if p.series else 0 for p in profiles),
        case=case,
        wording=wordings.of_mention,
        typed=flags(p.type is not None for p in profiles),
        likely_type=numbers(_likely_type(profile, evidence) for profile in profiles),
        pronoun=flags(p.kind is Kind.PRONOUN for p in profiles),
        subject=subject,
        nested=stop <= np.maximum.accumulate(np.concatenate(([0], stop)))[:-1],
        plural=plural,
        singular=~plural
        & flags(p.kind is not Kind.PRONOUN or p.series in _SINGULAR for p in profiles),
        feminine=flags(gender < 0 for gender in genders),
        masculine=flags(gender > 0 for gender in genders),
        definite=flags(p.definite for p in profiles),
        indefinite=flags(
            not language.quantifiers.isdisjoint((word, *p.words[:1])) and not p.definite
            for p, word in zip(profiles, before, strict=True)
        ),
        possessed=flags(
            word in language.genitives or word in language.possessives or language.is_genitive(word)
            for word in before
        ),
        turn=numbers(speech.turns),
        spoken=spoken,
        party=numbers(speech.parties),
        parsed=~nothing if tagged else nothing,
        parsed_subject=flags(evidence.structure.subjects) if tagged else nothing,
        parsed_name=flags(word.upos == "PROPN" for word in tagged) if tagged else nothing,
        parsed_noun=flags(word.upos == "NOUN" for word in tagged) if tagged else nothing,
        parsed_plural=flags("Number=Plur" in word.feats for word in tagged) if tagged else nothing,
    )


def _latest_before(chosen: Flags) -> Numbers:
    indices = np.where(chosen, np.arange(len(chosen)), -1)
    return np.maximum.accumulate(np.append(-1, indices))[:-1].astype(np.int32)


def _named_parties(speech: Speech, wordings: Wordings) -> tuple[Numbers, Numbers]:
    """Finds the names of each turn's speaker and hearer, which may come after the pronoun."""
    parts = list(zip(speech.turns, speech.parties, wordings.of_mention.tolist(), strict=True))
    names = {(turn, party): wording for turn, party, wording in parts if wording and party}
    own, other = np.zeros((2, len(parts)), dtype=np.int32)
    for n, (turn, party, wording) in enumerate(parts):
        if party and speech.spoken[n] and not wording:
            own[n] = names.get((turn, party), 0)
            other[n] = names.get((turn, Party(Party.SPEAKER + Party.HEARER - party)), 0)
    return own, other


def _form(profile: Profile) -> Form:
    if profile.kind is not Kind.PRONOUN:
        return Form.NAME if profile.kind is Kind.NAME else Form.NOUN
    if profile.series in (Series.HERE, Series.THERE):
        return Form.PLACE
    return Form[(profile.series or Series.THIRD).name.partition("_")[0]]


def _is_plural(profile: Profile, head: str, evidence: Evidence) -> bool:
    language = evidence.language
    if profile.kind is Kind.PRONOUN:
        return profile.series in _PLURAL or not language.plural_words.isdisjoint(profile.words[1:])
    direct = evidence.surface.cases[profile.number] is Case.DIRECT
    unmarked_noun = direct and profile.kind is Kind.GENERIC
    return (
        has_ending(head, language.plural_endings)
        or (unmarked_noun and has_ending(head, language.direct_plural_endings))
        or not language.plural_words.isdisjoint(profile.words)
        or not language.conjunctions.isdisjoint(profile.words)
    )


def _sex(profile: Profile, evidence: Evidence) -> int:
    persons = profile.words if profile.type in (PERSON, None) else ()
    return next(filter(None, map(evidence.language.sex_of_noun, reversed(persons))), 0)


def _respect(profile: Profile, evidence: Evidence) -> int:
    """Returns 1 for polite and -1 for plain, if the language's verbs show respect."""
    language, surface = evidence.language, evidence.surface
    if not language.polite_endings:
        return 0
    if profile.series:
        return (profile.series is Series.THIRD_POLITE) - (profile.series is Series.THIRD)
    if surface.subjects[profile.number]:
        end = evidence.document.text.sentence_tokens[profile.sentence].stop
        for word in evidence.words[profile.tokens.stop : end][:_SUBJECT_TO_VERB]:
            if not word[:1].isalnum() or word in language.subordinators:
                break
            polite, plain = (
                has_ending(word, e) for e in (language.polite_endings, language.plain_endings)
            )
            if (polite or plain) and language.is_verb(word):
                return polite - plain
    return 0


def _gender(profile: Profile, evidence: Evidence) -> int:
    """Returns 1 for masculine, -1 for feminine, 0 if neither the words nor the verb say."""
    language, surface = evidence.language, evidence.surface
    if profile.type not in (PERSON, None):
        return 0
    if sex := _sex(profile, evidence):
        return sex
    if surface.subjects[profile.number] and surface.cases[profile.number] is Case.DIRECT:
        verb = surface.verbs[profile.number]
        return has_ending(verb, language.masculine_endings) - has_ending(
            verb, language.feminine_endings
        )
    return 0


def _likely_type(profile: Profile, evidence: Evidence) -> int:
    """Returns the given type, or else what the words suggest; 0 for no idea."""
    name = profile.type
    if name is None and profile.series in (Series.HERE, Series.THERE):
        name = LOCATION
    elif name is None and profile.kind is not Kind.PRONOUN:
        name = next(
            filter(None, map(evidence.language.type_of_noun, reversed(profile.words))), None
        )
        if name is None and not evidence.language.titles.isdisjoint(profile.words):
            name = PERSON
    return _TYPES.get(name or "", 0)
