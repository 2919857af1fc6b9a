"""The name that an entity goes by, unless someone gives it another."""

from functools import lru_cache

import regex

from coref.annotation import Annotation, Mention
from coref.languages import Language
from coref.languages.pack import VIRAMAS
from coref.text import wording
from coref.text.normalization import normalize

WORD = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+")
_SHORTEST = 2


def entity_name(annotation: Annotation, key: str, content: str, language: Language) -> str:
    entity = annotation.entity[key]
    return entity.name or base_form(annotation.mention[entity.canonical], content, language)


def base_form(mention: Mention, content: str, language: Language) -> str:
    """Gives a mention's words without the case ending of the last: রতন for রতনের."""
    written = wording(content, mention.spans)
    if not language.case_endings:
        return written
    last = written.rpartition(" ")[2]
    if not (cuts := _cuts(last, language)):
        return written
    for ending, certain in cuts:
        if certain or normalize(last.removesuffix(ending)) in _words_in(content):
            return written.removesuffix(ending).rstrip("-’'")
    return written


@lru_cache(maxsize=1 << 14)
def _cuts(word: str, language: Language) -> list[tuple[str, bool]]:
    """Lists the case endings that a word may have, the longest first, and whether each is certain.

    One that is not may be the word's own last letters, as in মনোহর. It comes off only if the text
    also has the word without it.
    """
    whole = normalize(word)
    if whole in language.pronouns or language.is_listed(whole):
        return []
    cuts = []
    for at in range(_SHORTEST, len(word)):
        stem, ending = normalize(word[:at]), normalize(word[at:])
        if ending in language.case_endings and not stem.endswith(VIRAMAS):
            cuts.append((word[at:], language.case_endings[ending] or language.is_listed(stem)))
    return cuts


@lru_cache(maxsize=16)
def _words_in(content: str) -> frozenset[str]:
    return frozenset(map(normalize, set(WORD.findall(content))))
