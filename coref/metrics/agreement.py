"""How far annotators agree. Counts are taken for each document, summed, and only then divided.

Every figure is the same whoever comes first. Each is computed on arrays, so that one pass gives
it for the corpus and for all its bootstrap samples.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from coref.annotation import Annotation
from coref.metrics.counterparts import counterparts
from coref.metrics.differences import Topic, canonical_pairs
from coref.metrics.scores import TITLES, Tally
from coref.translation import gettext_noop

Counts = Mapping[str, float]
_Values = NDArray[np.float64]

SAMPLES = 1000
FEWEST_FOR_INTERVALS = 5


@dataclass(frozen=True)
class Figure:
    """The value of a measure.

    Without a `value`, `undefined` says why. `interval` holds 95% of the bootstrap samples.
    """

    value: float | None
    undefined: str = ""
    interval: tuple[float, float] | None = None


def pair_counts(first: Annotation, second: Annotation) -> dict[str, float]:
    """Counts what every figure but α needs from two annotations of one text."""
    pairs = [(marked[0], marked[1]) for marked in counterparts([first, second]) if len(marked) == 2]
    exact = [(a, b) for a, b in pairs if a.spans == b.spans]
    shared = {a.spans for a, _ in exact}
    counts: dict[str, float] = {"overlapping": len(pairs)}
    chains = [
        [{m.spans for m in chain} for chain in side.chains.values()] for side in (first, second)
    ]
    narrowed = [[chain & shared for chain in side if chain & shared] for side in chains]
    for scope, sides in (("all", chains), ("shared", narrowed)):
        for name, tallied in Tally.of(*sides).counts.items():
            counts |= {f"{scope}.{name}.{part}": n for part, n in vars(tallied).items()}
    types = [(first.type_of(a), second.type_of(b)) for a, b in exact]
    typed = [(a, b) for a, b in types if a and b]
    counts |= {"typed": len(typed), "typed.alike": sum(a == b for a, b in typed)}
    counts.update(Counter(f"type.{who}.{pair[who]}" for pair in typed for who in (0, 1)))
    same = {(a.id, b.id) for a, b in pairs}
    canonicals = [(a.id, b.id) in same for a, b in canonical_pairs(first, second, pairs)]
    return counts | {"canonical": len(canonicals), "canonical.alike": sum(canonicals)}


def summed(parts: Sequence[Counts]) -> dict[str, float]:
    total: dict[str, float] = {}
    for counts in parts:
        for name, n in counts.items():
            total[name] = total.get(name, 0) + n
    return total


def figures(documents: Sequence[Counts], *, intervals: bool = False) -> dict[str, Figure]:
    """Computes each of `MEASURES`, pooled. Intervals come from resampling the documents."""
    names = sorted({name for counts in documents for name in counts})
    table = np.array([[counts.get(name, 0) for name in names] for counts in documents], float)
    times = np.ones((1, len(documents)))
    if intervals and len(documents) >= FEWEST_FOR_INTERVALS:
        evenly = np.full(len(documents), 1 / len(documents))
        times = np.vstack(
            [times, np.random.default_rng(0).multinomial(len(documents), evenly, SAMPLES)]
        )
    sums = _Sums(zip(names, (times @ table).T, strict=True) if documents else ())
    with np.errstate(divide="ignore", invalid="ignore"):
        return {name: _figure(m.of(sums), m.undefined) for name, m in MEASURES.items()}


class _Sums(dict[str, _Values]):
    def __missing__(self, name: str) -> _Values:
        return np.zeros(1)


def _figure(values: _Values, undefined: str) -> Figure:
    if not np.isfinite(values[0]):
        return Figure(None, undefined)
    samples = values[1:][np.isfinite(values[1:])]
    if not len(samples):
        return Figure(float(values[0]))
    low, high = np.percentile(samples, (2.5, 97.5))
    return Figure(float(values[0]), interval=(float(low), float(high)))


def _f1(scope: str, name: str, sums: _Sums) -> _Values:
    if name == "conll":
        return (_f1(scope, "muc", sums) + _f1(scope, "bcub", sums) + _f1(scope, "ceafe", sums)) / 3
    if name == "blanc":
        halves = np.array([_f1(scope, half, sums) for half in ("links", "non_links")])
        mean: _Values = np.nansum(halves, axis=0) / np.isfinite(halves).sum(axis=0)
        return mean
    recalled, first, correct, second = (
        sums[f"{scope}.{name}.{part}"] for part in ("recalled", "in_key", "correct", "in_response")
    )
    recall, precision = recalled / first, correct / second
    return np.where(first + second, np.nan_to_num(2 / (1 / recall + 1 / precision)), np.nan)


def _overlapping(sums: _Sums) -> _Values:
    marked = sums["all.mentions.in_key"] + sums["all.mentions.in_response"]
    return 2 * sums["overlapping"] / marked


def _kappa(sums: _Sums) -> _Values:
    """Computes Cohen's κ for entity types."""
    types = [name.removeprefix("type.0.") for name in sums if name.startswith("type.0.")]
    chance = sum(sums[f"type.0.{name}"] * sums[f"type.1.{name}"] for name in types)
    n = sums["typed"]
    return (n * sums["typed.alike"] - chance) / (n * n - chance)


