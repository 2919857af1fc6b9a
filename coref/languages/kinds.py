"""Guesses whether a mention is a name, a generic noun phrase or a pronoun."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import regex

from coref.annotation import Kind, Mention
from coref.annotation.entity_types import LOCATION, ORGANIZATION
from coref.languages import Language, has_ending
from coref.languages.pack import ROLES
from coref.text.normalization import normalize

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\p{Cf}]+")


def kind_of(mention: Mention, content: str, language: Language) -> Kind:
    """Returns the kind that a person gave the mention, or else a guess from its words."""
    return mention.kind or _guess(" ".join([span.of(content) for span in mention.spans]), language)


@lru_cache(maxsize=1 << 14)
def _guess(written: str, language: Language) -> Kind:
    """Knows more common words than `guess_kind`, to which the resolvers are fitted."""
    words = [normalize(word) for word in _WORD.findall(written)]
    kind = guess_kind(words, language)
    if kind is Kind.GENERIC and _names_an_organization(words, language):
        return Kind.NAME
    is_common = all(_is_common(word, language) for word in words)
    return Kind.GENERIC if kind is Kind.NAME and is_common else kind


def _is_common(word: str, language: Language) -> bool:
    return (
        word in language.vocabulary.adjectives or language.name_stem(word) in language.common_stems
    )


def _names_an_organization(words: Sequence[str], language: Language) -> bool:
    """Says whether an unknown word modifies a noun for one, as in इलाहाबाद उच्च न्यायालय."""
    *modifiers, head = words
    closed = (
        language.pronouns,
        language.postpositions,
        language.quantifiers,
        language.demonstratives,
    )
    return (
        language.type_of_noun(head) == ORGANIZATION
        and not has_ending(head, language.plural_endings)
        and not any(word in listed for word in modifiers for listed in closed)
        and any(not (language.type_of_noun(w) or _is_common(w, language)) for w in modifiers)
    )


@lru_cache(maxsize=1 << 14)
def role_of(written: str, language: Language) -> str | None:
    """Says whether the words stand for the "speaker" or the "addressee" of direct speech."""
    series = language.pronouns.get(normalize(written))
    return ROLES.get(series) if series else None


def guess_kind(words: Sequence[str], language: Language) -> Kind:
    content = [word for word in words if word not in language.postpositions]
    if all(word in language.pronouns for word in content):
        return Kind.PRONOUN
    head = next((word for word in reversed(content) if word not in language.titles), content[-1])
    if (
        len(content) > 1
        and content[-2] in language.known_names
        and language.type_of_noun(head) == LOCATION
    ):
        return Kind.NAME
    if (
        language.type_of_noun(head)
        or head in language.titles
        or has_ending(head, language.plural_endings)
        or content[0] in language.quantifiers
        or content[0] in language.demonstratives
    ):
        return Kind.GENERIC
    return Kind.NAME


def default_canonical(mentions: Iterable[Mention], content: str, language: Language) -> Mention:
    """Returns the default canonical mention: the first name, else noun phrase, else pronoun."""
    rank = list(Kind).index
    return min(mentions, key=lambda m: (rank(kind_of(m, content, language)), m.position))
