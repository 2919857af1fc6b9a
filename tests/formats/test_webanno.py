import pytest

from coref import formats
from tests.formats.reading import problem, read, readings
from tests.support import chains, marked

CHAIN = "#T_CH=webanno.custom.CorefLink|referenceType|referenceRelation"
RELATION = (
    "#T_SP=webanno.custom.Actor|kind\n#T_RL=webanno.custom.Link|label|BT_webanno.custom.Actor"
)
TOKENS = ("1-1\t0-2\t😀", "1-2\t3-6\told", "1-3\t7-11\tMira", "1-4\t12-15\tshe")


def tsv(layers, *cells):
    rows = (
        f"{token}\t{given.replace(' ', chr(9))}\t"
        for token, given in zip(TOKENS, cells, strict=True)
    )
    return {
        "a.tsv": "\n".join(
            ("#FORMAT=WebAnno TSV 3.3", layers, "", "", "#Text=😀 old Mira she", *rows)
        )
    }


@pytest.mark.parametrize(
    ("label", "expected"),
    [("*", [["old Mira", "she"], ["Mira"]]), ("bridging", [["old Mira"], ["Mira"], ["she"]])],
)
def test_a_chain_layer_with_stacked_links(label, expected):
    first = f"PER[1] {label}->1-1"
    stacked = f"PER[1]|*[2] {label}->1-1|*->2-1"
    document, _ = read(tsv(CHAIN, "_ _", first, stacked, "PER[1] *->1-2"))
    assert chains(document) == expected
    assert document.annotation.entities[0].type == "PERSON"


@pytest.mark.parametrize(
    ("label", "expected"),
    [("coref", [["old Mira", "she"]]), ("*", [["old Mira", "she"]]), ("coref|bridge", None)],
)
def test_a_relation_layer(label, expected):
    arcs = "1-4[0_1]" if expected else "1-4[0_1]|1-1[0_1]"
    emoji = "_ _ _" if expected else "person _ _"
    cells = (emoji, f"person[1] {label} {arcs}", "person[1] _ _", "person _ _")
    assert chains(read(tsv(RELATION, *cells))[0]) == (expected or [["😀"], ["old Mira", "she"]])


def test_offsets_are_written_in_utf_16_units():
    data = formats.write([marked("😀 [मीरा|P]")], formats.FORMATS["webanno"]).data
    assert "1-2\t3-7\tमीरा\t*->1-1\tPERSON[1]\t\n" in data.decode()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.tsv": "name\tage\n"}, "Line 1: a WebAnno TSV 3 file starts with"),
        ({"a.tsv": "#FORMAT=WebAnno TSV 3.3\n\n#Text=a\n1-1\t0-1\t\t"}, "Line 4: a token needs"),
        (tsv(CHAIN, "_ _", "_ _", "PER[1] x", "_ _"), "Line 8: “x” is not a link"),
        (tsv(RELATION, "_ _ _", "_ _ _", "person coref 1-1", "_ _ _"), "Line 9: a relation names"),
    ],
)
def test_a_broken_file_is_refused_at_its_line(files, cause):
    assert cause in problem(files)


def test_a_backslash_in_a_token_need_not_be_escaped():
    rows = "#FORMAT=WebAnno TSV 3.3\n\n\n#Text=a\\\\t b\\\\t\n1-1\t0-3\ta\\t\n1-2\t4-7\tb\\\\t\n"
    assert read({"a.tsv": rows})[0].text.words == ("a\\t", "b\\t")


def test_a_project_export_names_documents_by_their_folders():
    [content] = tsv(CHAIN, "_ _", "_ _", "PER[1] *->1-1", "PER[1] *->1-2").values()
    files = {"p/annotation/kite.txt/asha.tsv": content, "p/exportedproject.json": "{}"}
    layer, rest = readings(files)
    assert (layer.documents[0].name, rest.problem) == ("kite", None)


def test_a_blank_line_inside_a_sentence_does_not_repeat_its_words():
    rows = "#FORMAT=WebAnno TSV 3.3\n\n\n#Text=a b\n1-1\t0-1\ta\n \n1-2\t2-3\tb\n"
    assert read({"a.tsv": rows})[0].text.content == "a b"


NAMED = "#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value"


@pytest.mark.parametrize(
    ("layer", "value"), [(NAMED, "Q7"), ("#T_SP=webanno.custom.Actor|who|kind", "http://kb#7")]
)
def test_spans_with_one_identifier_are_one_entity(layer, value):
    document, _ = read(tsv(layer, "* PER", "* PER", f"{value} PER", f"{value} PER"))
    assert chains(document) == [["😀"], ["old"], ["Mira", "she"]]
    assert list(document.annotation.mentions[-1].fields.values()) == [value]


def test_identifiers_add_to_a_chain_layer():
    cells = ("_ _ Q7 PER", "_ _ _ _", "*[1] *->1-1 Q7 PER", "*[1] *->1-2 _ _")
    document, notes = read(tsv(f"{CHAIN}\n{NAMED}", *cells))
    assert (chains(document), notes) == ([["😀", "Mira", "she"]], "")


def test_version_3_1_escapes_its_text_as_java_does():
    text = r"\"\u0930\u093E\u092E\" \uD83D\uDE00 \\u0930"
    tokens = ('1-1\t0-5\t"राम"', "1-2\t6-8\t😀", "1-3\t9-15\t\\u0930")
    document, _ = read({"a.tsv": "\n".join(("#FORMAT=WebAnno TSV 3.1", f"#Text={text}", *tokens))})
    assert document.text.content == '"राम" 😀 \\u0930'
