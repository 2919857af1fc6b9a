"""Speakers, characters and attributes as other programs see them, and as they write them."""

import json
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
import udapi
from lxml import html

from coref import formats
from coref.annotation import Mention, Speech
from coref.annotation.scheme import Attribute, Form, Holder, Scheme
from coref.formats.conversion.alignment import moved
from coref.formats.conversion.attributes import with_attributes
from coref.formats.notes import Notes
from coref.suggesters.resolution import resolve
from coref.text import Span, wording
from tests.formats.reading import read
from tests.support import marked, read_file

COREFUD = formats.FORMATS["corefud"]
NOTE = "=1+1 <b>or</b>\nnot?"


def story():
    tale = marked("[मीरा देवी|P:m] ने [गोपाल|P:g] को देखा। [तुम|P:g] आओ।")
    annotation = tale.annotation
    *others, you = annotation.mentions
    meera, gopal = annotation.entities
    meera = replace(meera, name="मीरा बाई", attributes={"लिंग": "स्त्री"}, character="मीरा#7f3k2a")
    return replace(
        tale,
        annotation=annotation.updated(
            mentions=[*others, replace(you, attributes={"case": "nom"}, note=NOTE, unsure=True)],
            entities=[meera, replace(gopal, character="गोपाल#000000")],
            speeches=[Speech("s", (Span(you.spans[0].start, len(tale.text.content)),), "m", "g")],
        ),
    )


def written(name, *documents):
    return formats.write(documents or [story()], formats.FORMATS[name])


def said(document):
    annotation, content = document.annotation, document.text.content
    return [
        (wording(content, one.spans), one.speaker and annotation.name_of(one.speaker, content))
        for one in annotation.speeches
    ]


def roles(data):
    return [line for line in data.decode().splitlines() if line.startswith(("# spe", "# add"))]


def spoken_conllu(*speakers):
    row = "# sent_id = {0}\n# speaker = {1}\n1\tw\t_\tNOUN\t_\t_\t0\troot\t_\tEntity=(e{0})\n\n"
    data = "".join(row.format(*pair) for pair in enumerate(speakers, start=1))
    return formats.read(data.encode(), COREFUD, "x", "hi").documents[0]


@pytest.mark.parametrize("language", ["hindi", "bengali"])
def test_a_narrative_corpus_keeps_its_speakers(shared, language):
    path = shared / f"corpora/{language}-narrative/dev.conllu"
    documents = read_file(path).documents
    writing = written("corefud", *documents)

    def comments(data):
        return [line for line in data.splitlines() if line.startswith((b"# s", b"# a", b"# t"))]

    assert any(document.annotation.speeches for document in documents)
    assert (comments(writing.data), writing.notes) == (comments(path.read_bytes()), [])


def test_speakers_follow_ids_that_are_renumbered_and_a_name_stays_a_comment():
    first, second = spoken_conllu("e1"), spoken_conllu("Kendra", "e1", "e4")
    assert [len(one.annotation.speeches) for one in (first, second)] == [1, 1]
    data = written("corefud", first, second).data
    assert [line.split()[-1] for line in roles(data)] == ["e1", "Kendra", "e2", "e4"]
    assert len(formats.read(data, COREFUD, "x").documents[1].annotation.speeches) == 1


def test_the_layers_speech_is_written_and_not_the_files():
    document = spoken_conllu("e1", "e1", "Kendra")
    first, _second = document.annotation.speeches
    third = Speech("s", document.annotation.mentions[2].spans, "e3")
    changed = document.annotation.updated(speeches=[replace(first, speaker="e2"), third])
    writing = written("corefud", replace(document, annotation=changed))
    assert roles(writing.data) == ["# speaker = e2", "# speaker = e3"]
    assert "“Kendra”" in writing.notes[0]


def test_a_resolver_keeps_none_of_the_files_speakers():
    resolved, _ = resolve(spoken_conllu("e2", "e9"), "b1")
    assert roles(written("corefud", resolved).data) == []


def test_corefud_joins_documents_by_identity_and_not_by_ids():
    data = written("corefud", story(), story()).data
    theirs = udapi.Document()
    theirs.from_conllu_string(data.decode())
    identities = [[m.other["identity"] for m in one.mentions] for one in theirs.coref_entities]
    assert identities == [["मीरा#7f3k2a"], ["गोपाल#000000"] * 2] * 2
    again = formats.read(data, COREFUD, "x").documents
    assert not any(mention.fields for mention in again[0].annotation.mentions)
    assert written("corefud", *again).data.count(b"\n") == data.count(b"\n")


def test_gums_identities_are_characters_and_stay_fields(shared):
    [document] = read_file(shared / "formats/corefud/GUM_bio_enfant.conllu").documents
    first = document.annotation.mentions[0]
    character = document.annotation.entity[first.entity].character
    assert character == first.fields["identity"] == "Pierre_Charles_L'Enfant"


def with_zeros(document, *offsets):
    annotation = document.annotation
    zeros = (Mention(f"z{at}", (Span(at, at),), annotation.entities[0].id) for at in offsets)
    return replace(document, annotation=annotation.updated(mentions=[*annotation.mentions, *zeros]))


@pytest.mark.parametrize("name", ["corefud", "brat", "webanno"])
def test_a_zero_mention_that_starts_a_sentence_comes_back_in_that_sentence(name):
    tale = with_zeros(story(), 12, 28)
    [again] = formats.read(written(name, tale).data, formats.FORMATS[name], "x", "hi").documents
    found = moved(again, tale.text.content, Notes()).mentions
    assert [m.spans for m in found] == [m.spans for m in tale.annotation.mentions]


