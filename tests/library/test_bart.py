"""The Bengali paper's resolver. A feature is tried on the first and the last mention of a text."""

from itertools import combinations

import numpy as np
import pytest

from coref.errors import InputError
from coref.resolvers import Evidence
from coref.resolvers.bart.features import COLUMNS, SOON, table
from coref.resolvers.bart.markables import markables
from coref.resolvers.bart.training import grow, instances
from coref.resolvers.bart.tree import TREE, Node, Tree
from coref.resolvers.partitions import unlinked
from coref.suggestions import Options
from coref.suggestions.model import Model
from tests.support import marked, run_resolver


def value(column, text, language="bn"):
    first, *_, last = markables(Evidence(marked(text, language)))
    return COLUMNS[column].value(first, last)


def test_every_feature_of_the_paper_has_a_column():
    assert {column.feature for column in COLUMNS.values()} == set(range(1, 14))


def test_string_match():
    assert value("string match", "[রতন|] এল। [রতন|] গেল।") == 2
    assert value("string match", "[রতন|] এল। [রতনকে|] ডাকো।") == 1
    assert value("string match", "[সে|] এল। [তাহাকে|] ডাকো।") == 1
    assert value("string match", "[সে|] এল। [আমাকে|] ডাকো।") == 0
    assert value("string match", "[রতন|] এল। [গোপাল|] গেল।") == 0


def test_sentence_distance():
    assert value("sentence distance", "[রতন|] [তার|] কাজ করে।") == 0
    assert value("sentence distance", "[রতন|] এল। বৃষ্টি নামল। [সে|] গেল।") == 2


def test_markable_distance():
    assert value("markable distance", "[রতন|] এল। বৃষ্টি নামল। [সে|] গেল।") == 0
    assert value("markable distance", "[রতন|] [মাকে|] আর [বাবাকে|] [তার|] কথা বলল।") == 2


def test_first_person_pronoun():
    assert value("first person", "[রতন|] বলল, “[আমি|] যাব।”") == 1
    assert value("first person", "সে বলল, “[আমি|] [আমার|] বই নেব।”") == 2
    assert value("first person", "[আমি|] এলাম। [আমার|] ঘুম পেল।") == 2
    assert value("first person", "[রতনকে|] বলল, “[আমি|] যাব।”") == 0
    assert value("first person", "[রতন|] বলল, “[তুমি|] যাও।”") == 0
    far = "[রতন|] বলল, “যাব।” রাত হল। চাঁদ উঠল। মেঘ এল। জল পড়ল। “[আমি|] যাব।”"
    assert value("first person", far) == 0


def test_second_person_pronoun():
    assert value("second person", "[রতনকে|] বলল, “[তুমি|] যাও।”")
    assert value("second person", "সে বলল, “[রতন|], [তুমি|] যাও।”")
    assert not value("second person", "[রতন|] বলল, “[তুমি|] যাও।”")
    assert not value("second person", "সে বলল, “[আমি|] [তোমাকে|] চিনি।”")


def test_third_person_pronoun():
    assert value("third person", "[রতন|] এল। [সে|] বসল।")
    assert value("third person", "মা বললেন, “[রতন|] এসেছে, [সে|] খাবে।”")
    assert not value("third person", "[রতন|] বলল, “[সে|] খাবে।”")
    assert not value("third person", "[রতন|] এল। [আমি|] বসলাম।")


def test_reflexive_pronoun():
    assert value("reflexive", "[রতন|] [নিজের|] কাজ করে।")
    assert not value("reflexive", "[রতন|] [তার|] কাজ করে।")
    assert not value("reflexive", "[রতন|] [মাকে|] [নিজের|] কথা বলে।")


def test_number_agreement():
    assert value("number agreement", "[ছেলেরা|] এল। [তাহারা|] বসল।")
    assert value("number agreement", "[ছেলেটি|] এল। [সে|] বসল।")
    assert not value("number agreement", "[ছেলেরা|] এল। [সে|] বসল।")


def test_semantic_class():
    assert value("semantic class", "[রতন|P] এল। [সে|P] বসল।") == 1
    assert value("semantic class", "[রাজা|] এলেন। [মন্ত্রী|] গেলেন।") == 1
    assert value("semantic class", "[রাজা|] [গ্রামে|] গেলেন।") == 0
    assert value("semantic class", "[রাজা|] এলেন। [তিনি|] বসলেন।") == 0.5


