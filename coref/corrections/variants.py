"""Finds words that may be one name, spelled in several ways. A person decides."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import regex
from rapidfuzz.distance import OSA

from coref.corrections.replacements import spelling_of
from coref.languages import Language
from coref.text import Span, Text
from coref.text.search import normalized_query

# Below these lengths, near spellings are mostly different words: राज and राज़, कमरा and कचरा.
_SHORTEST_BY_SOUND = 3
_SHORTEST_SURE = 4
_SHORTEST_BY_VOWEL = 5
_SHORTEST_BY_DISTANCE = 7
_VOWEL_SIGN = regex.compile(r"\p{InSC=Vowel_Dependent}")
_INVISIBLE = regex.compile(r"\p{Cf}")
_DOUBLED = regex.compile(r"(\p{L})[\u094d\u09cd]\1")
# A half र is one small mark, so leaving it out is one slip and not two.
_HALF_RA = regex.compile("र्|র্")
_WORD = regex.compile(r"\p{L}.")


@dataclass(frozen=True)
class Variant:
    spelling: str
    places: list[Span]


def same_word(one: str, other: str) -> bool:
    """Says whether two spellings differ only in ways that make no other word."""
    if _INVISIBLE.sub("", one) == _INVISIBLE.sub("", other):
        return True
    key = normalized_query(one)
    return key == normalized_query(other) and len(key) >= _SHORTEST_SURE


def variant_groups(text: Text, language: Language, among: Iterable[int]) -> list[list[Variant]]:
    """Groups the spellings of these tokens, the most frequent first in each and among them."""
    places = defaultdict(list)
    for token in among:
        if _WORD.match(text.words[token]):
            places[spelling_of(text.words[token])].append(text.tokens[token])
    sounds = str.maketrans(*language.sound_alike)
    groups: dict[str, list[Variant]] = {}
    # Words that end differently are more often forms of a word than spellings of it.
    by_ends: dict[str, list[str]] = defaultdict(list)
    for spelling in sorted(places, key=lambda spelling: -len(places[spelling])):
        key = normalized_query(spelling)
        if len(key) >= _SHORTEST_BY_SOUND:
            key = _DOUBLED.sub(r"\1", key.translate(sounds))
            key = _HALF_RA.sub("ʳ", key)
        if key not in groups and len(key) >= _SHORTEST_BY_VOWEL:
            # Only a group's first spelling draws others in, so that no chain drifts away.
            leaders = by_ends[key[0] + key[-2:]]
            near = next((other for other in leaders if _one_slip_apart(key, other)), None)
            if near is None:
                leaders.append(key)
            key = near or key
        groups.setdefault(key, []).append(Variant(spelling, places[spelling]))
    several = (group for group in groups.values() if len(group) > 1)
    return sorted(several, key=lambda group: -sum(len(variant.places) for variant in group))


def _one_slip_apart(one: str, other: str) -> bool:
    same_consonants = _VOWEL_SIGN.sub("", one) == _VOWEL_SIGN.sub("", other)
    return OSA.distance(one, other) <= 1 and (same_consonants or len(one) >= _SHORTEST_BY_DISTANCE)
