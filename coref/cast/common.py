"""Tells common words from names, in scripts that have no capitals.

A common noun follows words like "a", "this" and "her", and other common words mostly stand outside
any mention. A name does neither.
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
_OUTSIDE = 0.4
_FEWEST_DOCUMENTS = 2


@lru_cache(maxsize=16)
def common_in(content: str, language: Language) -> frozenset[str]:
    """Gives the stems that the language's list has, and those that this text shows to be common."""
    uses, determined = _counts(content, language)
    own = {stem for stem, times in determined.items() if times >= _DETERMINED * uses[stem]}
    return _listed(language) | (own - _known_names(language))


def fit(documents: Iterable[Document], language: Language) -> list[str]:
    """Lists the stems that are common in documents whose mentions are all tagged."""
    uses, determined, outside, spread = (Counter[str]() for _ in range(4))
    for document in documents:
        text = document.text
        own, own_determined = _counts(text.content, language)
        uses, determined = uses + own, determined + own_determined
        spread.update(own.keys())
        inside = {
            t for m in document.annotation.mentions for s in m.spans for t in text.tokens_in(s)
        }
        outside.update(
            language.name_stem(w) for t, w in enumerate(text.normalized) if t not in inside
        )
    return sorted(
        stem
        for stem, times in uses.items()
        if spread[stem] >= _FEWEST_DOCUMENTS
        and (determined[stem] >= _DETERMINED * times or outside[stem] >= _OUTSIDE * times)
        and stem not in _known_names(language)
    )


def _counts(content: str, language: Language) -> tuple[Counter[str], Counter[str]]:
    """Counts each stem's uses, and those after a determiner."""
    determiners = language.quantifiers | language.possessives | language.bound_demonstratives
    determiners |= language.genitives | (language.demonstratives - language.pronouns.keys())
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
def _listed(language: Language) -> frozenset[str]:
    path = language.common_words
    return frozenset(path.read_text(encoding="utf-8").split() if path else ())


@cache
def _known_names(language: Language) -> frozenset[str]:
    names = language.known_names | language.vocabulary.places | language.vocabulary.surnames
    return frozenset(map(language.name_stem, names))
