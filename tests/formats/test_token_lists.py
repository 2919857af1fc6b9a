"""CoNLL-2012 and jsonlines."""

import json

import pytest

from coref import formats
from tests.formats.reading import problem, read, readings
from tests.support import chains, marked

SENTENCES = [["Old", "Mira", "came"], ["She", "left"]]
RECORD = {"sentences": SENTENCES, "clusters": [[[0, 1], [3, 3]]]}
LINKED = [["Old Mira", "She"]]
PIECES = {
    "sentences": [["[CLS]", "Old", "Mi", "##ra", "came", "She", "left", "[SEP]"]],
    "subtoken_map": [0, 0, 1, 1, 2, 3, 4, 4],
    "sentence_map": [0, 0, 0, 0, 0, 1, 1, 1],
    "clusters": [[[1, 3], [5, 5]]],
}


@pytest.mark.parametrize(
    "files",
    [
        {"a.jsonl": json.dumps(RECORD)},
        {"a.jsonl": json.dumps([RECORD])},
        {"a.json": json.dumps(RECORD, indent=2)},
        {"a.jsonl": json.dumps(PIECES)},
        {
            "a.jsonl": json.dumps(
                {"sentences": SENTENCES, "mention_clusters": [[[0, 0, 2], [1, 0, 1]]]}
            )
        },
        {"a.conll": "#begin document (a);\nOld (4\nMira 4)\ncame -\n\nShe (4)\nleft -\n"},
        {"a.conll": "0\tOld\t(4\r\n1\tMira\t4)\r\n2\tcame\t_\r\n\r\n0\tShe\t(4)\r\n1\tleft\t_"},
        {"a.conll": "1 Old A (4\n2 Mira N 4)\n3 came V -\n\n1 She P (4)\n2 left V -"},
        {"a.conll": "Old A (4\nMira N 4)\ncame V -\n\nShe P (4)\nleft V -"},
        {"a.conll": "a Old (4\na Mira 4)\na came -\n\na She (4)\na left -"},
        {"a.conll": "a 1 Old A (4\na 2 Mira N 4)\na 3 came V -\n\na 1 She P (4)\na 2 left V -"},
    ],
)
def test_layouts_give_the_same_document(files):
    document, _ = read(files)
    assert (chains(document), document.text.content) == (LINKED, "Old Mira came\nShe left")


def test_brackets_may_be_joined_by_underscores_and_a_word_may_start_with_a_hash():
    document, _ = read({"a.conll": "# a comment\n#Mira\t(0_(1)\nher\t(2\nfan\t2)_0)"})
    assert chains(document) == [["#Mira her fan"], ["#Mira"], ["her fan"]]


def test_corefud_under_the_ending_of_a_scorers_key_is_read():
    document, notes = read({"a.key": "1\tMira" + "\t_" * 7 + "\tEntity=(e1-person-1)"})
    assert (chains(document), "read as CorefUD" in notes) == ([["Mira"]], True)


def test_words_without_sentences_are_given_them():
    record = {"tokens": ["Mira", "came", ".", "She", "left"], "clusters": [[[0, 0], [3, 3]]]}
    document, _ = read({"a.jsonl": json.dumps(record)})
    assert (chains(document), document.text.content) == ([["Mira", "She"]], "Mira came .\nShe left")


def test_extra_keys_are_reported():
    extra = {"doc_key": "nw/1", "speakers": [["A"] * 3, ["B"] * 2], "ner": [[0, 1, "PER"]]}
    document, notes = read({"a.jsonl": json.dumps(RECORD | extra)})
    assert (document.name, chains(document)) == ("nw/1", LINKED)
    assert "no place for was left out: “ner”." in notes
    assert notes.endswith("names no entity (2 times): “A”; “B”.")


def test_a_bad_record_names_its_line():
    bad = json.dumps(RECORD | {"clusters": [[[4, 5]]]})
    assert problem({"a.jsonl": f"{json.dumps(RECORD)}\n\n{bad}"}).startswith("Line 3: the mention")


def test_parts_are_documents_and_go_back_out_as_parts():
    row = "bc/a {0} 0 Mira NNP (NP*) - - - A (PERSON) (0)"
    part = "#begin document (bc/a); part 00{0}\n" + row + "\n\n#end document\n"
    [reading] = readings({"a.conll": part.format(0) + part.format(1)})
    assert "tags and parses were left out" in reading.notes[0]
    assert reading.notes[1].endswith(
        "whole document was left out, as it is no entity (2 times): “A”."
    )
    lines = formats.write(reading.documents, formats.FORMATS["conll2012"]).data.decode().split("\n")
    assert lines[4:] == [
        "#begin document (bc/a); part 001",
        "bc/a\t1\t0\tMira\t-\t*\t-\t-\t-\t-\t*\t(0)",
        "",
        "#end document",
        "",
    ]


@pytest.mark.parametrize("name", ["conll2012", "jsonlines", "mmax2", "corefud"])
def test_a_mention_that_ends_inside_a_token_splits_it_and_says_so(name):
    writing = formats.write([marked("[মীরা|P]কে ডাকো।", "bn")], formats.FORMATS[name])
    [again] = formats.read(writing.data, formats.FORMATS[name], "x").documents
    assert (again.text.words[:2], chains(again)) == (("মীরা", "কে"), [["মীরা"]])
    assert (
        "A token was split, as a mention starts or ends inside it: “মীরাকে” in story."
        in writing.notes
    )


def test_a_token_that_closes_and_opens_one_entity_is_read_as_the_reference_scorer_does():
    document, notes = read({"a.conll": "a (1\nb 1)|(1\nc 1)\nd (2\ne 2)|(1\nf 1)"})
    assert chains(document) == [["a b c", "b", "e f"], ["d e"]]
    assert notes.endswith("inside another: “1)|(1” on line 2.")
