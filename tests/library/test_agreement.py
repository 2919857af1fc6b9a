import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from nltk.metrics import AnnotationTask, masi_distance
from sklearn.metrics import cohen_kappa_score

from coref import formats
from coref.metrics import TITLES, Tally
from coref.metrics.agreement import figures
from coref.metrics.alpha import alpha_counts
from coref.metrics.differences import differences
from coref.metrics.pairs import pair_counts
from tests.library.annotations import annotations
from tests.support import marked, paatra

FIRST = "[सरपंच हरि|P:a] [जयपुर|L:b] गए। [वे|P:a] [मीरा|P:c] से मिले। [वह|P:c] [घर|L:d] गई।"
SECOND = "सरपंच [हरि|P:a] [जयपुर|O:b] गए। [वे|P:a] [मीरा|P:c] से मिले। [वह|P:a] घर गई।"


def values(*versions):
    sides = [marked(version).annotation for version in versions]
    return figures([pair_counts(*sides) | alpha_counts(sides)])


def nltk_alpha(documents):
    data = []
    for number, sides in enumerate(documents):
        units = set.intersection(*({m.spans for m in side.mentions} for side in sides))
        for who, side in enumerate(sides):
            for chain in side.chains.values():
                together = {(number, m.spans) for m in chain if m.spans in units}
                data += [(who, str(unit), frozenset(together - {unit})) for unit in together]
    assume(any(value for _, _, value in data))
    return AnnotationTask(data, lambda a, b: masi_distance(a, b) if a or b else 0).alpha()


@settings(max_examples=30)
@given(st.lists(st.lists(annotations(), min_size=2, max_size=3), min_size=1, max_size=3))
def test_alpha_over_any_documents_and_annotators_is_nltks(documents):
    expected = nltk_alpha(documents)
    assert figures(list(map(alpha_counts, documents)))["alpha"].value == pytest.approx(expected)


@given(annotations(), annotations())
def test_figures_are_symmetric_and_match_the_scorer(one, other):
    found, swapped = figures([pair_counts(one, other)]), figures([pair_counts(other, one)])
    tally = Tally.of(*([{m.spans for m in c} for c in s.chains.values()] for s in (one, other)))
    for name, figure in found.items():
        assert figure.value == pytest.approx(swapped[name].value), name
        if name in TITLES.keys() - {"blanc"}:
            counted = tally.counts[name].in_key or tally.counts[name].in_response
            expected = tally.score(name).f1 if counted else None
            assert figure.value == pytest.approx(expected), name


def test_boundary_trouble_and_link_trouble_are_told_apart():
    found = values(
        "[सरपंच हरि|P:a] आए। [वे|P:a] बोले, [मैं|P:a] हूँ।", "सरपंच [हरि|P:a] आए। [वे|P:a] बोले, [मैं|P:a] हूँ।"
    )
    assert found["mentions"].value == pytest.approx(2 / 3)
    assert found["conll"].value < 0.7
    assert [found[name].value for name in ("overlapping", "shared_conll", "canonical")] == [1, 1, 1]


def test_type_agreement_is_cohens_kappa_on_the_shared_mentions():
    assert values(FIRST, SECOND)["type_kappa"].value == pytest.approx(
        cohen_kappa_score(list("LPPP"), list("OPPP"))
    )


def test_an_undefined_figure_says_why():
    found = values("[मीरा|P:a] और [अली|P:b]", "[मीरा|P:a] और [अली|P:b]")
    undefined = {name for name, figure in found.items() if figure.value is None}
    assert undefined == {
        "muc",
        "conll",
        "shared_muc",
        "shared_conll",
        "alpha",
        "type_kappa",
        "canonical",
    }
    assert found["muc"].undefined == "nobody linked any mentions"
    assert {figure.value for figure in figures([]).values()} == {None}


def test_intervals_need_several_documents_and_narrow_with_more():
    one, other = marked(FIRST).annotation, marked(SECOND).annotation
    two = [pair_counts(one, other), pair_counts(one, one)]
    none, wide, narrow = (figures(two * n, intervals=True)["conll"] for n in (1, 3, 30))
    assert none.interval is None
    assert (
        wide.interval[0] < narrow.interval[0] < none.value < narrow.interval[1] < wide.interval[1]
    )


def test_differences_say_what_each_person_has():
    one, other = marked(FIRST), marked(SECOND)
    found = differences(one.annotation, other.annotation, one.text.content)
    assert [(d.topic, d.first, d.second) for d in found] == [
        ("boundary", "“सरपंच हरि”", "“हरि”"),
        ("link", "with “मीरा”", "with “सरपंच हरि”"),
        ("type", "Location", "Organization"),
        ("mention", "a mention", "not a mention"),
    ]


@pytest.mark.parametrize(
    ("wrong", "topics"),
    [
        ("[वह|P:b] [मीरा|P:a] [हरि|P:b] [गाँव|L:c]", [{"link"}]),
        ("[वह|L:c] [मीरा|P:a] [हरि|P:b] [गाँव|L:c]", [{"link", "type"}]),
        ("[वह|P:a] [मीरा|P:a] [हरि|P:b] [गाँव|P:b]", [{"link", "type"}]),
        ("[वह|P:a] [मीरा|P:a] [हरि|P:a] [गाँव|P:a]", [{"link"}, {"link", "type"}]),
    ],
)
def test_one_wrong_link_is_one_difference_whoever_comes_first(wrong, topics):
    right = marked("[वह|P:a] [मीरा|P:a] [हरि|P:b] [गाँव|L:c]")
    sides = [right.annotation, marked(wrong).annotation]
    for order in (sides, sides[::-1]):
        assert [found.topics for found in differences(*order, right.text.content)] == topics


def test_the_command_gives_the_scorers_keys_and_alpha_whatever_the_spacing(tmp_path):
    for name, version in (("a", FIRST), ("b", SECOND.replace(" ", "  "))):
        written = formats.write([marked(version)], formats.FORMATS["json"])
        (tmp_path / f"{name}.json").write_bytes(written.data)
    a, b = tmp_path / "a.json", tmp_path / "b.json"
    agreed, scored = (
        json.loads(paatra(c, a, b, "--json", data_dir=tmp_path).stdout) for c in ("agree", "score")
    )
    assert {name: agreed[name] for name in scored} == scored
    for name in ("alpha", "overlapping", "type_kappa"):
        assert agreed[name] == pytest.approx(values(FIRST, SECOND)[name].value)
    table = paatra("agree", a, b, a, data_dir=tmp_path).stdout
    assert "1 and 3" in table
    assert "Krippendorff" in table
