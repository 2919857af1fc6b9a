"""What can be said of each word of a text, before names and phrases are known."""

from enum import StrEnum
from functools import lru_cache

from coref.languages import Language, has_ending
from coref.syntax import Parse
from coref.text import Text


class Pos(StrEnum):
    PRONOUN = "PRP"
    DEMONSTRATIVE = "DEM"
    QUANTIFIER = "QF"
    ADJECTIVE = "JJ"
    NAME = "NNP"
    TITLE = "TITLE"
    ACTOR = "NNA"
    THING = "NN"
    UNKNOWN = "UNK"  # in no table, and so most likely a noun or a name
    POSTPOSITION = "PSP"
    CONJUNCTION = "CC"
    VERB = "VM"
    ADVERB = "RB"
    SYMBOL = "SYM"


NOUNS = frozenset({Pos.NAME, Pos.TITLE, Pos.ACTOR, Pos.THING, Pos.UNKNOWN})

_FROM_PARSE = {
    "NOUN": Pos.THING,
    "PROPN": Pos.UNKNOWN,
    "ADJ": Pos.ADJECTIVE,
    "NUM": Pos.QUANTIFIER,
    "VERB": Pos.VERB,
    "AUX": Pos.VERB,
}


class Words:
    """The facts about a text's words, in lists with an item for each token."""

    def __init__(self, text: Text, language: Language, parse: Parse | None) -> None:
        self.text = text
        self.language = language
        self.parse = parse
        self.forms = text.normalized
        self.stems = list(map(language.stem, self.forms))
        self.keys = [language.name_stem(form) for form in self.forms]
        self.listed = [_look_up(form, language) for form in self.forms]
        self.pos = list(self.listed)
        for token, word in enumerate(parse.words if parse else ()):
            if self.pos[token] is Pos.UNKNOWN:
                self.pos[token] = _FROM_PARSE.get(word.upos, Pos.ADVERB)
        for token, form in enumerate(self.forms):
            if form in language.demonstratives and self._determines(token):
                self.pos[token] = Pos.DEMONSTRATIVE
            elif form in language.quantifiers and self.pos_at(token, 1) in NOUNS:
                self.pos[token] = Pos.QUANTIFIER

    def _determines(self, token: int) -> bool:
        following = self.pos_at(token, 1)
        if self.forms[token] in self.language.bound_demonstratives:
            return following is not Pos.POSTPOSITION
        if self.parse:
            return self.parse.words[token].upos == "DET"
        return following in (Pos.ACTOR, Pos.THING)

    def _beside(self, token: int, offset: int) -> bool:
        return token + offset in self.text.sentence_tokens[self.text.sentence_of[token]]

    def form_at(self, token: int, offset: int) -> str:
        """Returns the word so many places on, or nothing if that is outside the sentence."""
        return self.forms[token + offset] if self._beside(token, offset) else ""

    def pos_at(self, token: int, offset: int) -> Pos | None:
        return self.pos[token + offset] if self._beside(token, offset) else None

    def hyphenated(self, token: int, offset: int) -> bool:
        """Says whether an unspaced hyphen joins the word to the one before (-1) or after (1) it."""
        if self.form_at(token, offset) != "-" or not self.form_at(token, 2 * offset)[:1].isalpha():
            return False
        first, hyphen, last = self.text.tokens[token + offset - 1 : token + offset + 2]
        return first.end == hyphen.start and hyphen.end == last.start

    def inflected(self, token: int) -> bool:
        """Says whether a case or plural ending shows that the word ends its phrase."""
        form, language = self.forms[token], self.language
        endings = (language.dative_endings, language.plural_endings)
        return language.is_genitive(form) or any(has_ending(form, listed) for listed in endings)

    def bare(self, token: int) -> bool:
        """Says whether the word has nothing on it that could be a case ending."""
        apart = self.language.separate_case_markers
        listed = self.forms[token] in self.language.person_nouns
        return not self.inflected(token) and (
            apart or listed or self.stems[token] == self.forms[token]
        )

    def follows_genitive(self, token: int) -> bool:
        language, before = self.language, self.form_at(token, -1)
        listed = before in language.genitives or before in language.possessives
        return listed or language.is_genitive(before)


@lru_cache(maxsize=1 << 16)
def _look_up(form: str, language: Language) -> Pos:
    if not form[:1].isalpha():
        return Pos.QUANTIFIER if form[:1].isalnum() else Pos.SYMBOL
    vocabulary, bare = language.vocabulary, form.rstrip(".")
    for pos, listed in _closed_classes(language):
        if bare in listed:
            return pos
    # Endings come off one by one, or মাটির, "of the soil", would be taken for "of the mother".
    shorter = [form[:cut] for cut in range(len(language.stem(form)) + 1, len(form))]
    if language.type_of_noun(form) and vocabulary.things.isdisjoint(shorter):
        return Pos.ACTOR
    if language.stem(form) in _thing_stems(language):
        return Pos.THING
    for pos, endings in (
        (Pos.VERB, language.verb_endings),
        (Pos.ADJECTIVE, vocabulary.adjective_endings),
        (Pos.THING, vocabulary.thing_endings),
    ):
        if len(form) > 5 and has_ending(form, endings):
            return pos
    return Pos.UNKNOWN


@lru_cache
def _closed_classes(language: Language) -> list[tuple[Pos, frozenset[str]]]:
    """Maps each listed word to the first class that lists it."""
    vocabulary = language.vocabulary
    return [
        (Pos.POSTPOSITION, language.postpositions),
        (Pos.CONJUNCTION, language.conjunctions | language.subordinators),
        (Pos.PRONOUN, frozenset(language.pronouns)),
        (Pos.DEMONSTRATIVE, language.demonstratives),
        (Pos.QUANTIFIER, language.quantifiers),
        (Pos.TITLE, language.titles),
        (Pos.ACTOR, language.person_nouns | language.place_nouns | language.organization_nouns),
        (Pos.UNKNOWN, language.known_names | vocabulary.places | vocabulary.surnames),
        (Pos.ADVERB, vocabulary.adverbs | language.particles | language.negations),
        (Pos.ADVERB, vocabulary.naming_words),
        (Pos.ADJECTIVE, vocabulary.adjectives),
        (Pos.THING, vocabulary.things),
        (Pos.VERB, language.verbs | language.copulas | language.copula_like_verbs),
        (Pos.VERB, language.speech_verbs | vocabulary.verbs),
    ]


@lru_cache
def _thing_stems(language: Language) -> frozenset[str]:
    return frozenset(map(language.stem, language.vocabulary.things))
