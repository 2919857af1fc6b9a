"""The thirteen features of the Bengali paper's section 3.2, for an antecedent i and an anaphor j.

Saved trees know a column by its name, so a name must keep its meaning.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import hypot

import numpy as np
from numpy.typing import NDArray

from coref.annotation import Kind
from coref.languages import Series
from coref.resolvers.bart.markables import Markable

_DECAY = 0.5
_LONGEST_STRING = 40
_SPEAKER_SENTENCES = 3


def string_match(i: Markable, j: Markable) -> int:
    """Returns 2 for the same words, and 1 for the same words or pronoun in another case."""
    if i.words == j.words:
        return 2
    return int(i.series is j.series and i.wording.stems == j.wording.stems)


def sentence_distance(i: Markable, j: Markable) -> int:
    return j.sentence - i.sentence


def markable_distance(i: Markable, j: Markable) -> int:
    return j.number - i.number - 1


def first_person(i: Markable, j: Markable) -> int:
    """Returns 2 if “I” follows the same speaker's “I”, and 1 if it follows who may be speaking."""
    if j.person != 1:
        return 0
    if i.quote == j.quote:
        return 2 if i.person == 1 else int(markable_distance(i, j) == 0)
    near = sentence_distance(i, j) <= _SPEAKER_SENTENCES
    return int(i.quote is None and i.person != 1 and near and i.speaker)


def second_person(i: Markable, j: Markable) -> bool:
    """Says whether “you” follows a non-speaker in one quotation, or the one who is told (-কে)."""
    if j.person != 2:
        return False
    return i.person != 1 if i.quote == j.quote else i.quote is None and i.dative


def third_person(i: Markable, j: Markable) -> bool:
    """Says whether both are inside quotations, or both outside."""
    pronoun = j.series not in (None, Series.REFLEXIVE) and j.person == 3
    return pronoun and (i.quote is None) == (j.quote is None)


def reflexive(i: Markable, j: Markable) -> bool:
    return j.series is Series.REFLEXIVE and markable_distance(i, j) == 0


def number_agreement(i: Markable, j: Markable) -> bool:
    return i.plural == j.plural


def semantic_class(i: Markable, j: Markable) -> float:
    """Returns 1 if the types agree, 0 if they differ, and a half if one is unknown."""
    if i.semantic_class is None or j.semantic_class is None:
        return 0.5
    return i.semantic_class == j.semantic_class


def alias(i: Markable, j: Markable) -> bool:
    """Says whether one is a part of the other, or its initials."""
    if not i.wording.stems or not j.wording.stems:
        return False
    short, full = sorted((i.wording, j.wording), key=lambda wording: len(wording.stems))
    spelled = len(short.letters) == len(full.stems) and all(
        map(str.__contains__, short.letters, full.initials)
    )
    initials = len(full.stems) > 1 and (spelled or short.consonants == full.initials)
    return initials or set(short.stems) <= set(full.stems)


def appositive(i: Markable, j: Markable) -> bool:
    return i.number in j.apposed_to


def string_kernel(i: Markable, j: Markable) -> float:
    """Returns the subsequence kernel of Lodhi et al. (2002), of length two, normalised."""
    return _kernel(" ".join(i.words), " ".join(j.words))


@lru_cache(maxsize=1 << 16)
def _kernel(one: str, other: str) -> float:
    theirs = _subsequences(other)
    return sum(weight * theirs.get(pair, 0) for pair, weight in _subsequences(one).items())


@lru_cache(maxsize=1 << 12)
def _subsequences(string: str) -> dict[str, float]:
    weights: dict[str, float] = Counter()  # type: ignore[assignment]
    for (start, first), (end, last) in combinations(enumerate(string[-_LONGEST_STRING:]), 2):
        weights[first + last] += _DECAY ** (end - start + 1)
    length = hypot(*weights.values())
    return {pair: weight / length for pair, weight in weights.items()}


def _mention_type(markable: Markable) -> int:
    """Ranks a name, a noun phrase, then pronouns of the third, second and first person."""
    return list(Kind).index(markable.kind) + 3 - markable.person


@dataclass(frozen=True)
class Column:
    """A column of the tree's table.

    `feature` is its number in the paper. A value above 0 gives the message `reason`.
    """

    feature: int
    value: Callable[[Markable, Markable], float]
    reason: str = ""


COLUMNS = {
    "string match": Column(1, string_match, "bart.string match"),
    "sentence distance": Column(2, sentence_distance),
    "markable distance": Column(3, markable_distance),
    "first person": Column(4, first_person, "bart.first person"),
    "second person": Column(5, second_person, "bart.second person"),
    "third person": Column(6, third_person),
    "reflexive": Column(7, reflexive, "bart.reflexive"),
    "number agreement": Column(8, number_agreement),
    "semantic class": Column(9, semantic_class),
    "alias": Column(10, alias, "bart.alias"),
    "appositive": Column(11, appositive, "bart.appositive"),
    "string kernel": Column(12, string_kernel),
    "antecedent type": Column(13, lambda i, j: _mention_type(i)),
    "anaphor type": Column(13, lambda i, j: _mention_type(j)),
    "definite anaphor": Column(13, lambda i, j: j.definite),
    "demonstrative anaphor": Column(13, lambda i, j: j.demonstrative),
    "both names": Column(13, lambda i, j: i.kind is j.kind is Kind.NAME),
}
# Those that Soon et al. (2001) have too. Bengali marks no gender, which is their one other.
SOON = [name for name, column in COLUMNS.items() if column.feature in (1, 2, 8, 9, 10, 11, 13)]


def table(pairs: Sequence[tuple[Markable, Markable]]) -> NDArray[np.float32]:
    """Returns a row for each pair, in the order of `COLUMNS`."""
    values = [column.value for column in COLUMNS.values()]
    rows = [[value(i, j) for value in values] for i, j in pairs]
    return np.array(rows, dtype=np.float32).reshape(-1, len(COLUMNS))
