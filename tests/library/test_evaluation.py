import pytest

from coref.learning.evaluation import Evaluation, Rankings, review
from coref.suggestions import Options
from coref.suggestions.model import Model
from coref.syntax import stanza
from tests.support import marked, read_file


def evaluated(documents, resolver="mln", parses=None):
    evaluation = Evaluation(resolver, Options())
    for number, document in enumerate(documents):
        evaluation.add(document, parses and parses[number])
    return evaluation


def test_rankings_count_later_mentions_and_bin_the_top_suggestion():
    rankings = Rankings()
    rankings.add(1, [(1, 0.95)])
    rankings.add(1, [(2, 0.95), (1, 0.05)])
    rankings.add(1, [])
    rankings.add(None, [(1, 0.2)])
    assert (rankings.within(1), rankings.within(3)) == (1 / 3, 2 / 3)
    assert rankings.calibration_error == pytest.approx((0.9 + 0.2) / 3)


def test_the_interval_spans_what_resampling_the_documents_gives():
    right = marked("[राम|P:a] आया। [राम|P:a] गया।")
    wrong = marked("[राम|P:a] आया। [राम|P:b] गया।")
    assert evaluated([right, wrong], "b1").interval() == pytest.approx(
        (evaluated([wrong], "b1").total.conll, 1)
    )


@pytest.mark.parametrize(
    ("folder", "language", "floor"), [("hindi", "hi", 0.867), ("bengali", "bn", 0.726)]
)
def test_the_named_rules_alone_keep_their_accuracy(shared, folder, language, floor):
    documents = read_file(shared / "corpora" / folder / "dev.conllu", language).documents
    assert evaluated(documents).total.conll >= floor
    rankings = Rankings()
    for document in documents:
        review(document, None, Model(), rankings)
    assert rankings.within(1) >= 0.88
    assert rankings.within(3) >= 0.97
    assert rankings.calibration_error <= 0.04


def test_a_parse_does_not_make_it_worse_and_the_paper_keeps_its_level(shared):
    documents = read_file(shared / "corpora/hindi/dev.conllu", "hi").documents
    parses = [stanza.parse(document.text, shared / "stanza", "hi") for document in documents]
    # A single link moves the score by about 0.002.
    surface = evaluated(documents).total.conll
    assert evaluated(documents, parses=parses).total.conll >= surface - 0.002
    assert evaluated(documents, "mln-paper", parses).total.conll >= 0.74
