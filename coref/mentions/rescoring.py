"""Weighs each likely mention again, by what was found in the rest of the text.

The CRF reads a sentence at a time. But a name that is a mention in one place is one in the next,
even inside a longer mention, and a pronoun near no actor is seldom one.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from coref.mentions.crf import Weight
from coref.mentions.probabilities import Floats, Gold, SpanProbabilities, is_inside, select_spans
from coref.mentions.tags import TaggedText
from coref.mentions.words import Pos

_UNLIKELY, _LIKELY, _SURE = 0.04, 0.3, 0.5
_NEAR = 25  # tokens
_PENALTY = 1.0

Clues = dict[str, float]


@dataclass(frozen=True, eq=False)
class Rescorer:
    """A logistic regression that corrects the CRF's odds. With no weights it changes none."""

    weights: dict[str, Weight]

    @classmethod
    def fit(cls, texts: Iterable[tuple[TaggedText, SpanProbabilities, Gold]]) -> "Rescorer":
        """Fits the weights. The probabilities must be from a CRF not trained on their text."""
        from scipy import optimize  # slow to import

        rows, odds, right = [], [], []
        for tagged, probabilities, gold in texts:
            probabilities = _candidates(tagged, probabilities)
            rows += _clues(tagged, probabilities)
            odds += [_log_odds(probability.sum()) for probability in probabilities.values()]
            right += [run in gold for run in probabilities]
        if not rows:
            return cls({})
        names = sorted({name for row in rows for name in row})
        table = np.array([[row.get(name, 0) for name in names] for row in rows], dtype=float)
        given, truth = np.array(odds), np.array(right)

        def loss(weights: Floats) -> tuple[float, Floats]:
            scores = given + table @ weights
            value = (
                np.logaddexp(0, scores).sum() - scores @ truth + _PENALTY * weights @ weights / 2
            )
            return float(value), (_sigmoid(scores) - truth) @ table + _PENALTY * weights

        found = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B")
        return cls(dict(zip(names, found.x.round(3).tolist(), strict=True)))

    def revise(self, tagged: TaggedText, probabilities: SpanProbabilities) -> SpanProbabilities:
        probabilities, revised = _candidates(tagged, probabilities), {}
        for (run, probability), clues in zip(
            probabilities.items(), _clues(tagged, probabilities), strict=True
        ):
            shift = sum(self.weights.get(name, 0) * value for name, value in clues.items())
            revised[run] = (
                probability / probability.sum() * _sigmoid(_log_odds(probability.sum()) + shift)
            )
        return revised


def _log_odds(probability: float) -> float:
    return -float(np.log(1 / min(probability, 0.995) - 1))


def _sigmoid(log_odds: Floats | float) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))


def _candidates(tagged: TaggedText, probabilities: SpanProbabilities) -> SpanProbabilities:
    """Returns the runs that are not unlikely, and any other with the words of a sure one."""
    found = {
        run: probability
        for run, probability in probabilities.items()
        if probability.sum() > _UNLIKELY
    }
    stems, sentence_of = tagged.stems, tagged.text.sentence_of
    sure = {tuple(stems[run.start : run.stop]): run for run in select_spans(found, _SURE)[::-1]}
    for key, run in sure.items():
        for start in tagged.places[key[0]]:
            other = range(start, start + len(run))
            if (
                tuple(stems[start : other.stop]) == key
                and sentence_of[start] == sentence_of[other[-1]]
            ):
                found.setdefault(other, found[run] / found[run].sum() * _UNLIKELY)
    return found


def _clues(tagged: TaggedText, probabilities: SpanProbabilities) -> list[Clues]:
    """Computes each run's features. Saved models know one by its name, so that must not change."""
    stems = tagged.stems
    heads = np.zeros(len(stems))  # how likely each token is to end a mention
    types: dict[str, Floats] = defaultdict(lambda: np.zeros(1))
    alike = defaultdict(list)
    for run, probability in probabilities.items():
        heads[run[-1]] += probability.sum()
        types[stems[run[-1]]] = types[stems[run[-1]]] + probability
        alike[tuple(stems[run.start : run.stop])].append(float(probability.sum()))
    of_head = {stem: _Others(heads[tagged.places[stem]].tolist()) for stem in types}
    of_words = {key: _Others(values) for key, values in alike.items()}
    around = defaultdict(list)
    for run in select_spans(probabilities, _LIKELY):
        for token in run:
            around[token].append(run)
    pronouns = np.array([pos is Pos.PRONOUN for pos in tagged.pos])
    of_pronouns, of_nouns, total = heads * pronouns, heads * ~pronouns, heads.sum()

    found = []
    for run, probability in probabilities.items():
        last, own = run[-1], float(probability.sum())
        head_sum, head_best = of_head[stems[last]].without(heads[last])
        words_sum, words_best = of_words[tuple(stems[run.start : run.stop])].without(own)
        elsewhere = len(tagged.places[stems[last]]) - 1
        outer = [other for other in around[last] if is_inside(run, other)]
        foreign = any(
            probabilities[other].argmax() != types[stems[last]].argmax() for other in outer
        )
        clues = {
            "any": 1,
            "odds": _log_odds(own),
            "several words": len(run) > 1,
            "other edges": heads[last] - own,
            "head only here": not elsewhere,
            "head elsewhere": np.log1p(head_sum),
            "head elsewhere, at best": head_best,
            "head elsewhere, on average": head_sum / max(elsewhere, 1),
            "head's share": (head_sum + own) / total,
            "words elsewhere": np.log1p(words_sum),
            "words elsewhere, at best": words_best,
            "words elsewhere, unlikely here": words_best * (own < 0.12),
            "pronoun after": of_pronouns[run.stop : run.stop + _NEAR].max(initial=0),
            "noun before": of_nouns[max(0, run.start - _NEAR) : run.start].max(initial=0),
            "density": 10 * total / len(heads),
            "inside": bool(outer),
            "inside, known": bool(outer) * words_best,
            "inside another type": foreign,
            "inside another type, known": foreign * words_best,
        }
        kind = "pronoun" if pronouns[last] else "noun"
        found.append({f"{kind}: {name}": float(value) for name, value in clues.items()})
    return found


class _Others:
    def __init__(self, values: list[float]) -> None:
        self._sum = sum(values)
        self._best, self._second = sorted([*values, 0.0], reverse=True)[:2]

    def without(self, value: float) -> tuple[float, float]:
        """Returns the sum and the greatest of the values, when this one of them is left out."""
        return max(self._sum - value, 0), self._second if value == self._best else self._best