def test_an_imported_text_gains_empty_nodes_and_the_whole_file_an_enhanced_graph():
    writing = written("corefud", story(), with_zeros(spoken_conllu("e1", "e1"), 1, 2))
    rows = [line.split("\t") for line in writing.data.decode().splitlines() if line[:1].isdigit()]
    assert [(row[0], row[8]) for row in rows[-4:]] == [
        ("1", "0:root"),
        ("1.1", "1:dep"),
        ("0.1", "1:dep"),
        ("1", "0:root"),
    ]
    assert (writing.notes, any(row[8] == "_" for row in rows)) == ([], False)
    own, imported = formats.read(writing.data, COREFUD, "x").documents
    assert (own.treebank, len(imported.annotation.mentions)) == ((), 4)


def test_a_speaker_is_a_string_that_other_programs_can_use():
    record = json.loads(written("jsonlines").data)
    assert (record["speakers"][1], record["addressees"][1][0]) == (["मीरा_देवी#0"] * 3, "गोपाल#1")
    assert set(record["speakers"][0]) == {"-"}
    writing = written("conll2012")
    assert "\tतुम\t-\t*\t-\t-\t-\tमीरा_देवी#0\t*\t(1)\n" in writing.data.decode()
    assert "This format has no place for addressees: story." in writing.notes


@pytest.mark.parametrize(
    ("label", "speaker"),
    [("Mira_Rao", "Mira Rao"), ("Mira_Rao#7", "Mira Rao"), ("Speaker#1", None), ("Anil", None)],
)
def test_another_corpus_names_speakers_by_strings(label, speaker):
    words = [("Mira", "-", "(0"), ("Rao", "-", "0)"), ("Anil", "-", "(1)"), ("Anil", label, "(2)")]
    rows = (f"d 0 {n} {w} - * - - - {who} * {b}" for n, (w, who, b) in enumerate(words))
    document, notes = read({"a.conll": "\n".join(rows)})
    assert said(document) == [("Anil", speaker)]
    assert (f"names no entity: “{label}”" in notes) == (speaker is None)


def test_brat_declares_all_that_it_is_given():
    writing = written("brat")
    zipped = ZipFile(BytesIO(writing.data))
    configuration = zipped.read("annotation.conf").decode().splitlines()
    lines = [line.split("\t") for line in zipped.read("story.ann").decode().splitlines()]
    used = {data.split()[0] for key, data, *_ in lines if key[0] != "#"}
    assert {"DirectSpeech", "Speaker", "Addressee", "mention_attr_case", "mention_unsure"} <= used
    assert used <= {line.split("\t")[0] for line in configuration}
    assert all(name.isascii() for name in used)
    assert ["AnnotatorNotes T3", "=1+1 <b>or</b> not?"] in [line[1:] for line in lines]
    assert any("on one line" in note for note in writing.notes)


@pytest.mark.parametrize("name", ["corefud", "jsonlines", "webanno", "mmax2"])
def test_a_note_keeps_its_lines_beside_a_document_without_speech(name):
    data = written(name, story(), replace(marked("[राम|P] आया।"), name="tale")).data
    first, second = formats.read(data, formats.FORMATS[name], "x", "hi").documents
    assert (first.annotation.mentions[-1].note, said(second)) == (NOTE, [])
    assert said(first)[0][1] == "मीरा बाई"


def test_the_spreadsheet_and_the_page_show_details_as_text():
    book = openpyxl.load_workbook(BytesIO(written("xlsx").data))
    titles, first, *_, last = book["Mentions"].rows
    first, last = (dict(zip((t.value for t in titles), row, strict=True)) for row in (first, last))
    assert (last["Note"].value, last["Note"].data_type) == (NOTE, "s")
    assert first["Entity attributes"].value == "लिंग: स्त्री"
    assert list(book["Speech"].values)[1][2:7] == ("तुम आओ।", "मीरा बाई", 1, "गोपाल", 2)
    page = html.fromstring(written("html").data.decode())
    cells = {cell.text_content() for cell in page.iter("td")}
    assert {NOTE, "मीरा बाई", "लिंग: स्त्री", "case: nom", "तुम आओ।", "मीरा#7f3k2a"} <= cells


def test_fields_with_the_names_of_a_projects_attributes_become_them():
    annotation = marked("[राम|P:a] [वह|P:a] [उस|P:a]").annotation
    given = (
        {"Gender": "M", "Quoted": "true", "np": "x"},
        {"other": "gender:m,a:b"},
        {"gender": "f", "quoted": "maybe"},
    )
    mentions = [replace(m, fields=f) for m, f in zip(annotation.mentions, given, strict=True)]
    gender = Attribute("gender", Holder.ENTITY, Form.CHOICE, ("m", "f"))
    scheme = Scheme(attributes=(gender, Attribute("quoted", Holder.MENTION, Form.YES_NO)))
    found = with_attributes(annotation.updated(mentions=mentions), scheme, notes := Notes())
    assert found.entities[0].attributes == {"gender": "m"}
    assert [(m.attributes, m.fields) for m in found.mentions] == [
        ({"quoted": "yes"}, {"np": "x"}),
        ({}, {"other": "a:b"}),
        ({}, given[2]),
    ]
    assert notes.lines()[0].endswith("“gender: f”; “quoted: maybe”.")
