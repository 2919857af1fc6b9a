"""The probabilities of spans, which the trained parts of a detector pass to each other."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# For runs of tokens, the probability that each is a mention of each type.
SpanProbabilities = dict[range, Floats]
# The gold mentions of a text, each with the number of its type.
Gold = dict[range, int]

NEGLIGIBLE = 0.01


def interpolate(
    one: SpanProbabilities, other: SpanProbabilities, share_of_other: float
) -> SpanProbabilities:
    return {
        run: (1 - share_of_other) * one.get(run, 0.0)
        + share_of_other * np.asarray(other.get(run, 0.0))
        for run in one | other
    }


def select_spans(probabilities: SpanProbabilities, threshold: float) -> list[range]:
    """Returns the runs above the threshold, but for any that clashes with a likelier one.

    A mention may stand inside another, but not at its end, where the two would have one head.
    """
    over: dict[int, list[range]] = {}
    chosen = []
    for run, probability in sorted(probabilities.items(), key=lambda item: -item[1].sum()):
        if probability.sum() <= threshold:
            break
        others = (other for token in run for other in over.get(token, ()))
        if all(is_inside(run, other) or is_inside(other, run) for other in others):
            chosen.append(run)
            for token in run:
                over.setdefault(token, []).append(run)
    return chosen


def is_inside(inner: range, outer: range) -> bool:
    return outer.start <= inner.start and inner.stop < outer.stop
