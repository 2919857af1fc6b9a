"""The names of an entity, in a form that their spellings and cases share."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from coref.annotation import Annotation, Kind
from coref.languages import Language
from coref.languages.kinds import kind_of
from coref.languages.names import WORD, base_form
from coref.text.normalization import normalize

Key = tuple[str, ...]


class Name(NamedTuple):
    key: Key
    written: str
    uses: int


@lru_cache(maxsize=1 << 14)
def key_of(written: str, language: Language) -> Key:
    """Leaves out titles, and case where it is an ending."""
    words = [w for w in map(normalize, WORD.findall(written)) if w not in language.postpositions]
    return tuple(map(language.name_stem, [w for w in words if w not in language.titles] or words))


def names_of(
    annotation: Annotation, entity: str, content: str, language: Language, kind: Kind = Kind.NAME
) -> list[Name]:
    """Lists an entity's names, the commonest first, each as it is most often written."""
    chain = (m for m in annotation.chains[entity] if kind_of(m, content, language) is kind)
    forms = Counter(base_form(mention, content, language) for mention in chain)
    if given := annotation.entity[entity].name:
        forms[given] += 1
    names: dict[Key, Name] = {}
    for written, count in forms.most_common():
        if key := key_of(written, language):
            name = names.get(key) or Name(key, written, 0)
            names[key] = name._replace(uses=name.uses + count)
    return sorted(names.values(), key=lambda name: -name.uses)


def stems_in(content: str, language: Language) -> frozenset[str]:
    """Gives every word of a text as it would stand in a key."""
    return frozenset(language.name_stem(normalize(word)) for word in set(WORD.findall(content)))
