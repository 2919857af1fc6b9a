"""The names of an entity, in a form that their spellings and cases share."""

from collections import Counter
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

from coref.annotation import Annotation, Kind
from coref.annotation.entity_types import LOCATION, ORGANIZATION
from coref.cast.common import common_in
from coref.languages import Language, has_ending
from coref.languages.kinds import kind_of
from coref.languages.names import WORD, base_form
from coref.text.normalization import normalize

Key = tuple[str, ...]


class Name(NamedTuple):
    key: Key
    written: str
    uses: int
    proper: bool


@lru_cache(maxsize=1 << 14)
def key_of(written: str, language: Language) -> Key:
    """Leaves out titles, and case where it is an ending."""
    words = [w for w in map(normalize, WORD.findall(written)) if w not in language.postpositions]
    return tuple(map(language.name_stem, [w for w in words if w not in language.titles] or words))


def is_proper(written: str, common: Set[str], language: Language) -> bool:
    """Guesses whether the words are a proper name, or one with a noun, as in ঢাকা বিশ্ববিদ্যালয়."""
    words = [w for w in map(normalize, WORD.findall(written)) if w not in language.titles]
    if (
        not words
        or has_ending(words[-1], language.plural_endings)
        or language.is_definite(words[-1])
    ):
        return False
    if words[0] in language.quantifiers or words[0] in language.demonstratives:
        return False
    # Before a word for a person there is as often an adjective as a name.
    nouns = (LOCATION, ORGANIZATION)
    own = words[-2:-1] if language.type_of_noun(words[-1]) in nouns else words[-1:]
    return any(
        not (language.type_of_noun(word) or word in language.pronouns)
        and language.name_stem(word) not in common
        for word in own
    )


def names_of(annotation: Annotation, entity: str, content: str, language: Language) -> list[Name]:
    """Lists what an entity is called, its proper names first and then the commonest.

    Each is as it is most often written. What someone has said is a name counts as proper.
    """
    common, given = common_in(content, language), annotation.entity[entity].name
    chain = [
        m for m in annotation.chains[entity] if kind_of(m, content, language) is not Kind.PRONOUN
    ]
    forms = Counter(base_form(mention, content, language) for mention in chain)
    if given:
        forms[given] += 1
    said = {given, *(base_form(m, content, language) for m in chain if m.kind is Kind.NAME)}
    names: dict[Key, Name] = {}
    for written, count in forms.most_common():
        if key := key_of(written, language):
            proper = written in said or is_proper(written, common, language)
            name = names.get(key) or Name(key, written, 0, proper)
            names[key] = name._replace(uses=name.uses + count, proper=proper or name.proper)
    return sorted(names.values(), key=lambda name: (not name.proper, -name.uses))


def stems_in(content: str, language: Language) -> frozenset[str]:
    """Gives every word of a text as it would stand in a key."""
    return frozenset(language.name_stem(normalize(word)) for word in set(WORD.findall(content)))
