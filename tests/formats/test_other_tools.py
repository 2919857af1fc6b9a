"""doccano, Label Studio and the paper's notation, and small files that other tools wrote."""

import json

import pytest

from coref import formats
from coref.formats.io import limits
from coref.formats.io.files import InMemory
from tests.formats.reading import doccano, members, problem, read, readings, task
from tests.support import chains

TEXT = "Mira met Hari.\nShe left."
SPANS = ((0, 4), (15, 18), (9, 13))
LINKED = [["Mira", "She"], ["Hari"]]
APART = [["Mira"], ["Hari"], ["She"]]


def as_file(*records):
    return {"a.jsonl": "\n".join(map(json.dumps, records))}


def test_the_shared_cases_give_their_chains(shared):
    folder = shared / "cases"
    cases = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    expected = {name: case["chains"] for name, case in cases.items() if "chains" in case} | {
        "brat-line-break.ann": [["राम सिंह"]],
        "brat-utf16.ann": [["राम"], ["सीता"]],
        "webanno-3.1-escapes.tsv": [["राम"]],
        "conll-close-then-open.conll": [["a b c", "b", "e"]],
        "inception-project.zip": [["राम", "वह"]],
    }
    for name, right in expected.items():
        found = [chains(d) for one in formats.read_path(folder / name) for d in one.documents]
        assert found == [right], name


@pytest.mark.parametrize(
    ("record", "expected", "note"),
    [
        (doccano(TEXT, *SPANS), LINKED, ""),
        (doccano(TEXT, *SPANS, relation="sister_of"), APART, "not identity was left out"),
        (doccano(f"😀 {TEXT}", *((s + 3, e + 3) for s, e in SPANS)), LINKED, ""),
        (doccano(f"😀 {TEXT}", *((s + 2, e + 2) for s, e in SPANS)), LINKED, ""),
        (doccano(TEXT.replace("\n", "\r\n"), *SPANS), LINKED, ""),
        (doccano(TEXT, *SPANS, (90, 94)), LINKED, "“[90, 94]” on line 1"),
        (doccano(TEXT, (0, 4)), [["Mira"]], "one of its ends is not there: “1 → 0”"),
        (doccano(TEXT, *SPANS) | {"Comments": ["who?"]}, LINKED, "left out: “Comments”"),
        ({"text": TEXT, "label": [[*span, "PER"] for span in SPANS]}, APART, ""),
        ({"data": TEXT, "label": [[0, 4, "C1"], [15, 18, "C1"], [9, 13, "C2"]]}, LINKED, "naming"),
        ({"text": TEXT, "label": ["sad"]}, [], "A label of a whole text was left out: “sad”"),
        ({"text": TEXT, "spans": [{"start": 0, "end": 4}]}, [], "left out: “spans”"),
        (doccano("a\nb\nमीरा रामको", (9, 12)) | {"relations": []}, [["राम"]], ""),
        (task(TEXT, *SPANS), LINKED, ""),
        (json.loads(json.dumps(task(TEXT, *SPANS)), parse_int=float), LINKED, ""),
        (task(TEXT, *SPANS, labels=[]), LINKED, "unknown meaning was read as identity"),
        (task(TEXT, *SPANS, labels=["bridging"]), APART, "not identity was left out"),
        (task(TEXT, *SPANS, more=[{"type": "choices"}]), LINKED, "not on a span of plain text"),
        (task(TEXT, *SPANS) | {"predictions": [7]}, LINKED, "prediction was left out"),
        (task(TEXT, *SPANS) | {"data": {"text": "Tale", "story": TEXT}}, LINKED, "“text”"),
    ],
)
def test_spans_and_relations_are_read_or_noted(record, expected, note):
    document, notes = read(as_file(record))
    assert chains(document) == expected
    assert note in notes if note else not notes


def test_each_record_is_a_document_with_its_title_and_types():
    second = doccano(TEXT, *SPANS) | {"title": "Two sisters", "genre": "story"}
    [reading] = readings(as_file(doccano(TEXT, *SPANS) | {"id": 7}, second))
    assert [(d.name, d.metadata) for d in reading.documents] == [
        ("a-7", {}),
        ("Two sisters", {"genre": "story"}),
    ]
    assert reading.documents[0].annotation.entities[0].type == "PERSON"
    assert (reading.format.name, reading.is_raw) == ("doccano", False)


def test_a_regions_other_results_are_its_fields_or_its_entity():
    def result(key, name, kind, value):
        return {"id": key, "from_name": name, "type": kind, "value": {kind: [value]}}

    more = [result(key, "cluster", "number", 4) for key in ("m1", "m2")]
    more.append(result("m0", "gender", "choices", "f"))
    document, _ = read({"a.json": json.dumps([task(TEXT, *SPANS, more=more)], indent=1)})
    assert chains(document) == [["Mira", "Hari", "She"]]
    assert document.annotation.mentions[0].fields == {"gender": "f"}


def test_two_peoples_annotations_of_a_task_stay_apart():
    both = task(TEXT, *SPANS)
    both["annotations"] += [*task(TEXT, *SPANS[::2])["annotations"], {"was_cancelled": True}]
    [reading] = readings({"a.json": json.dumps([both])})
    assert {d.name: chains(d) for d in reading.documents} == {
        "a (1)": LINKED,
        "a (2)": [["Mira", "Hari"]],
    }
    assert "skipped annotation was left out" in reading.notes[0]


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([{"text": TEXT}, {"text": TEXT, "label": [[0]]}], "Line 2: the document is not valid"),
        ([task(TEXT, *SPANS) | {"data": {"text": "/files/a.txt"}}], "the span says “Mira”"),
        ([{"data": {"dialogue": []}}], "Line 1: the task’s “data” has no plain text"),
        ([doccano(TEXT, *[(0, 4)] * 101)], "100 mentions are nested"),
        ([{"data": {"text": "a"}, "annotations": [{}] * 4}], "more than 3 documents"),
        ([{"text": None}], "Line 1: the document is not valid at text"),
        ([{"text": "a"}] * 4, "more than 3 documents"),
    ],
)
def test_a_broken_export_is_refused_with_the_cause(records, cause, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 3)
    assert cause in problem(as_file(*records))


def test_the_papers_notation_gives_mentions_and_leaves_other_brackets():
    marked = "[[Mira]_{A1}'s aunt[2]]_{A2} came.\n[She ]_A1 hid. [They]$_{A_1, A_2}$ sang]_{A3}."
    document, notes = read({"a.txt": marked})
    assert document.text.content == "Mira's aunt[2] came.\nShe  hid. They sang]_{A3}."
    assert chains(document) == [["Mira's aunt[2]"], ["Mira", "She"], ["They"]]
    assert members(document) == {"They": ["Mira", "Mira's aunt[2]"]}
    assert (
        notes == "A label was left in the text, as its brackets are not whole: “]_{A3}.” on line 2."
    )
    assert "mentions are nested" in problem({"a.txt": "[a " * 101 + "]_{A1} a" * 101})


def test_a_text_with_other_brackets_is_plain_unless_the_notation_is_asked_for():
    files = {"p/a.txt": "[Mira]_{girl} came[1].", "p/b.conll": "a -"}
    assert readings(files)[0].is_raw
    encoded = InMemory.of((name, text.encode()) for name, text in files.items())
    reading, _ = formats.read_each(encoded, None, formats.FORMATS["bracketed"])
    assert chains(reading.documents[0]) == [["Mira"]]
