"""Actors, networks, timelines, statistics and their files."""

import csv
from io import BytesIO, StringIO

import networkx as nx
import pytest

from coref.annotation import Speech
from coref.annotation.scheme import PAPER
from coref.exploring import networks, statistics
from coref.exploring.actors import MOST_TOGETHER, actors_in
from coref.exploring.networks import Node, Relation
from coref.exploring.tables import Rounded, Table, to_csv, to_latex
from coref.exploring.timelines import parts_of, presence
from coref.languages import language_for
from coref.text import Span
from tests.support import marked

STORY = (
    "[मीरा|P:a] [जयपुर|L:j] गई। [उसने|P:a] [किसान|P:b] से [अपना|P:a] घर पूछा। रात हुई। "
    "सुबह हुई। [मीरा|P:a] ने [उसे|P:b] देखा।"
)


def outlined(markup, *speeches):
    value = marked(markup)
    annotation = value.annotation.updated(speeches=speeches)
    starts = [tokens[0].start for tokens in value.text.sentences]
    return annotation, actors_in(annotation, value.text.content, starts, language_for("hi"))


def test_actors_meet_once_in_a_sentence_and_speak_one_way():
    said, muttered = (Span(20, 25),), (Span(0, 4),)
    _, (meera, jaipur, farmer) = outlined(
        STORY, Speech("s", said, "a", "b"), Speech("t", muttered, "a", "a")
    )
    assert (meera.sentences, meera.together) == ([0, 1, 1, 4], {"j": [0], "b": [1, 4]})
    assert (meera.spoke, meera.heard, farmer.heard) == ({"b": [(1, said)]}, {}, {"a": [(1, said)]})
    assert [one.is_major for one in (meera, jaipur, farmer)] == [True, False, True]


@pytest.mark.parametrize(("listed", "met"), [(MOST_TOGETHER, MOST_TOGETHER - 1), (31, 0)])
def test_a_long_list_of_names_is_no_meeting(listed, met):
    assert len(outlined("[राम|P] " * listed)[1][0].together) == met


def test_statistics_are_sums_of_each_documents_counts():
    counts = statistics.count(*outlined(STORY), sentences=5, words=20)
    tables = statistics.tables([counts, counts], PAPER)
    size, mentions, chains, distances = (
        {row[0]: " ".join(map(str, row[1:])) for row in table.rows} for table in tables
    )
    assert [table.name for table in tables] == list(statistics.TABLES)
    assert " ".join(size.values()) == "2 10 40 14 6 2 0 0 350.0 2.3 3.0"
    assert mentions == {"Person": "4 2 6 12 4", "Location": "2 0 0 2 2", "All": "6 2 6 14 6"}
    assert (chains["1"], chains["3 to 5"]) == ("2 33.3 2 14.3", "2 33.3 8 57.1")
    assert [distances[row] for row in ("0", "1", "2", "3 to 5", "Mean distance")] == [
        *("0 0 2 2", "0 0 2 2", "0 0 0 0", "2 0 2 4", "3.0 None 1.3 1.8")
    ]


@pytest.mark.parametrize("lengths", [[1], [7], [500], [300, 1, 40], [3] * 10, [2] * 25, [0, 4]])
def test_parts_hold_every_sentence_once_and_are_bounded(lengths):
    parts = parts_of(lengths, 10)
    every = [(at, sentence) for at, length in enumerate(lengths) for sentence in range(length)]
    held = [[one for one in every if part.first <= one <= part.last] for part in parts]
    assert (len(parts) <= 10, sum(map(len, held))) == (True, len(every))
    assert presence(every[::-1], parts) == [(len(some), some[0]) if some else None for some in held]


NODES = [Node("a", "=मीरा <&>\x0b", "P", 9), Node("b", "রতন", "P", 5), Node("c", "C", "", 1)]
CONTACTS = [("a", "b", 1), ("b", "a", 1), ("a", "b", 2), ("a", "a", 3), ("c", "b", 4)]


@pytest.mark.parametrize(("to", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_a_network_reads_back_with_its_names_and_weights(to, read):
    together, speech = (
        read(BytesIO(networks.write(networks.network(NODES, CONTACTS, relation), to)))
        for relation in Relation
    )
    assert [label for _, label in together.nodes("label")] == ["=मीरा <&>\ufffd", "রতন", "C"]
    assert list(together.edges(data="weight")) == [("a", "b", 2), ("b", "c", 1)]
    assert list(speech.edges(data="weight")) == [("a", "b", 2), ("b", "a", 1), ("c", "b", 1)]


def test_a_picture_keeps_the_heaviest_edges_of_the_most_mentioned():
    graph = networks.network(NODES, CONTACTS, Relation.SPEECH)
    assert networks.core(graph, 2, 9) == [("a", "b", 2), ("b", "a", 1)]
    assert networks.core(graph, 3, 1) == [("a", "b", 2)]


def test_cells_stay_text_in_csv_and_latex():
    names = ["=1+1", " @a", "-राम", "[a] \\b & 5%\n_#$^~{}"]
    table = Table("t", "α", ("Name", "N"), [(name, Rounded(-0.5)) for name in names])
    rows = list(csv.reader(StringIO(to_csv([table]).decode("utf-8-sig"))))
    assert rows[1:] == [[name, "-0.5"] for name in ("'=1+1", "' @a", "'-राम", names[3])]
    latex = to_latex([table]).decode()
    assert (
        r"{[}a] \textbackslash{}b \& 5\% \_\#\$\textasciicircum{}\textasciitilde{}\{\} & $-$0.5 \\"
    ) in latex.splitlines()
    assert ("XeLaTeX" in latex, r"\caption{$\alpha$}" in latex, "{lr}" in latex) == (True,) * 3
    long = to_latex([Table("t", "T", ("N",), [(None,)] * 99)]).decode()
    assert (r"\begin{longtable}{r}" in long, "XeLaTeX" in long) == (True, False)
