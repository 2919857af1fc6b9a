"""What each distinct wording of a mention is made of."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

import numpy as np
import regex
from numpy.typing import NDArray

from coref.annotation import Kind
from coref.annotation.entity_types import PERSON
from coref.languages import Language
from coref.resolvers.evidence import Evidence

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int32]

MOST_STEMS = 6
_MARKS = regex.compile(r"\p{M}")
_DOUBLED = regex.compile(r"(\p{L})[\u094d\u09cd]\1")


@dataclass(frozen=True)
class Wording:
    """The parts of a mention's words.

    In "कांग्रेस अध्यक्ष सोनिया गांधी", the first two stems are a role and the last two a name.
    """

    stems: tuple[str, ...]
    common: tuple[bool, ...]
    name_length: int
    consonants: str
    initials: str
    letters: tuple[str, ...]  # for an acronym that is spelled out, what each letter may begin
    number: str
    noun_class: int
    name_class: int


@lru_cache(maxsize=1 << 14)
def describe(words: tuple[str, ...], language: Language) -> Wording:
    core = _core(words, language)
    stems = tuple(_sound(language.stem(word), language) for word in core)
    types = [language.type_of_noun(word) for word in core]
    roles = [n + 1 for n, name in enumerate(types[:-1]) if name == PERSON]
    named = bool(types) and types[-1] is None
    written = "".join(core)
    classes = list(enumerate(language.classes, start=1))
    head = language.stem(core[-1]) if core else ""
    proper = next(
        (word for word, name in zip(core[::-1], types[::-1], strict=True) if not name), ""
    )
    return Wording(
        stems=stems,
        common=tuple(name is not None for name in types),
        name_length=len(core) - max(roles, default=0) if named else 0,
        consonants=_MARKS.sub("", written),
        initials="".join(word[0] for word in core),
        letters=_letters(written, language),
        number=next((w for w in words if w in language.plural_words or w.isdecimal()), ""),
        noun_class=next((n for n, c in classes if head in map(language.stem, c.nouns)), 0),
        name_class=next(
            (n for n, c in classes if proper in c.names and (named or head in c.nouns)), 0
        ),
    )


def _core(words: tuple[str, ...], language: Language) -> list[str]:
    """Drops determiners, titles and case markers from the words, if others remain."""
    parts = [part for word in words for part in word.rstrip(".").split("-") if part]
    minor = (
        language.titles,
        language.demonstratives,
        language.quantifiers,
        language.postpositions,
        language.pronouns,
    )
    core = [w for w in parts if not w.isdecimal() and not any(w in listed for listed in minor)]
    return list(dict.fromkeys(core or parts[-1:]))[-MOST_STEMS:]


def _sound(stem: str, language: Language) -> str:
    return _DOUBLED.sub(r"\1", stem.translate(str.maketrans(*language.sound_alike)))


def _letters(written: str, language: Language) -> tuple[str, ...]:
    letters, rest = [], written.replace(".", "")
    while name := max(filter(rest.startswith, language.letter_names), key=len, default=""):
        letters.append(language.letter_names[name])
        rest = rest.removeprefix(name)
    return tuple(letters) if len(letters) > 1 and not rest else ()


class Wordings:
    """A table with a row for each distinct wording. `of_mention` gives each mention's row.

    Row 0 has no words, and is that of every pronoun. Equal strings have equal numbers, from 1.
    """

    def __init__(self, evidence: Evidence) -> None:
        rows: dict[tuple[str, ...], int] = defaultdict(count(1).__next__, {(): 0})
        spelled = (() if p.kind is Kind.PRONOUN else p.words for p in evidence.profiles)
        self.of_mention = numbers(rows[words] for words in spelled)
        self.all = [describe(words, evidence.language) for words in rows]
        ids: dict[str, int] = defaultdict(count(1).__next__, {"": 0})

        # Stems are aligned at the end, so that the head is in the last column.
        self.stems = np.zeros((len(rows), MOST_STEMS), dtype=np.int32)
        self.common = np.zeros(self.stems.shape, dtype=bool)
        for row, wording in enumerate(self.all):
            first = MOST_STEMS - len(wording.stems)
            self.stems[row, first:] = [ids[stem] for stem in wording.stems]
            self.common[row, first:] = wording.common
        self.head = self.stems[:, -1]
        self.length = numbers(len(w.stems) for w in self.all)
        self.name_length = numbers(w.name_length for w in self.all)
        self.in_name = np.arange(MOST_STEMS, 0, -1) <= self.name_length[:, np.newaxis]
        self.joined = np.array(["".join(w.stems) for w in self.all], dtype=object)
        self.head_text = np.array(["".join(w.stems[-1:]) for w in self.all], dtype=object)
        self.whole = numbers(ids[joined] for joined in self.joined)
        self.consonants = numbers(ids[w.consonants] for w in self.all)
        self.initials = numbers(ids[w.initials] for w in self.all)
        self.letters = numbers(len(w.letters) for w in self.all)
        self.number = numbers(ids[w.number] for w in self.all)
        self.noun_class = numbers(w.noun_class for w in self.all)
        self.name_class = numbers(w.name_class for w in self.all)


def numbers(values: Iterable[int]) -> Numbers:
    return np.fromiter(values, dtype=np.int32)


def flags(values: Iterable[bool]) -> Flags:
    return np.fromiter(values, dtype=bool)
