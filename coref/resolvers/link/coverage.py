"""Whether a document tags every actor, or mostly those who come back, as many corpora do.

Where every actor is tagged, a noun that matches nothing earlier is far more often a new one.
"""

from dataclasses import replace
from functools import lru_cache

from coref.annotation import Annotation, Entity, Mention
from coref.annotation.entity_types import PERSON
from coref.document import Document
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


def completed(document: Document) -> Document:
    """Adds an entity of one mention for each actor noun that the document never tags."""
    evidence, given = Evidence(document), document.annotation
    typed, seen = any(entity.type for entity in given.entities), _tagged(evidence)
    mentions, entities = list(given.mentions), list(given.entities)
    for token, (stem, type) in _actor_nouns(document.text, evidence.language).items():
        if stem not in seen:
            seen.add(stem)
            key = f"untagged {token}"
            mentions.append(Mention(key, (document.text.tokens[token],), key))
            entities.append(Entity(key, key, type if typed else None))
    return replace(document, annotation=Annotation.of(mentions, entities))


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
