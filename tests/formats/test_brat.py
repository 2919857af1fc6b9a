from dataclasses import replace

import pytest
import regex

from coref import formats
from coref.formats.notes import Notes
from coref.formats.writer import files_of
from tests.formats.reading import members, problem, read
from tests.support import chains, marked

TEXT = "Mira met Hari.\nShe smiled. They left."
SPANS = (
    "T1\tPerson 0 4\tMira\nT2\tPerson 9 13\tHari\nT3\tPerson 15 18\tShe\nT4\tPerson 27 31\tThey\n"
)
LINKED = [["Mira", "She"], ["Hari"], ["They"]]
APART = [["Mira"], ["Hari"], ["She"], ["They"]]


def brat(more, text=TEXT):
    return {"a.txt": text, "a.ann": SPANS + more}


@pytest.mark.parametrize(
    "link",
    [
        "R1\tCoreference Arg1:T3 Arg2:T1\t",
        "R1\tAnaphoric Anaphor:T3 Antecedent:T1",
        "R1\tIDENT Arg1:T1 Arg2:T3",
        "*\tEquiv T1 T3",
        "*\tसमान T1 T3",
        "N1\tReference T1 Wikidata:Q7\tMira\nN2\tReference T3 Wikidata:Q7\tMira",
        "A1\tidentifier T1 http://kb#1\nA2\tidentifier T3 http://kb#1",
        "*\tEquiv T9 T1 T3",
        "A1\tCluster T1 7\nA2\tCluster T3 7\nA3\tCluster T2 none\nA4\tCluster T4 none",
    ],
)
def test_identity_joins_mentions(link):
    document, _ = read(brat(link))
    assert chains(document) == LINKED
    assert {entity.type for entity in document.annotation.entities} == {"PERSON"}


@pytest.mark.parametrize("label", ["Bridging", "Part_of", "NearIdentity", "Lives_in", "Not_Coref"])
def test_other_relations_do_not(label):
    document, notes = read(brat(f"R1\t{label} Arg1:T3 Arg2:T1"))
    assert chains(document) == APART
    assert f"not identity was left out: “{label}”" in notes


@pytest.mark.parametrize("link", ["Arg1:T4 Arg2:{}", "Arg1:{} Arg2:T4"])
def test_split_antecedents_become_members_whichever_way_they_point(link):
    document, _ = read(brat("".join(f"R{n}\tSplit {link.format(f'T{n}')}\n" for n in (1, 2))))
    assert (chains(document), members(document)) == (APART, {"They": ["Hari", "Mira"]})


def test_fragments_are_one_mention_with_a_gap_or_over_a_line_end():
    document, _ = read(brat("T5\tPerson 0 4;9 13\tMira Hari\nT6\tX 9 14;15 18\tHari. She"))
    assert [c for c in chains(document) if c not in APART] == [["Mira … Hari"], ["Hari. She"]]


@pytest.mark.parametrize(
    "text", [TEXT.replace("\n", "\r\n"), f"\ufeff{TEXT}", TEXT.encode("utf-16")]
)
def test_a_text_that_notepad_saved_again_still_fits(text):
    assert chains(read(brat("*\tCoref T1 T3", text))[0]) == LINKED


def test_events_are_reported_and_notes_are_kept():
    more = "T5\tMeet 5 8\tmet\nE1\tMeet:T5 Agent:T1\n#1\tAnnotatorNotes T1\tthe heroine"
    document, notes = read(brat(more))
    assert (chains(document), "An event was left out" in notes) == (APART, True)
    assert document.annotation.mentions[0].note == "the heroine"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.ann": SPANS}, "a.txt, which must come with it"),
        (brat("", TEXT.replace("met", "greeted")), "Line 2: the span says “Hari”"),
        ({"a.txt": TEXT, "a.ann": "name\tage\nMira\t9"}, "Line 1: “name age” is not a brat"),
    ],
)
def test_a_broken_pair_is_refused_with_the_cause(files, cause):
    assert cause in problem(files)


def test_numbered_labels_name_entities_and_the_report_says_so():
    spans = "T1\tGirl-1 0 4\tMira\nT2\tBoy-2 9 13\tHari\nT3\tGirl-1 15 18\tShe"
    document, notes = read({"a.txt": TEXT, "a.ann": spans})
    assert (chains(document), "naming an entity" in notes) == (LINKED[:2], True)


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("R2\tCoref Arg1:T9 Arg2:T1", "one of its ends is not there: “Coref” on line 5"),
        ("T1\tPerson 5 8\tmet", "its id is used twice: “T1” on line 5"),
        ("T5\tPerson 5 8\tRavi", "does not have its words there: “Ravi” on line 5"),
        ("T5\tPerson 90 94\tRavi", "does not have its words there: “Ravi” on line 5"),
        ("T5\tPerson five", "not a brat annotation: “T5 Person five” on line 5"),
        ("A1\tUnsure R1", "on no span was left out: “Unsure”"),
        ("A1\tAge T1 9\nA2\tAge T1 10", "second value of a span’s attribute was left out"),
    ],
)
def test_a_bad_line_is_a_note(line, note):
    document, notes = read(brat(f"{line}\nR1\tCoref Arg1:T3 Arg2:T1"))
    assert chains(document) == LINKED
    assert note in notes


def test_offsets_may_count_utf_16_units_and_a_quote_may_run_over_lines():
    spans = "T1\tPER 3 12\tMira\nJosh\nT2\tPER 16 20\tHari\n"
    document, notes = read({"a.txt": "😀 Mira\nJosh 😀 Hari", "a.ann": spans})
    assert (chains(document), notes) == ([["Mira Josh"], ["Hari"]], "")


def test_a_value_that_may_have_meant_a_link_is_named():
    _, notes = read(brat("A1\tWho T1 m\nA2\tWho T3 m"))
    assert (
        notes == "No mentions are linked, and a value that some share was kept as a field: “Who”."
    )


def test_any_type_is_stored_in_ascii_and_comes_back():
    types = ["देवता", "দেবতা", "big cat", "big_cat", "_x0041_", "--", "Mention", "NOM_X", "🐯"]
    story = marked("[a|] " * len(types))
    entities = (replace(e, type=t) for e, t in zip(story.annotation.entities, types, strict=True))
    mentions = (replace(m, fields={"लिंग": "स्त्री"}) for m in story.annotation.mentions)
    story = replace(
        story, annotation=story.annotation.updated(entities=entities, mentions=mentions)
    )
    files = {f.path: f.content for f in files_of([story], formats.FORMATS["brat"], Notes())}
    declared = files["annotation.conf"].split("[relations]")[0].splitlines()[1:]
    assert len(declared) == len(types)
    assert all(regex.fullmatch(r"[a-zA-Z0-9_][a-zA-Z0-9_-]*", name) for name in declared)
    assert "_x0926__x0947__x0935__x0924__x093E_ | देवता\n" in files["visual.conf"]
    again = read(files)[0].annotation
    assert [entity.type for entity in again.entities] == types
    assert again.mentions[0].fields == {"लिंग": "स्त्री"}