def _canonical(sums: _Sums) -> _Values:
    return sums["canonical.alike"] / sums["canonical"]


def _alpha(sums: _Sums) -> _Values:
    n = sums["alpha.values"]
    expected = (n * n - sums["alpha.alike"] - sums["alpha.empty"] ** 2) / (n - 1)
    return 1 - sums["alpha.observed"] / expected


@dataclass(frozen=True)
class Measure:
    """A measure of agreement. `topics` are the kinds of difference that lower it."""

    title: str
    group: str
    of: Callable[[_Sums], _Values]
    undefined: str
    topics: tuple[Topic, ...]
    chance_corrected: bool = False

    def written(self, value: float) -> str:
        """Formats a value as papers do: a coefficient as a fraction, and others out of 100."""
        return f"{value:.2f}" if self.chance_corrected else f"{100 * value:.1f}"


_NONE = gettext_noop("there are no mentions")
# Why a measure has no value, by its scope: no mentions, no links, or only one mention.
_UNDEFINED = {
    "all": (
        _NONE,
        gettext_noop("nobody linked any mentions"),
        gettext_noop("there are fewer than two mentions"),
    ),
    "shared": (
        gettext_noop("there are no shared mentions"),
        gettext_noop("nobody linked any shared mentions"),
        gettext_noop("there are fewer than two shared mentions"),
    ),
}


def _link_measures(scope: str, prefix: str, group: str, *topics: Topic) -> dict[str, Measure]:
    empty, unlinked, single = _UNDEFINED[scope]
    reasons = {"muc": unlinked, "conll": unlinked, "blanc": single}
    titles = {name: title for name, title in TITLES.items() if name != "mentions"}
    return {
        prefix + name: Measure(
            title,
            group,
            partial(_f1, scope, name),
            reasons.get(name, empty),
            topics,
        )
        for name, title in (titles | {"conll": "CoNLL"}).items()
    }


_SPANS = (Topic.MENTION, Topic.BOUNDARY)
_ON_SHARED = gettext_noop("Links, on the mentions that both marked")
MEASURES = {
    "mentions": Measure(
        gettext_noop("Exact F1"),
        gettext_noop("Mentions"),
        partial(_f1, "all", "mentions"),
        _NONE,
        _SPANS,
    ),
    "overlapping": Measure(
        gettext_noop("Overlapping F1"),
        gettext_noop("Mentions"),
        _overlapping,
        _NONE,
        (Topic.MENTION,),
    ),
    **_link_measures("all", "", gettext_noop("Mentions and links together"), *_SPANS, Topic.LINK),
    **_link_measures("shared", "shared_", _ON_SHARED, Topic.LINK),
    "alpha": Measure(
        gettext_noop("Krippendorff’s α"),
        _ON_SHARED,
        _alpha,
        gettext_noop("nobody linked any mentions that all marked"),
        (Topic.LINK,),
        chance_corrected=True,
    ),
    "type_kappa": Measure(
        gettext_noop("Type κ"),
        gettext_noop("Entities"),
        _kappa,
        gettext_noop("the shared mentions have one type, or none"),
        (Topic.TYPE,),
        chance_corrected=True,
    ),
    "canonical": Measure(
        gettext_noop("Same canonical mention"),
        gettext_noop("Entities"),
        _canonical,
        gettext_noop("no entity of several mentions is mostly the same for both"),
        (Topic.CANONICAL,),
    ),
}
