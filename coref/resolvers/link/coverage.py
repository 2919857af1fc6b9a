"""Whether a document tags every actor, or mostly those who come back, as many corpora do.

Where every actor is tagged, a noun that matches nothing earlier is far more often a new one.
"""

from functools import lru_cache

from coref.annotation.entity_types import PERSON
from coref.languages import Language
from coref.resolvers.evidence import Evidence
from coref.text import Text

_THOROUGH = 0.85


def is_thorough(evidence: Evidence) -> bool:
    """Says whether most nouns for people, up to the last mention, are tagged."""
    nouns = _actor_nouns(evidence.document.text, evidence.language)
    reached = evidence.profiles[-1].tokens.stop if evidence.profiles else 0
    people = {stem for token, (stem, type) in nouns.items() if type == PERSON and token < reached}
    return len(people & _tagged(evidence)) >= _THOROUGH * len(people)


def _tagged(evidence: Evidence) -> set[str]:
    nouns = _actor_nouns(evidence.document.text, evidence.language)
    return {nouns[t][0] for profile in evidence.profiles for t in profile.tokens if t in nouns}


@lru_cache(maxsize=8)
def _actor_nouns(text: Text, language: Language) -> dict[int, tuple[str, str]]:
    """Returns the stem and the type of each, by its token."""
    types = {word: language.type_of_noun(word) for word in set(text.normalized)}
    return {
        token: (language.stem(word), type)
        for token, word in enumerate(text.normalized)
        if (type := types[word]) and word not in language.pronouns and not language.is_verb(word)
    }
