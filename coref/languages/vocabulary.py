"""The words that stand in for a tagger, where mentions are found without one."""

from dataclasses import dataclass

from coref.text.normalization import words


def conjugated(stems: str, endings: str) -> frozenset[str]:
    """Returns every stem with every ending. The forms that do not exist do no harm."""
    return words(" ".join(stem + end for stem in stems.split() for end in endings.split()))


@dataclass(frozen=True)
class Vocabulary:
    """A language's common words. A word that is in no list may be a name."""

    verbs: frozenset[str] = frozenset()
    adverbs: frozenset[str] = frozenset()  # with question words, interjections and the like
    adjectives: frozenset[str] = frozenset()
    adjective_endings: frozenset[str] = frozenset()
    things: frozenset[str] = frozenset()  # common nouns that are no actors
    thing_endings: frozenset[str] = frozenset()
    # Pronouns that hardly ever stand for an actor.
    idle_pronouns: frozenset[str] = frozenset()
    classifiers: frozenset[str] = frozenset()  # endings that make a noun definite
    person_endings: frozenset[str] = frozenset()
    surnames: frozenset[str] = frozenset()
    place_endings: frozenset[str] = frozenset()
    places: frozenset[str] = frozenset()
    trailing_titles: frozenset[str] = frozenset()  # these follow their name
    naming_words: frozenset[str] = frozenset()  # the word before one of these is a name
