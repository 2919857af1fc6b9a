"""What Paatra knows about a language. Every word in its tables is normalized."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

from coref.annotation.entity_types import LOCATION, ORGANIZATION, PERSON
from coref.languages import locales
from coref.languages.orthography import Orthography
from coref.languages.vocabulary import Vocabulary
from coref.text.normalization import normalize, words

VIRAMAS = ("\u094d", "\u09cd")


class Series(StrEnum):
    """A set of pronoun forms that differ only in case."""

    FIRST = "first-person singular"
    FIRST_PLURAL = "first-person plural"
    SECOND = "second-person"
    SECOND_POLITE = "polite second-person"
    SECOND_PLURAL = "second-person plural"
    THIRD = "third-person singular"
    THIRD_POLITE = "plural or polite third-person"
    THIRD_PLURAL = "third-person plural"
    NEAR = "near singular"
    NEAR_PLURAL = "near plural or polite"
    REFLEXIVE = "reflexive"
    RELATIVE = "relative"
    HERE = "near place"
    THERE = "far place"
    GROUP = "collective"

    @cached_property
    def person(self) -> int:
        return {"FIRST": 1, "SECOND": 2}.get(self.name.partition("_")[0], 3)


# The role in direct speech of the actor that each series stands for.
ROLES = {Series.FIRST: "speaker", Series.SECOND: "addressee", Series.SECOND_POLITE: "addressee"}


def pronoun_table(forms: dict[Series, str], particles: str = "") -> dict[str, Series]:
    """Returns every form, bare and with each emphatic particle that is written onto it."""
    bare = {form: series for series, listing in forms.items() for form in words(listing)}
    return {form + end: series for form, series in bare.items() for end in words(particles)} | bare


def letter_table(listing: str) -> dict[str, str]:
    """Parses entries such as "बी:बभ" into letter names and the letters that they stand for."""
    return {normalize(name): initials for name, initials in (e.split(":") for e in listing.split())}


@dataclass(frozen=True)
class NounClass:
    nouns: frozenset[str]
    names: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Examples:
    """The examples in the tagging guidelines, with brackets around each mention."""

    language: str
    name: str
    name_in_phrase: str
    nested_actors: str
    nouns_and_pronouns: str
    title_with_name: str
    title_apart: str
    genitives: str
    endings: str = ""


@dataclass(frozen=True)
class Font:
    """A web font, in the folder `fonts` of a pack. The other fields are as CSS writes them."""

    family: str
    file: Path
    characters: str
    weights: str = "100 900"
    size: str = "100%"  # makes its letters look as large as Latin ones


@dataclass(frozen=True, eq=False)
class Language:
    """A language's pack. Rules ask it for a property, and never which language it is."""

    code: str
    examples: Examples
    has_pack: bool = True
    english_name: str = ""  # where the field does not use CLDR's
    font: Font | None = None
    # Unicode's sentence terminals always end a sentence. These are the script's dandas and what is
    # typed for them, each of which is one token, and its own marks that also end an abbreviation.
    sentence_ends: tuple[str, ...] = ()
    full_stops: tuple[str, ...] = ()
    clitics: frozenset[str] = frozenset()  # with their apostrophe, these are tokens of their own
    legacy_fonts: str = ""  # these draw the script over Latin letters
    has_parser: bool = False  # whether Stanza has a model for it
    link_weights: Path | None = None
    common_words: Path | None = None  # fitted by `coref.cast.common`
    pronouns: dict[str, Series] = field(default_factory=dict)
    possessives: frozenset[str] = frozenset()
    dative_pronouns: frozenset[str] = frozenset()
    demonstratives: frozenset[str] = frozenset()
    bound_demonstratives: frozenset[str] = frozenset()  # pronouns only before a postposition
    articles: frozenset[str] = frozenset()  # these begin a mention, and are none on their own
    quantifiers: frozenset[str] = frozenset()
    # Whether case markers are words of their own, so that names do not inflect, or are endings.
    separate_case_markers: bool = False
    postpositions: frozenset[str] = frozenset()
    adjectival_postpositions: frozenset[str] = frozenset()  # these can end a noun phrase
    genitives: frozenset[str] = frozenset()
    ergatives: frozenset[str] = frozenset()
    datives: frozenset[str] = frozenset()
    genitive_endings: frozenset[str] = frozenset()
    dative_endings: frozenset[str] = frozenset()
    # What comes off a name to give its base form, and whether no name has those letters of its own.
    case_endings: dict[str, bool] = field(default_factory=dict)
    plural_endings: frozenset[str] = frozenset()
    direct_plural_endings: frozenset[str] = frozenset()  # before a postposition, these are singular
    plural_words: frozenset[str] = frozenset()
    # Groups of endings in the order that they come off a word, the outermost first.
    inflections: tuple[frozenset[str], ...] = ()
    word_forming_endings: frozenset[str] = frozenset()  # सरकारी is no form of सरकार
    particles: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    subordinators: frozenset[str] = frozenset()
    complementizers: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    medial_copula: bool = False
    copula_like_verbs: frozenset[str] = frozenset()
    speech_verbs: frozenset[str] = frozenset()
    interjections: frozenset[str] = frozenset()  # these come before a call
    name_nouns: frozenset[str] = frozenset()  # the words for "name"
    # Common finite forms and endings, which show where a clause ends without a parser.
    verbs: frozenset[str] = frozenset()
    verb_endings: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    person_nouns: frozenset[str] = frozenset()
    kin_nouns: frozenset[str] = frozenset()  # among the person nouns
    place_nouns: frozenset[str] = frozenset()
    organization_nouns: frozenset[str] = frozenset()
    feminine_nouns: frozenset[str] = frozenset()
    masculine_nouns: frozenset[str] = frozenset()
    # Endings of a verb that agrees with its subject's gender.
    feminine_endings: frozenset[str] = frozenset()
    masculine_endings: frozenset[str] = frozenset()
    # Endings of a verb that shows whether its subject is respected.
    polite_endings: frozenset[str] = frozenset()
    plain_endings: frozenset[str] = frozenset()
    # Nouns that can stand for each other, and the well-known names that they can stand for.
    classes: tuple[NounClass, ...] = ()
    # How each Roman letter is spelled out, as in बीसीसीआई, and the letters that it may stand for.
    letter_names: dict[str, str] = field(default_factory=dict)
    # Letters that spellings of one name confuse, and the letter that each is read as.
    sound_alike: tuple[str, str] = ("", "")
    orthography: Orthography = field(default_factory=Orthography)
    vocabulary: Vocabulary = field(default_factory=Vocabulary)

    @cached_property
    def script(self) -> str:
        """Gives the script's ISO 15924 code, or nothing for an unknown language."""
        return locales.script_of(self.code)

    @property
    def direction(self) -> locales.Direction:
        return locales.direction_of(self.script)

    @property
    def is_tested(self) -> bool:
        """Says whether the shipped model was fitted on the language, and scored on it."""
        return self.link_weights is not None

    def name(self, reader: str | None = None) -> str:
        """Names the language in another, which is the reader's unless one is given."""
        name = locales.name_of(self.code, reader)
        return self.english_name if self.english_name and name.isascii() else name

    @cached_property
    def _noun_types(self) -> dict[str, str]:
        typed = (
            (PERSON, self.person_nouns),
            (LOCATION, self.place_nouns),
            (ORGANIZATION, self.organization_nouns),
        )
        return {noun: name for name, nouns in typed for noun in nouns}

    @cached_property
    def _stem_types(self) -> dict[str, str]:
        return {self.stem(noun): name for noun, name in self._noun_types.items()}

    @cached_property
    def stem(self) -> Callable[[str], str]:
        """Takes the endings off a normalized word. Good for matching; often not a real word."""
        return lru_cache(maxsize=1 << 16)(lambda word: self.peeled(word)[-1])

    def name_stem(self, word: str) -> str:
        """Gives what the forms of a name share. With separate case markers, they are all alike."""
        return word if self.separate_case_markers else self.stem(word)

    def peeled(self, word: str) -> list[str]:
        """Returns the word, and what is left of it as each of its endings comes off."""
        forms = [word]
        for endings in self.inflections:
            fitting = (e for e in endings if word.endswith(e) and len(word) - len(e) >= 2)
            shorter = word.removesuffix(max(fitting, key=len, default=""))
            # An ending is never half of a conjunct, as টা is in মাস্টার.
            if shorter != word and not shorter.endswith(VIRAMAS):
                forms.append(word := shorter)
        return forms

    @cached_property
    def common_stems(self) -> frozenset[str]:
        path = self.common_words
        return frozenset(path.read_text(encoding="utf-8").split() if path else ())

    @cached_property
    def case_markers(self) -> frozenset[str]:
        return self.postpositions - self.adjectival_postpositions

    @cached_property
    def known_names(self) -> frozenset[str]:
        return frozenset().union(*(entry.names for entry in self.classes))

    @cached_property
    def kin_stems(self) -> frozenset[str]:
        return frozenset(map(self.stem, self.kin_nouns))

    @cached_property
    def _verbs(self) -> frozenset[str]:
        return self.verbs | self.copulas | self.vocabulary.verbs

    def is_verb(self, word: str) -> bool:
        listed = word in self._verbs or has_ending(word, self.verb_endings)
        return listed and word not in self._noun_types

    def ends_clause(self, word: str) -> bool:
        return self.is_verb(word) or word in self.negations or word in self.orthography.final_words

    @cached_property
    def abbreviations(self) -> frozenset[str]:
        return self.orthography.abbreviations.union(self.letter_names)

    @cached_property
    def _common_words(self) -> frozenset[str]:
        vocabulary = self.vocabulary
        return frozenset(self.pronouns).union(
            self.postpositions,
            self.particles,
            self.conjunctions,
            self.subordinators,
            self.quantifiers,
            self._noun_types,
            vocabulary.adverbs,
            vocabulary.adjectives,
            vocabulary.things,
        )

    def is_common(self, word: str) -> bool:
        """Says whether the pack lists a word as an everyday one, so neither a name nor clipped."""
        return word in self._common_words or self.ends_clause(word)

    @cached_property
    def _sexes(self) -> dict[str, int]:
        """Maps nouns to their sex.

        Where case is an ending, stems count too. In Hindi, बेटा and बेटी have one stem.
        """
        sexes = dict.fromkeys(self.masculine_nouns, 1) | dict.fromkeys(self.feminine_nouns, -1)
        return (
            sexes
            if self.separate_case_markers
            else {self.stem(noun): sex for noun, sex in sexes.items()}
        )

    def sex_of_noun(self, word: str) -> int:
        """Returns 1 for a word for a man, -1 for a word for a woman, and else 0."""
        return self._sexes.get(word if self.separate_case_markers else self.stem(word), 0)

    def is_definite(self, word: str) -> bool:
        """Says whether a classifier is among the endings of a noun, as in ছেলেটিকে."""
        endings = (longer[len(shorter) :] for longer, shorter in pairwise(self.peeled(word)))
        return not self.vocabulary.classifiers.isdisjoint(endings)

    def is_genitive(self, word: str) -> bool:
        """Says whether a word has a genitive ending that is not part of it, as it is in ডাক্তার."""
        return not self.is_listed(word) and has_ending(word, self.genitive_endings)

    def is_listed(self, word: str) -> bool:
        """Says whether the tables have this very word as a noun or a surname."""
        listed = word in self._noun_types or word in self.vocabulary.surnames
        return listed or self._is_compound_person(word)

    @cached_property
    def type_of_noun(self) -> Callable[[str], str | None]:
        """Returns the type of actor that a common noun stands for, if it is in the tables."""

        @lru_cache(maxsize=1 << 16)
        def type_of_noun(word: str) -> str | None:
            if word in self._noun_types:
                return self._noun_types[word]
            if any(map(self._is_compound_person, self.peeled(word))):
                return PERSON
            inflected = word != self.stem(word) and not has_ending(word, self.word_forming_endings)
            return self._stem_types.get(self.stem(word)) if inflected else None

        return type_of_noun

    def _is_compound_person(self, word: str) -> bool:
        """Recognises विदेशमंत्री and ছোটোভাই. A short noun counts only after an adjective."""
        return any(
            word[cut:] in self.person_nouns
            and (len(word) - cut > 5 or word[:cut] in self.vocabulary.adjectives)
            for cut in range(3, len(word))
        )


@lru_cache(maxsize=1 << 16)
def has_ending(word: str, endings: frozenset[str]) -> bool:
    return any(word[cut:] in endings for cut in range(max(1, len(word) - 9), len(word)))
