import json
from dataclasses import replace

import pytest

from coref import formats
from coref.errors import InputError
from coref.metrics import Match, Tally, compare, pair_documents
from tests.support import chains, marked, read_file


def test_every_case_of_the_reference_scorer_matches(shared):
    folder = shared / "scorer-cases"
    cases = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    assert len(cases) == 36
    for case in cases:
        names = case.pop("key"), case.pop("response")
        tally = compare(*(read_file(folder / name).documents[0] for name in names))
        for measure, expected in case.items():
            assert vars(tally.score(measure)) == pytest.approx(expected, abs=2e-4), (names, measure)


def test_lea_weighs_each_entity_by_its_size():
    score = Tally.of(["abc", "defg"], ["ab", "cd", "fghi"]).score("lea")
    assert score.recall == pytest.approx((3 * 1 / 3 + 4 * 1 / 6) / 7)
    assert score.precision == pytest.approx((2 * 1 + 2 * 0 + 4 * 1 / 6) / 8)


def test_lea_counts_a_singleton_only_if_it_stays_one():
    assert Tally.of(["a", "b", "c"], ["a", "bc"]).score("lea").recall == pytest.approx(1 / 3)


def test_a_corpus_sums_counts_and_does_not_average_scores():
    total = Tally.of(["abcd"], ["abcd"]) + Tally.of(["xy"], ["x", "y"])
    assert total.score("muc").recall == 3 / 4


def test_singletons_can_be_left_out_of_both_sides():
    key, response = ["ab", "c"], ["ab", "d"]
    assert Tally.of(key, response).conll < 1
    assert Tally.of(key, response, singletons=False).conll == 1


def test_mentions_align_by_token_whatever_the_spacing_and_the_words():
    key, response = marked("[राम|P:a] आया। [वह|P:a] बैठा।"), marked("[श्याम|:x]  आया ।\n[वह|:x] बैठा।")
    notes = []
    [pair] = pair_documents([key], [response], notes)
    assert compare(*pair).conll == 1
    assert "words differ" in notes[0]


def test_documents_pair_by_name_before_order():
    one, two = (replace(marked("राम"), name=name) for name in "ab")
    assert pair_documents([one, two], [two, one], []) == [(one, one), (two, two)]
    with pytest.raises(InputError, match="2 documents and the response 1"):
        pair_documents([one, two], [replace(one, name="c")], [])


@pytest.mark.parametrize(
    ("name", "mentions", "entities"),
    [
        ("1064_the_masque_of_the_red_death_brat.conll", 131, 45),
        ("ontogum_GUM_bio_enfant.conll", 95, 20),
        ("dev.bengali.first6docs.conll", 128, 12),
    ],
)
def test_conll2012_files_of_other_tools_are_read(shared, name, mentions, entities):
    found = [c for d in read_file(shared / "formats/conll2012" / name).documents for c in chains(d)]
    assert (sum(map(len, found)), len(found)) == (mentions, entities)


def test_an_unclosed_conll2012_mention_is_refused_with_its_line():
    with pytest.raises(InputError, match="Line 2: mention 7 opens"):
        formats.read(b"0\ta\t-\n1\tb\t(7\n", formats.FORMATS["conll2012"], "x")


def conllu(rows):
    """Each row is its id, its brackets and, for an empty node, its dependencies."""
    cells = ([*row.split(), "_"] for row in rows.split(", "))
    lines = (
        "\t".join([key, "w", *"______", deps, f"Entity={brackets}" if brackets != "_" else "_"])
        for key, brackets, deps, *_ in cells
    )
    return formats.read("\n".join(lines).encode(), formats.FORMATS["corefud"], "x").documents[0]


@pytest.mark.parametrize(
    ("response", "matches"),
    [
        ("1 (e1--2, 2 _, 3 e1), 4 _", "exact partial head"),
        ("1 (e1--1, 2 _, 3 e1), 4 _", "exact partial"),
        ("1 (e1, 2 _, 3 e1), 4 _", "exact partial"),
        ("1 _, 2 (e1, 3 e1), 4 _", "partial head"),
        ("1 _, 2 (e1--1, 3 _, 4 e1)", "head"),
        ("1 _, 2 _, 3 (e1--1), 4 _", ""),
        ("1 (e2--2, 2 _, 3 e2), 4 (e1--1)", ""),
        ("1 (e2--2, 2 (e1--1), 3 e2), 4 _", "partial head"),  # singletons go before matching
    ],
)
def test_mentions_match_exactly_in_part_or_by_head(response, matches):
    pair = conllu("1 (e1--2, 2 _, 3 e1), 4 _, 5 (e1--1)"), conllu(f"{response}, 5 (e1--1)")
    perfect = [m for m in Match if compare(*pair, singletons=False, match=m).conll == 1]
    assert perfect == matches.split()


@pytest.mark.parametrize(
    ("response", "recall"),
    [
        ("2 _, 3 _, 3.1 (e1) 3:nsubj", 1),
        ("2 _, 3 _, 3.1 (e1) 3:obj", 1),
        ("2 _, 3 _, 3.1 (e1) 2:nsubj", 0),
        ("1.1 (e1) 2:nsubj, 2 _, 3 _", 1),
        ("1.1 (e2) 3:obj, 2 (e2), 2.1 (e1) 3:nsubj, 3 _", 1),
        ("1.1 (e1) 3:obj, 2 (e2), 2.1 (e2) 3:nsubj, 3 _", 0),
    ],
)
def test_zeros_match_by_their_dependencies_before_their_places(response, recall):
    pair = conllu("1 (e1), 1.1 (e1) 3:nsubj, 2 _, 3 _"), conllu(f"1 (e1), {response}")
    assert compare(*pair, singletons=False, match=Match.HEAD).score("muc").recall == recall


def test_a_text_without_rows_matches_by_head_as_its_conllu_does():
    key = conllu("0.1 (e1) 1:dep, 1 (e1--2, 2 e1), 2.1 (e1) 3:dep, 3 _, 3.1 (e1) 3:dep")
    plain = replace(key, treebank=())
    plain = replace(
        plain,
        annotation=key.annotation.with_mentions(
            replace(mention, head=None) for mention in key.annotation.mentions
        ),
    )
    assert compare(key, plain, match=Match.HEAD).conll == 1


def test_the_corefud_scorer_keeps_a_half_of_blanc_that_only_the_response_has():
    tally = Tally.of(["abcd"], ["ab", "cd"])
    assert (tally.score("blanc").f1, tally.score("blanc", as_corefud=True).f1) == (0.5, 0.25)