def test_alias():
    assert value("alias", "[অমল সেন|] এলেন। [সেনকে|] ডাকো।")
    assert value("alias", "[भारतीय जनता पार्टी|] जीती। [भाजपा|] ख़ुश है।", "hi")
    assert not value("alias", "[অমল সেন|] এলেন। [বিমল সেন|] গেলেন।")
    assert not value("alias", "[অমল সেন|] এলেন। [তিনি|] গেলেন।")


def test_appositive():
    assert value("appositive", "[জমিদার|] [হরিহর|] এলেন।")
    assert not value("appositive", "[জমিদার|] আর [হরিহর|] এলেন।")


def test_string_kernel():
    # Lodhi et al. work out K(car, cat) = 1 / (2 + λ²), and here λ is a half.
    assert value("string kernel", "[car|] [cat|]") == pytest.approx(1 / 2.25)
    assert value("string kernel", "[রতন|] [রতন|]") == pytest.approx(1)
    assert value("string kernel", "[রতন|] [গোপাল|]") == 0


def test_mention_type():
    words = ("রতন", "চাকর", "সে", "তুমি", "আমি")
    assert [value("anaphor type", f"[গোপাল|] এল। [{w}|] গেল।") for w in words] == [0, 1, 2, 3, 4]
    assert value("antecedent type", "[চাকর|] এল। [সে|] গেল।") == 1
    for column, holds, fails in (
        ("definite anaphor", "ছেলেটিকে", "ছেলেকে"),
        ("demonstrative anaphor", "সেই ছেলে", "এক ছেলে"),
        ("both names", "গোপাল", "চাকর"),
    ):
        assert value(column, f"[রতন|] এল। [{holds}|] দেখল।")
        assert not value(column, f"[রতন|] এল। [{fails}|] দেখল।")


def test_sampling_takes_the_closest_antecedent_and_the_mentions_between():
    assert list(instances([0, 0, 2, 3, 0])) == [
        (0, 1, True),
        (1, 4, True),
        (2, 4, False),
        (3, 4, False),
    ]


def test_the_tree_learns_from_gold_and_the_baseline_sees_only_soons_features():
    gold = marked("[রতন|:a] এল। [গোপাল|:b] গেল। [রতন|:a] বসল। [গোপাল|:b] এল।", "bn")
    tree, baseline = grow([gold] * 30)
    resolution = run_resolver("bart", Evidence(unlinked(gold)), Options(Model(parts={TREE: tree})))
    assert resolution.labels == [0, 1, 0, 1]
    assert "“রতন” has the same wording as “রতন”." in map(str, resolution.links[0].reasons)
    assert {node.column for node in baseline.nodes} <= {None, *SOON}


def test_a_stored_tree_gives_the_share_of_links_in_each_leaf():
    text = marked("[রতন|] এল। [গোপাল|] গেল। [রতন|] বসল।", "bn")
    rows = table(list(combinations(markables(Evidence(text)), 2)))
    tree = Tree.grown(np.tile(rows, (30, 1)), [False, True, False] * 30, ["string match"])
    assert tree.probabilities(rows) == pytest.approx([1 / 62, 31 / 32, 1 / 62], abs=1e-4)


def test_best_first_takes_the_likeliest_antecedent_and_closest_first_the_nearest():
    nodes = [
        Node(0.5, "string match", 0.5, 1, 2),
        Node(0.5, "anaphor type", 0.5, 3, 4),
        Node(0.9),
        Node(0.1),
        Node(0.6),
    ]
    evidence = Evidence(marked("[চাকর|] এল। [গোপাল|] গেল। [চাকর|] বসল।", "bn"))
    best, closest = (
        run_resolver(
            "bart", evidence, Options(Model(parts={TREE: Tree(nodes)}), closest_first=closest)
        ).labels
        for closest in (False, True)
    )
    assert (best, closest) == ([0, 1, 0], [0, 1, 1])


def test_it_needs_a_tree():
    with pytest.raises(InputError, match="trained model"):
        run_resolver("bart", Evidence(marked("[রতন|] এল।", "bn")), Options())
