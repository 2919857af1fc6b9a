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
    assert (again.name, again.metadata, len(again.text.words)) == ("a b", {"source": "x 1 y"}, 3)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (conllu("_", "Entity=(e1"), "Line 2: mention e1 is never closed"),
        (conllu("_", "Entity=e1)"), "Line 2: mention e1 closes but was not opened"),
        (conllu("Entity=(e1[2/2])"), r"Line 1: e1\[2/2\] comes without"),
        (conllu("Entity=(e1-person-3)"), "Line 1: head 3"),
        (conllu("_", "coref_chains=start-id0"), "Line 2: mention id0 is never closed"),
        (conllu("coref_chains=end-id0"), "Line 1: mention id0 closes but was not opened"),
        (conllu(*(f"coref_chains=start-id{n}" for n in range(101))), "100 mentions are nested"),
        (conllu("coref_chains=first"), "Line 1: “first” is not a place in a chain"),
        (conllu("ClusterId=c1|MentionSpan=1-9"), "Line 1: the span “1-9” is not within"),
        (conllu("_") + conllu("_"), "blank line missing"),
        (conllu("_").replace(b"\t", b" "), "Line 1: CoNLL-U has 10 columns"),
        (b"# only a comment\n", "no document"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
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


NESTED = [["w1 w2 w3", "w4"], ["w2"]]


@pytest.mark.parametrize(
    ("misc", "expected"),
    [
        ("start-id0 middle-id0,unit-repr-id1 end-id0 unit-repr-id0", NESTED),
        ("start-id0 middle-id0,start-id0 end-id0,middle-id0 end-id0", [["w1 w2 w3", "w2 w3 w4"]]),
        ("start-id0 middle-id0,start-id0 middle-id0,end-id0 end-id0", [["w1 w2 w3 w4", "w2 w3"]]),
    ],
)
def test_stanzas_chains_are_read(misc, expected):
    data = conllu(*(f"coref_chains={item}" for item in misc.split()))
    first, second = formats.read(b"# sent_id = 0\n%s\n" % data * 2, COREFUD, "x").documents
    assert chains(first) == chains(second) == expected
    assert first.annotation.entities[0].canonical == ("m3" if "repr" in misc else "m1")
    assert b"coref_chains" not in formats.write([first], COREFUD).data


def test_corefud_0_goes_out_as_corefud_1():
    data = conllu(
        "_",
        "ClusterId[1]=c1|MentionSpan[1]=1-2,4|ClusterType[1]=person|ClusterId[2]=c2|Gloss=x",
        "ClusterId=c3|MentionSpan=3|SplitAnte=c1,c2|Bridging=c1:part|MentionMisc=a:b c:d",
        "_",
    )
    reading = formats.read(data, COREFUD, "x")
    lines = formats.write(reading.documents, COREFUD).data.decode().splitlines()
    assert reading.notes == []
    assert [line.split("\t")[9] for line in lines if line[:1].isdecimal()] == [
        "Entity=(c1[1/2]-person-2-canonical:yes",
        "Entity=(c2--1-canonical:yes)c1[1/2])|Gloss=x",
        "Bridge=c1<c3:part|Entity=(c3--1-a:b,c:d,canonical:yes)|SplitAnte=c1<c3,c2<c3",
        "Entity=(c1[2/2]-person-2-canonical:yes)",
    ]


@pytest.mark.parametrize(
    ("brackets", "expected"),
    [
        ("(person-1 (person-2) person-1) (person-1)", NESTED),
        ("(person-1-Mira_R-K (place-1) person-1-Mira_R-K) (person-1)", NESTED),
        ("(person-1-new-2-coref (place-2-new-1-sgl) 1) (person-1-giv:act-1-ana)", NESTED),
        ("(1-person-new-cf1-2-coref (2-place-new-cf2-1-sgl) 1) (1-person-giv-cf1-1-ana)", NESTED),
        ("(person (person) person) (person)", [["w1 w2 w3"], ["w2"], ["w4"]]),
    ],
)
def test_gums_brackets_need_no_header(brackets, expected):
    reading = formats.read(conllu(*(f"Entity={b}" for b in brackets.split())), COREFUD, "x")
    [document] = reading.documents
    assert (chains(document), document.annotation.entities[0].type) == (expected, "PERSON")
    assert "no global.Entity line" in reading.notes[0]


def test_gums_links_name_entities_with_their_types():
    links = "Split=person-1<person-3,person-2<person-3|Bridge=person-1<person-3"
    data = conllu("Entity=(person-1)", "Entity=(person-2)", f"Entity=(person-3)|{links}")
    [document] = formats.read(b"# global.Entity = entity-GRP\n" + data, COREFUD, "x").documents
    assert document.annotation.entity["3"].members == ("1", "2")
    assert b"Bridge=1<3" in formats.write([document], COREFUD).data


@pytest.mark.parametrize(
    ("misc", "named"),
    [
        ("Who=7|SpaceAfter=No", "“Who”."),
        ("Entity=(e1)|Who=7|CorefId=7", "“CorefId”."),
        ("Entity=(e1)|coref_chains=unit-id0", "“coref_chains”."),
    ],
)
def test_a_notation_that_is_not_read_is_named(misc, named):
    [note] = formats.read(conllu(misc), COREFUD, "x").notes
    assert note.endswith(f"kept only for CoNLL-U export: {named}")


def test_paatras_own_rows_are_no_treebank_until_someone_tags_them():
    story = replace(marked("[मीरा|P] आई।\n\nवह सोई।"), name="दो भाई")
    data = formats.write([story], COREFUD).data
    for given in (data, data.replace(b"\tX\t", b"\tNOUN\t", 1)):
        [again] = formats.read(given, COREFUD, "x").documents
        assert (again.name, bool(again.treebank)) == ("दो भाई", given != data)
        assert formats.write([again], COREFUD).data == given
