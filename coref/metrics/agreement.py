"""How far annotators agree. Counts are taken for each document, summed, and only then divided.

Every figure is the same whoever comes first. Each is computed on arrays, so that one pass gives
it for the corpus and for all its bootstrap samples.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from coref.metrics.differences import Topic
from coref.metrics.scores import TITLES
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


def summed(parts: Sequence[Counts]) -> dict[str, float]:
    total: dict[str, float] = {}
    for counts in parts:
        for name, n in counts.items():
            total[name] = total.get(name, 0) + n
    return total


def figures(documents: Sequence[Counts], *, intervals: bool = False) -> dict[str, Figure]:
    """Computes each of `MEASURES`, and those for any speech and attributes, pooled.

    Intervals come from resampling the documents.
    """
    names = sorted({name for counts in documents for name in counts})
    table = np.array([[counts.get(name, 0) for name in names] for counts in documents], float)
    times = np.ones((1, len(documents)))
    if intervals and len(documents) >= FEWEST_FOR_INTERVALS:
        evenly = np.full(len(documents), 1 / len(documents))
        times = np.vstack(
            [times, np.random.default_rng(0).multinomial(len(documents), evenly, SAMPLES)]
        )
    sums = _Sums(zip(names, (times @ table).T, strict=True) if documents else ())
    attributes = (name.split("\t") for name in names if name.startswith("attribute\t"))
    wanted = [
        *MEASURES,
        *(f"attribute_kappa.{parts[1]}" for parts in attributes if len(parts) == 2),
        *(("speech", "speaker_kappa") if "speech" in sums else ()),
    ]
    with np.errstate(divide="ignore", invalid="ignore"):
        return {name: _figure(m.of(sums), m.undefined) for name, m in measures(wanted).items()}


def measures(names: Iterable[str]) -> dict[str, "Measure"]:
    """Gives the measures of these figures. That of an attribute is named after it."""
    found = {}
    for name in names:
        general, _dot, attribute = name.partition(".")
        found[name] = ALL_MEASURES[general]
        if attribute:
            of = partial(_attribute_kappa, f"attribute\t{attribute}")
            found[name] = replace(found[name], title=f"{attribute} κ", of=of)
    return found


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


def _kappa(n: _Values, alike: _Values, sums: _Sums, first: str, second: str) -> _Values:
    """Computes Cohen's κ. Each person's uses of a label are counted under their prefix."""
    labels = [name.removeprefix(first) for name in sums if name.startswith(first)]
    chance = sum(sums[first + label] * sums[second + label] for label in labels)
    return (n * alike - chance) / (n * n - chance)


def _type_kappa(sums: _Sums) -> _Values:
    return _kappa(sums["typed"], sums["typed.alike"], sums, "type.0.", "type.1.")


def _attribute_kappa(name: str, sums: _Sums) -> _Values:
    return _kappa(sums[name], sums[f"{name}\talike"], sums, f"{name}\t0\t", f"{name}\t1\t")


def _speech(sums: _Sums) -> _Values:
    return 2 * sums["speech.shared"] / sums["speech"]


def _speaker_kappa(sums: _Sums) -> _Values:
    chance = sums["speaker.chance"]
    return (sums["speaker.alike"] - chance) / (sums["speaker"] - chance)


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
        _type_kappa,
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
# With those that are given only where people have recorded speech or attributes.
ALL_MEASURES = MEASURES | {
    "attribute_kappa": Measure(
        gettext_noop("Attribute κ"),
        gettext_noop("Attributes"),
        partial(_attribute_kappa, ""),
        gettext_noop("what both described has one value, or none"),
        (Topic.ATTRIBUTE,),
        chance_corrected=True,
    ),
    "speech": Measure(
        gettext_noop("Overlapping F1"),
        gettext_noop("Speech"),
        _speech,
        gettext_noop("nobody marked any speech"),
        (Topic.SPEECH,),
    ),
    "speaker_kappa": Measure(
        gettext_noop("Speaker κ"),
        gettext_noop("Speech"),
        _speaker_kappa,
        gettext_noop("the speech that both marked has one speaker, or none"),
        (Topic.SPEAKER,),
        chance_corrected=True,
    ),
}
