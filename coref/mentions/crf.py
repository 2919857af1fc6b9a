"""A linear-chain CRF as plain data. CRFsuite fits it, and is not needed to use it.

Label 0 is outside any mention. Type k begins with label 2k + 1, and goes on with 2k + 2.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
from pydantic import Field

from coref.mentions.probabilities import NEGLIGIBLE, Floats, SpanProbabilities
from coref.translation import gettext

Weight = Annotated[float, Field(ge=-100, le=100)]

_ITERATIONS = 60
_PENALTIES = {"c1": 0.05, "c2": 1.0}


@dataclass(frozen=True, eq=False)
class Crf:
    """A linear-chain CRF. Each row of its tables has a weight for each label."""

    transitions: list[list[Weight]]
    weights: dict[str, list[Weight]]

    def __post_init__(self) -> None:
        labels = len(self.transitions)
        if any(len(row) != labels for row in (*self.transitions, *self.weights.values())):
            raise ValueError(gettext("each row of the CRF needs a weight for each label"))

    @classmethod
    def fit(
        cls,
        sentences: Iterable[tuple[Sequence[Sequence[str]], Sequence[int]]],
        labels: int,
        progress: Callable[[float], None],
    ) -> "Crf":
        """Fits a CRF to each sentence's features and labels."""
        import pycrfsuite

        class Trainer(pycrfsuite.BaseTrainer):  # type: ignore[misc]
            def message(self, message: str) -> None:
                if message.startswith("***** Iteration"):
                    progress(int(message.split("#")[1].split()[0]) / _ITERATIONS)

        trainer = Trainer(params={**_PENALTIES, "max_iterations": _ITERATIONS})
        trainer.set("feature.possible_transitions", True)
        # CRFsuite is given numbers, because it reads its own model back from lines of text.
        numbers: dict[str, str] = {}
        for tokens, tags in sentences:
            items = [[numbers.setdefault(f, str(len(numbers))) for f in token] for token in tokens]
            trainer.append(items, list(map(str, tags)))
        with TemporaryDirectory() as folder:
            trainer.train(path := str(Path(folder, "crf")))
            with (tagger := pycrfsuite.Tagger()).open(path):
                fit = tagger.info()
        # A label that the gold never has must never be chosen.
        row = [0.0 if str(label) in fit.labels else -100.0 for label in range(labels)]
        transitions, weights, names = [row[:] for _ in row], {"": row}, list(numbers)
        for (before, label), weight in fit.transitions.items():
            transitions[int(before)][int(label)] = round(weight, 3)
        for (number, label), weight in fit.state_features.items():
            weights.setdefault(names[int(number)], [0.0] * labels)[int(label)] = round(weight, 3)
        return cls(transitions, weights)

    @cached_property
    def _table(self) -> tuple[dict[str, int], Floats]:
        """Holds the weights as an array, with a last row for unknown features."""
        rows = np.array([*self.weights.values(), [0] * len(self.transitions)], dtype=float)
        return {name: number for number, name in enumerate(self.weights)}, rows

    def probabilities(
        self, tokens: Sequence[Sequence[str]], sentences: Iterable[range]
    ) -> SpanProbabilities:
        """Computes the exact marginals of whole spans from each token's features."""
        numbers, rows = self._table
        sizes = np.array([len(token) + 1 for token in tokens])
        fired = [numbers.get(name, -1) for token in tokens for name in ("", *token)]
        scores = np.add.reduceat(rows[fired], np.cumsum(sizes) - sizes)
        states = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -200))
        moves = np.exp(self.transitions)
        return {
            range(run.start + start, run.start + stop): chance
            for run in sentences
            for start, stop, chance in _spans(states[run.start : run.stop], moves)
        }


def _spans(states: Floats, moves: Floats) -> Iterator[tuple[int, int, Floats]]:
    # Given the sentence, the labels are a Markov chain: steps[t, a, b] is P(b at t + 1 | a at t).
    steps = np.zeros((len(states), *moves.shape))
    ahead = states[-1]
    for token in reversed(range(len(states) - 1)):
        joint = moves * ahead
        totals = joint.sum(axis=1)
        steps[token] = joint / totals[:, np.newaxis]
        ahead = states[token] * totals
        ahead /= ahead.sum()
    begin = np.arange(1, len(moves), 2)
    second, further = steps[:, begin, begin + 1], steps[:, begin + 1, begin + 1]
    marginal = ahead / ahead.sum()
    for start in range(len(states)):
        reached, last = marginal[begin], start
        while reached.sum() > NEGLIGIBLE:
            goes_on = (second if last == start else further)[last]
            if (chance := reached * (1 - goes_on)).sum() > NEGLIGIBLE:
                yield start, last + 1, chance
            reached, last = reached * goes_on, last + 1
        marginal = marginal @ steps[start]
