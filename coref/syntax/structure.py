"""What either analyser says about the mentions of a text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from coref.text import Text

# Mentions with more than this many others between them are never related directly. The limit
# keeps a text without punctuation from costing the square of its length.
REACH = 15


class Case(IntEnum):
    DIRECT = auto()
    ERGATIVE = auto()
    DATIVE = auto()
    GENITIVE = auto()
    OTHER = auto()


class Relation(Enum):
    COPULA = auto()
    COPULA_LIKE = auto()
    APPOSITION = auto()
    NAMING = auto()
    CONJUNCTION = auto()
    MODIFIER = auto()
    COARGUMENT = auto()


@dataclass(frozen=True)
class Structure:
    """The syntax of mentions.

    Lists hold a value for each mention. A pair is two mention indices, the earlier first.
    """

    heads: list[int]
    cases: list[Case]
    clauses: list[int]
    subjects: list[bool]
    verbs: list[str]  # the normalized word that ends the mention's clause, if it is a verb
    relations: dict[Relation, set[tuple[int, int]]]


def neighbours(text: Text, phrases: Sequence[range]) -> Iterator[tuple[int, int]]:
    """Yields the pairs of mentions that are near each other in one sentence."""
    earlier: dict[int, list[int]] = defaultdict(list)
    for index, phrase in enumerate(phrases):
        in_sentence = earlier[text.sentence_of[phrase[0]]]
        yield from ((other, index) for other in in_sentence[-REACH:])
        in_sentence.append(index)
