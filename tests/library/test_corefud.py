import logging
from dataclasses import replace

import pytest
import udapi

from coref import formats
from coref.annotation import Annotation, Entity, Mention
from coref.errors import InputError
from coref.text import Span
from tests.support import chains, marked, read_file

COREFUD, JSON = formats.FORMATS["corefud"], formats.FORMATS["json"]


def through(target, documents):
    return formats.read(formats.write(documents, target).data, target, "again").documents


def in_udapi(data, caplog):
    """Each entity as udapi reads it: its type, and its mentions' words and heads."""
    document = udapi.Document()
    with caplog.at_level(logging.WARNING):
        caplog.clear()
        document.from_conllu_string(data.decode())
        return sorted(
            (
                entity.etype or "",
                [([w.address() for w in m.words], m.head.address()) for m in entity.mentions],
            )
            for entity in document.coref_entities
        )


def with_mentions(text, *mentions):
    """Each mention is its entity's id and then its spans."""
    made = [
        Mention(f"m{n}", tuple(map(Span._make, spans)), key)
        for n, (key, *spans) in enumerate(mentions)
    ]
    entities = {mention.entity: Entity(mention.entity, mention.id) for mention in made}
    return replace(marked(text), annotation=Annotation.of(made, entities.values()))


def conllu(*misc):
    rows = (f"{n}\tw{n}\t_\t_\t_\t_\t_\t_\t_\t{item}\n" for n, item in enumerate(misc, start=1))
    return "".join(rows).encode()


def test_types_nesting_and_canonical_mentions_are_written(caplog):
    story = marked("[वह|P:a] बोली। [[जयपुर|L] पुलिस|O] ने [मीरा|P:a] को सुना।")
    data = formats.write([story], COREFUD).data
    assert "Entity=(e2-organization-2-canonical:yes(e3-place-1-canonical:yes)" in data.decode()
    assert [kind for kind, _ in in_udapi(data, caplog)] == ["organization", "person", "place"]
    assert caplog.records == []


def test_a_chosen_canonical_mention_and_members_come_back():
    story = marked("[मीरा|P:a] और [गोपाल|P:b] आए। [वे|P:c] बैठे। [वह|P:a] बोली।")
    a, b, c = story.annotation.entities
    entities = (replace(a, canonical="m4"), b, replace(c, members=("a", "b")))
    [again] = through(
        COREFUD, [replace(story, annotation=replace(story.annotation, entities=entities))]
    )
    assert again.text.content.split() == story.text.content.split()
    assert again.annotation.entities == (
        Entity("e1", "m4", "PERSON"),
        Entity("e2", "m2", "PERSON"),
        Entity("e3", "m3", "PERSON", ("e1", "e2")),
    )


def test_documents_with_one_name_get_ids_of_their_own(caplog):
    story = marked("[मीरा|P] आई।")
    data = formats.write([story, story], COREFUD).data
    assert [mentions[0][1] for _, mentions in in_udapi(data, caplog)] == [
        "story-2-s1#1",
        "story-s1#1",
    ]


@pytest.mark.parametrize(
    ("text", "mentions", "expected", "note"),
    [
        ("aa bb cc", [("x", (0, 2), (6, 8))], [["aa … cc"]], None),
        ("aa bb cc", [("x", (0, 5)), ("y", (3, 8))], [["aa bb"], ["bb cc"]], None),
        ("aa bb cc", [("x", (0, 2)), ("x", (5, 5))], [["aa", "∅"]], None),
        ("gopalko", [("x", (0, 5))], [["gopal"]], "was split"),
        ("aa। bb", [("x", (0, 6))], [["aa। bb"]], "were joined"),
        ("a b c d", [("x", (0, 5)), ("x", (2, 7))], [["a b c"]], "crosses another of its own"),
    ],
)
def test_awkward_mentions_are_held_or_reported(text, mentions, expected, note, caplog):
    writing = formats.write([with_mentions(text, *mentions)], COREFUD)
    assert chains(formats.read(writing.data, COREFUD, "x").documents[0]) == expected
    assert [note in line for line in writing.notes] == ([True] if note else [])
    assert len(in_udapi(writing.data, caplog)) == len(expected)
    assert caplog.records == []


