"""The name that an entity goes by, unless someone gives it another."""

from functools import lru_cache
from itertools import chain

import regex

from coref.annotation import Annotation, Mention
from coref.languages import Language, has_ending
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
    attested = (
        ending
        for ending in cuts
        if language.is_listed(stem := normalize(last.removesuffix(ending)))
        or stem in language.vocabulary.places
        or stem in _words_in(content)
    )
    certain = (ending for ending in cuts if language.case_endings[normalize(ending)])
    ending = next(chain(attested, certain), "")
    return written.removesuffix(ending).rstrip("-’'") if ending else written


@lru_cache(maxsize=1 << 14)
def _cuts(word: str, language: Language) -> list[str]:
    """Lists the case endings that a word may have, the longest first.

    Most may be the word's own last letters, as in মনোহর. Those come off only if the text or the
    language's tables also have the word without them. A plural's case is part of its ending.
    """
    whole = normalize(word)
    if whole in language.pronouns or language.is_listed(whole):
        return []
    if has_ending(whole, language.plural_endings):
        return []
    return [
        word[at:]
        for at in range(_SHORTEST, len(word))
        if normalize(word[at]) and normalize(word[at:]) in language.case_endings
        if not word[:at].endswith(VIRAMAS)
    ]


@lru_cache(maxsize=16)
def _words_in(content: str) -> frozenset[str]:
    return frozenset(map(normalize, set(WORD.findall(content))))
