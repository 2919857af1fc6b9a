"""Finds words that may be one name, spelled in several ways. A person decides."""

from collections import defaultdict
from dataclasses import dataclass

import regex
from rapidfuzz.distance import OSA

from coref.corrections.replacements import spelling_of
from coref.languages import Language
from coref.text import Span, Text
from coref.text.normalization import normalize

# Below these lengths, near spellings are mostly different words: दिन and दीन, कमरा and कचरा.
_SHORTEST_BY_SOUND = 4
_SHORTEST_BY_DISTANCE = 7
_DOUBLED = regex.compile(r"(\p{L})[\u094d\u09cd]\1")
# A half र is one small mark, so leaving it out is one slip and not two.
_HALF_RA = regex.compile("र्|র্")
_WORD = regex.compile(r"\p{L}.")


@dataclass(frozen=True)
class Variant:
    spelling: str
    places: list[Span]


def variant_groups(text: Text, language: Language) -> list[list[Variant]]:
    """Groups of two or more spellings, the most frequent first in each and among them."""
    places = defaultdict(list)
    common = _common_words(language)
    for token, word, normalized in zip(text.tokens, text.words, text.normalized, strict=True):
        if _WORD.match(word) and normalized not in common:
            places[spelling_of(word)].append(token)
    sounds = str.maketrans(*language.sound_alike)
    groups: dict[str, list[Variant]] = {}
    # Words that end differently are more often forms of a word than spellings of it.
    by_ends: dict[str, list[str]] = defaultdict(list)
    for spelling in sorted(places, key=lambda spelling: -len(places[spelling])):
        key = normalize(spelling)
        if len(key) >= _SHORTEST_BY_SOUND:
            key = _DOUBLED.sub(r"\1", key[:-1].translate(sounds) + key[-1])
            key = _HALF_RA.sub("ʳ", key)
        if key not in groups and len(key) >= _SHORTEST_BY_DISTANCE:
            # Only a group's first spelling draws others in, so that no chain drifts away.
            leaders = by_ends[key[0] + key[-2:]]
            near = next((other for other in leaders if OSA.distance(key, other) <= 1), None)
            if near is None:
                leaders.append(key)
            key = near or key
        groups.setdefault(key, []).append(Variant(spelling, places[spelling]))
    several = (group for group in groups.values() if len(group) > 1)
    return sorted(several, key=lambda group: -sum(len(variant.places) for variant in group))


def _common_words(language: Language) -> frozenset[str]:
    return frozenset(language.pronouns).union(
        language.postpositions,
        language.particles,
        language.conjunctions,
        language.subordinators,
        language.negations,
        language.copulas,
        language.verbs,
    )
