"""Each rule of the Hindi paper, on a sentence with the construction of the paper's example."""

import pytest

from coref.mln import HARD
from coref.resolvers import Evidence
from coref.resolvers.paper.rules import RULES, ground
from coref.resolvers.partitions import linked
from coref.suggestions import Options
from coref.syntax.parse import Parse, Word
from tests.support import chains, marked, run_resolver


def parse(tree):
    """From "UPOS head deprel" for each token of one sentence, with heads counted from 1."""
    rows = (row.split() for row in tree.split(","))
    return Parse(
        "a test",
        tuple(Word("_", pos, "_", int(h) - 1 if int(h) else None, rel) for pos, h, rel in rows),
    )


def fired(text, name, tree=None):
    evidence = Evidence(marked(text), tree and parse(tree))
    clauses = (g.clause for g in ground(evidence) if g.rule.name == name)
    return [tuple(evidence.profiles[i].written for i in (c.a, c.b)) for c in clauses]


def resolved(text, resolver="mln-paper", **options):
    evidence = Evidence(marked(text))
    return chains(
        linked(evidence.document, run_resolver(resolver, evidence, Options(**options)).labels)
    )


CONSTRUCTIONS = [
    (
        "identical: copula",
        "[कमला जोशी|P] [अध्यापिका|P] थीं।",
        "PROPN 2 compound, PROPN 3 nsubj, NOUN 0 root, AUX 3 cop, PUNCT 3 punct",
        [("कमला जोशी", "अध्यापिका")],
    ),
    (
        "identical: copula-like verb",
        "[हरिराम|P] [सरपंच|P] बने।",
        "PROPN 3 nsubj, NOUN 3 xcomp, VERB 0 root, PUNCT 3 punct",
        [("हरिराम", "सरपंच")],
    ),
    (
        "non-identical: conjunction",
        "[मोहन|P] और [दूसरे लड़कों|P] ने गाया।",
        "PROPN 6 nsubj, CCONJ 4 cc, ADJ 4 amod, NOUN 1 conj, ADP 4 case,VERB 0 root, PUNCT 6 punct",
        [("मोहन", "दूसरे लड़कों")],
    ),
    (
        "non-identical: noun modifier",
        "[रामदीन|P] की [छोटी पोती|P] आई।",
        "PROPN 4 nmod, ADP 1 case, ADJ 4 amod, NOUN 5 nsubj, VERB 0 root, PUNCT 5 punct",
        [("रामदीन", "छोटी पोती")],
    ),
    (
        "non-identical: arguments of one verb",
        "[सेठ|P] ने [उसे|P] [गोपाल|P] के [नौकर|P] से मिलाया।",
        "NOUN 8 nsubj, ADP 1 case, PRON 8 obj, PROPN 6 nmod, ADP 4 case, NOUN 8 obl, ADP 6 case,"
        "VERB 0 root, PUNCT 8 punct",
        [("सेठ", "उसे"), ("सेठ", "नौकर"), ("उसे", "नौकर")],
    ),
]


@pytest.mark.parametrize("parsed", [False, True], ids=["surface", "parse"])
@pytest.mark.parametrize(("name", "text", "tree", "pairs"), CONSTRUCTIONS)
def test_a_syntactic_rule_fires_on_its_construction_and_no_other(name, text, tree, pairs, parsed):
    tree = tree if parsed else None
    for other, *_ in CONSTRUCTIONS:
        if other == name:
            assert fired(text, name, tree) == pairs
        elif "noun modifier" not in other:
            assert fired(text, other, tree) == []


def test_the_weights_are_the_papers():
    assert [rule.weight for rule in RULES] == [HARD, HARD, 10, -HARD, -HARD, -HARD, -10, 5]


def test_a_negated_copula_identifies_nothing():
    text, tree = (
        "[मोहन|P] [चोर|P] नहीं है।",
        "PROPN 2 nsubj, NOUN 0 root, PART 2 advmod, AUX 2 cop, PUNCT 2 punct",
    )
    assert fired(text, "identical: copula") == fired(text, "identical: copula", tree) == []


@pytest.mark.parametrize(
    ("first", "second", "similar"),
    [
        ("कमला जोशी", "कमला देवी जोशी", True),
        ("कमला जोशी", "जोशी", True),
        ("गाँधी", "गांधीजी", True),
        ("सिराजुद्दौला", "सिराजुदौला", True),
        ("मोहन", "सोहन", False),
        ("वह", "वह", False),
    ],
)
def test_lexical_similarity(first, second, similar):
    assert bool(fired(f"[{first}|P] आए। [{second}|P] गए।", "lexical similarity")) == similar


def test_consecutive_mentions_differ_unless_both_are_nominal():
    name = "non-identical: consecutive"
    assert fired("[उसने|P] [बच्चों|P] की बात सुनी।", name) == [("उसने", "बच्चों")]
    assert fired("[वह|P] [उसका|P] भाई है।", name) == [("वह", "उसका")]
    assert fired("[सरपंच|P] [हरिराम|P] आए।", name) == []


def test_the_antecedent_is_the_closest_nominal_of_the_same_type():
    text = "[राजा|P] सोया। [मज़दूर|P] [कंपनी|O] से नाराज़ थे। तब [वे|P] घर गए।"
    assert fired(text, "antecedent") == [("मज़दूर", "वे")]


def test_an_antecedent_is_at_most_a_sentence_back():
    assert fired("[मज़दूर|P] आए। रात हुई। [वे|P] सो गए।", "antecedent") == []


@pytest.mark.parametrize("phrase", ["उस [बूढ़े|P]", "[उस बूढ़े|P]"])
def test_a_definite_mention_gets_an_antecedent(phrase):
    assert [a for a, _ in fired(f"[रामदीन|P] आया। {phrase} ने नाव खोली।", "antecedent")] == [
        "रामदीन"
    ]


def test_mentions_of_two_types_never_corefer():
    assert resolved("[गंगा|P] आई। [गंगा|L] बहती है।") == [["गंगा"], ["गंगा"]]


@pytest.mark.parametrize("exact_map", [False, True])
def test_links_are_closed_under_transitivity(exact_map):
    text = "[कमला जोशी|P] [अध्यापिका|P] थीं। फिर [कमला|P] गईं। [वे|P] लौटीं।"
    assert resolved(text, exact_map=exact_map) == [["कमला जोशी", "अध्यापिका", "कमला", "वे"]]


def test_the_first_baseline_reaches_any_distance_and_knows_no_syntax():
    text = "[मोहन|P] [डाकिया|P] था। रात हुई। [वह|P] सोया। [मोहन|P] उठा।"
    assert resolved(text, "b1") == [["मोहन", "मोहन"], ["डाकिया", "वह"]]


def test_the_second_baseline_stays_within_a_sentence():
    assert resolved("[मोहन|P] [डाकिया|P] था। [मोहन|P] उठा।", "b2") == [["मोहन", "डाकिया"], ["मोहन"]]


def test_a_suggestion_gives_its_probability_and_its_rule_in_words():
    evidence = Evidence(marked("[मज़दूर|P] आए। [वे|P] बैठे।"))
    [suggestion] = run_resolver("mln-paper", evidence, Options()).links
    assert (suggestion.mention, suggestion.antecedent) == ("m2", "m1")
    assert suggestion.probability == pytest.approx(0.993, abs=0.03)
    assert tuple(map(str, suggestion.reasons)) == (
        "“मज़दूर” is the closest noun phrase of the right type before “वे”.",
    )
