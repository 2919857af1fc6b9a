"""Tells common nouns from names, in scripts that have no capitals.

A common noun follows words like "a", "this" and "her". A name seldom does.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from coref.document import Document
from coref.languages import Language
from coref.languages.names import WORD
from coref.text.normalization import normalize

_DETERMINED = 0.15  # of a word's uses
_FEWEST_DOCUMENTS = 2


@lru_cache(maxsize=16)
def common_in(content: str, language: Language) -> frozenset[str]:
    """Gives the stems that the language's list has, and those that this text shows to be common."""
    uses, determined = _counts(content, language)
    own = {stem for stem, times in determined.items() if times >= _DETERMINED * uses[stem]}
    return language.common_stems | (own - _known_names(language))


def fit(documents: Iterable[Document], language: Language) -> list[str]:
    """Lists the stems that are common nouns where they end a mention.

    Their other uses say nothing: आशा is "hope" in most texts, but a name wherever it is an actor.
    """
    uses, common, spread = Counter[str](), Counter[str](), Counter[str]()
    determiners = _determiners(language)
    for document in documents:
        text, own = document.text, Counter[str]()
        for mention in document.annotation.mentions:
            run = text.tokens_in(mention.spans[-1])
            stem = language.name_stem(text.normalized[run[-1]])
            before = text.normalized[max(0, run.start - 1) : run[-1]]
            uses[stem] += 1
            own[stem] += not determiners.isdisjoint(before)
        common.update(own)
        spread.update((+own).keys())
    return sorted(
        stem
        for stem, times in uses.items()
        if spread[stem] >= _FEWEST_DOCUMENTS and common[stem] >= _DETERMINED * times
        if stem not in _known_names(language) and WORD.fullmatch(stem)
    )


def _determiners(language: Language) -> frozenset[str]:
    alone = language.demonstratives - language.pronouns.keys()
    return alone.union(
        language.quantifiers,
        language.possessives,
        language.genitives,
        language.bound_demonstratives,
    )


def _counts(content: str, language: Language) -> tuple[Counter[str], Counter[str]]:
    """Counts each stem's uses, and those after a determiner."""
    determiners = _determiners(language)
    found = list(WORD.finditer(content))
    normalized = cache(normalize)
    uses = Counter(language.name_stem(normalized(word[0])) for word in found)
    determined = Counter(
        language.name_stem(normalized(word[0]))
        for before, word in pairwise(found)
        if normalized(before[0]) in determiners and content[before.end() : word.start()].isspace()
    )
    return uses, determined


@cache
def _known_names(language: Language) -> frozenset[str]:
    names = language.known_names | language.vocabulary.places | language.vocabulary.surnames
    return frozenset(map(language.name_stem, names))