def test_a_line_break_in_a_title_or_source_stays_inside_its_comment():
    story = replace(marked("[मीरा|P] आई।"), name="a\nb", metadata={"source": "x\n1\ty"})
    [again] = through(COREFUD, [story])
    assert (again.name, again.metadata, len(again.text.words)) == ("a_b", {"source": "x 1 y"}, 3)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (conllu("_", "Entity=(e1"), "Line 2: mention e1 is never closed"),
        (conllu("_", "Entity=e1)"), "Line 2: mention e1 closes but was not opened"),
        (conllu("Entity=(e1[2/2])"), r"Line 1: e1\[2/2\] comes without"),
        (conllu("Entity=(e1-person-3)"), "Line 1: head 3"),
        (conllu("_") + conllu("_"), "blank line missing"),
        (conllu("_").replace(b"\t", b" "), "Line 1: CoNLL-U has 10 columns"),
        (b"# only a comment\n", "no document"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(data, cause):
    with pytest.raises(InputError, match=cause):
        formats.read(data, COREFUD, "x")


def test_one_span_in_two_entities_is_reported():
    reading = formats.read(conllu("Entity=(e1)(e2)"), COREFUD, "x")
    assert list(reading.documents[0].annotation.entity) == ["e1"]
    assert "marked in two entities" in reading.notes[0]


@pytest.mark.parametrize(
    ("name", "mentions", "entities"),
    [
        ("corpora/hindi/dev.conllu", 1274, 339),
        ("corpora/bengali/train.conllu", 3006, 265),
        ("corpora/bengali/dev.conllu", 945, 76),
        ("formats/corefud/TC-NCMB.conllu", 5, 2),
        ("formats/corefud/TC-ZA.conllu", 6, 3),
    ],
)
def test_a_corpus_survives_json_and_back(shared, name, mentions, entities, caplog):
    writing = formats.write(through(JSON, read_file(shared / name).documents), COREFUD)
    found = in_udapi(writing.data, caplog)
    assert (writing.notes, caplog.records) == ([], [])
    assert (sum(len(chain) for _, chain in found), len(found)) == (mentions, entities)
    assert found == in_udapi((shared / name).read_bytes(), caplog)


def test_everything_but_the_entity_brackets_comes_back_as_it_was(shared):
    def other_lines(text):
        lines = (line.split("\t") for line in text.splitlines() if "global.Entity" not in line)
        return [(c[:-1], [m for m in c[-1].split("|") if "Entity=" not in m]) for c in lines]

    path = shared / "formats/corefud/GUM_bio_enfant.conllu"
    [original] = read_file(path).documents
    written = formats.write(through(JSON, [original]), COREFUD).data
    assert other_lines(written.decode()) == other_lines(path.read_text(encoding="utf-8"))
    [again] = formats.read(written, COREFUD, "x").documents
    assert [m.fields for m in again.annotation.mentions] == [
        m.fields for m in original.annotation.mentions
    ]


def test_an_imported_documents_id_comes_back_as_the_scorer_needs_it():
    data = b"# newdoc id = nw/wsj 1\n" + conllu("_")
    written = formats.write(formats.read(data, COREFUD, "x").documents, COREFUD).data.decode()
    assert "# newdoc id = nw/wsj 1\n" in written
    assert "# sent_id = nw_wsj_1-s1\n" in written


def test_a_bridge_goes_with_its_mention_although_the_entity_stays(caplog):
    data = conllu("Entity=(e1)", "Bridge=e1<e2|Entity=(e2)", "Entity=(e2)")
    [document] = formats.read(data, COREFUD, "x").documents
    assert b"Bridge=e1<e2" in formats.write([document], COREFUD).data
    first, _, last = document.annotation.mentions
    fewer = Annotation.of([first, last], [Entity("e1", first.id), Entity("e2", last.id)])
    writing = formats.write([replace(document, annotation=fewer)], COREFUD)
    assert "A bridging link was left out" in writing.notes[0]
    assert len(in_udapi(writing.data, caplog)) == 2


def test_fields_that_cannot_be_declared_go_into_other():
    story = marked("[मीरा|P] आई।")
    fields = {"np_form": "a,b", "head": "x", "case": "nom"}
    mentions = (replace(story.annotation.mentions[0], fields=fields),)
    story = replace(story, annotation=replace(story.annotation, mentions=mentions))
    written = formats.write([story], COREFUD).data.decode()
    assert "global.Entity = eid-etype-head-other-case\n" in written
    assert "(e1-person-1-np_form:a%2Cb,head:x,canonical:yes-nom)" in written
