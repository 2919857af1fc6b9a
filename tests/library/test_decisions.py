"""What holds for every resolver, whatever the evidence."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref.annotation import Annotation, Rejection
from coref.resolvers import Evidence
from coref.resolvers.bart.tree import TREE, Node, Tree
from coref.resolvers.partitions import linked
from coref.suggesters import SUGGESTERS
from coref.suggestions import Options
from coref.suggestions.model import Model
from tests.support import chains, marked, run_resolver

WORDS = st.sampled_from(
    ["राम", "राम सिंह", "सीता", "राजा", "उस राजा", "वह", "उसने", "अपना", "मैं", "वे"]
)
GLUE = st.sampled_from([" ", " और ", " का ", " ने ", " था। ", " बना। ", ", ", " कहा—"])
TYPE_OF_ENTITY = ["P", "P", "P", "P", "P", "P", "", "", "", "L", "L"]
EAGER = Options(Model(parts={TREE: Tree([Node(0.9)])}))  # this tree links every pair


@st.composite
def decided_documents(draw):
    parts = draw(st.lists(st.tuples(WORDS, st.integers(0, 10), GLUE), min_size=1, max_size=12))
    document = marked("".join(f"[{w}|{TYPE_OF_ENTITY[e]}:e{e}]{glue}" for w, e, glue in parts))
    annotation = document.annotation
    ids = st.sampled_from(list(annotation.mention))
    rejections = draw(st.lists(st.builds(Rejection, ids, ids | st.none()), max_size=6))
    kept = (rejection for rejection in rejections if not rejection.is_overruled_by(annotation))
    return replace(
        document,
        annotation=Annotation.of(annotation.mentions, annotation.entities, rejections=kept),
    )


def assert_decisions_hold(given, result):
    for chain in given.chains.values():
        assert len({result.mention[mention.id].entity for mention in chain}) == 1
    for chain in result.chains.values():
        assert len({given.type_of(given.mention[m.id]) for m in chain} - {None}) <= 1
    assert not any(rejection.is_overruled_by(result) for rejection in given.rejections)


@pytest.mark.parametrize("name", SUGGESTERS)
@given(document=decided_documents(), exact_map=st.booleans())
def test_no_result_or_suggestion_breaks_a_persons_decision(name, document, exact_map):
    evidence = Evidence(document)
    resolution = run_resolver(name, evidence, replace(EAGER, exact_map=exact_map))
    annotation = document.annotation
    assert_decisions_hold(annotation, linked(evidence.document, resolution.labels).annotation)
    for suggestion in resolution.links:
        source, target = (
            annotation.mention[m].entity for m in (suggestion.mention, suggestion.antecedent)
        )
        assert source != target
        assert suggestion.reasons
        accepted = [target if m.entity == source else m.entity for m in annotation.mentions]
        assert_decisions_hold(annotation, linked(evidence.document, accepted).annotation)


@pytest.mark.parametrize("name", sorted(SUGGESTERS.keys() - {"b2"}))
def test_a_thousand_identical_names_become_one_entity(name):
    evidence = Evidence(marked("[रामदीन|P] आया। " * 1000))
    labels = run_resolver(name, evidence, EAGER).labels
    assert list(map(len, chains(linked(evidence.document, labels)))) == [1000]


@pytest.mark.parametrize("name", SUGGESTERS)
def test_a_long_list_of_one_name_without_a_full_stop_still_ends(name):
    evidence = Evidence(marked("[राम|] और " * 300))
    assert len(run_resolver(name, evidence, EAGER).labels) == 300


@pytest.mark.parametrize("name", SUGGESTERS)
def test_a_text_without_mentions_gets_no_suggestions(name):
    assert run_resolver(name, Evidence(marked("रात हुई।")), EAGER).links == []
