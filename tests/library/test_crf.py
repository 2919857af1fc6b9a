from itertools import product

import numpy as np
import pytest

from coref.languages import language_for
from coref.mentions import features
from coref.mentions.crf import Crf
from coref.mentions.probabilities import NEGLIGIBLE, select_spans
from coref.mentions.rescoring import Rescorer
from coref.mentions.tags import TaggedText
from tests.support import marked

TEXT = "অমলবাবু তাঁহার ছেলেটিকে ডাকিলেন। সেই চাকর আজ ছেলেদের যা দিল।"


def tagged(text):
    return TaggedText(marked(text, "bn").text, language_for("bn"))


@pytest.mark.parametrize(
    ("group", "feature", "words"),
    [
        (features.context_words, "w-1=সেই", ["চাকর"]),
        (features.affixes, "suffix=কে", ["ছেলেটিকে"]),
        (features.affixes, "prefix=ছেলে", ["ছেলেটিকে", "ছেলেদের"]),
        (features.part_of_speech, "pos0=VM", ["ডাকিলেন", "দিল"]),
        (features.chunk, "chunk=B", ["সেই"]),
        (features.suffix_list, "ending=person", ["অমলবাবু"]),
        (features.pronoun_after_noun_phrase, "after noun phrase", ["তাঁহার", "যা"]),
        (features.named_entity, "name0=SPERSON", ["অমলবাবু"]),
        (features.pronoun_list, "idle pronoun", ["সেই", "যা"]),
        (features.first_word, "first=NNP", ["অমলবাবু"]),
        (features.morphology, "plural", ["ছেলেদের"]),
        (features.fine_grained_noun, "definite", ["ছেলেটিকে"]),
        (features.fine_grained_noun, "demonstrative", ["চাকর"]),
        (features.recurrence, "elsewhere=dative", ["ছেলেটিকে", "ছেলেদের"]),
        (features.guidelines, "rule=EPERSON", ["চাকর"]),
    ],
)
def test_each_group_of_features_picks_out_its_words(group, feature, words):
    text = tagged(TEXT)
    assert group in features.GROUPS
    assert [w for n, w in enumerate(text.text.words) if feature in group(text, n)] == words


def test_a_spans_chance_is_the_sum_over_every_labelling_that_has_it():
    random = np.random.default_rng(0)
    moves, states = random.normal(size=(3, 3)), random.normal(size=(4, 3))
    crf = Crf(moves.tolist(), dict(zip("abcd", states.tolist(), strict=True)))
    odds = {
        labels: np.exp(states[range(4), labels].sum() + moves[labels[:-1], labels[1:]].sum())
        for labels in product(range(3), repeat=4)
    }
    found = crf.probabilities([["a"], ["b", "unknown"], ["c"], ["d"]], [range(4)])
    for run in (range(start, stop) for stop in range(5) for start in range(stop)):
        shape = (1, *[2] * (len(run) - 1))
        having = (
            odd
            for labels, odd in odds.items()
            if labels[run.start : run.stop] == shape and labels[run.stop :][:1] != (2,)
        )
        chance = sum(having) / sum(odds.values())
        assert np.sum(found.get(run, 0)) == pytest.approx(chance if chance > NEGLIGIBLE else 0)


def test_mentions_may_nest_but_neither_cross_nor_share_a_head():
    runs = {range(3): 0.9, range(1): 0.8, range(2, 3): 0.7, range(2, 5): 0.6, range(6, 7): 0.2}
    probabilities = {run: np.array([chance]) for run, chance in runs.items()}
    assert select_spans(probabilities, 0.3) == [range(3), range(1)]


def test_the_rescorer_finds_a_name_again_where_the_tagger_missed_it():
    text = tagged("ঝুমরু এল। ঝুমরু গেল। মেঘ এল।")
    probabilities = {range(1): np.array([0.9]), range(6, 7): np.array([0.2])}
    look = Rescorer.fit([(text, probabilities, {range(1): 0, range(3, 4): 0})] * 30)
    assert set(select_spans(look.revise(text, probabilities), 0.35)) == {range(1), range(3, 4)}
    assert select_spans(Rescorer({}).revise(text, probabilities), 0.35) == [range(1)]
