"""The shipped heads on the real encoder. They were fitted on none of these texts."""

import re
from dataclasses import replace

import pytest

import coref
from coref import formats
from coref.annotation import Annotation
from coref.suggesters.resolution import resolve
from coref.suggestions import Options
from coref.text import wording
from tests.support import chains, marked

pytestmark = pytest.mark.usefixtures("real_encoder")

TYPES_IN_TABLE = {1: "P", 3: "P", 4: "P", 7: "P", 10: "P", 11: "O", 12: "P"}


@pytest.fixture(scope="module")
def paper(shared):
    content = (shared / "papers" / "hindi-actor-coreference-mln.txt").read_text(encoding="utf-8")
    return content.replace("सर-दार", "सरदार").replace("सेडा", "खेडा").replace(" I(", "।(")


@pytest.fixture(scope="module")
def table(paper):
    """Table 1, with the pronoun that it prints without brackets."""
    line = next(line for line in paper.splitlines() if "]_{A1}" in line)
    line = line.replace(" उन्होंने ", " [उन्होंने]_{A1} ").replace("।[", "। [")
    return re.sub(
        r"\]_\{A(\d+)\}", lambda m: f"|{TYPES_IN_TABLE.get(int(m[1]), 'L')}:a{m[1]}]", line
    )


def detected(document):
    return resolve(document, options=Options(finds_mentions=True))[0]


def words(document, start=0):
    content = document.text.content
    mentions = document.annotation.mentions
    return [wording(content, m.spans) for m in mentions if m.spans[0].start >= start]


def are_linked(document, one, other):
    """Says whether the last mentions with these words corefer."""
    entities = (m.entity for m in document.annotation.mentions)
    entity_of = dict(zip(words(document), entities, strict=True))
    return entity_of[one] == entity_of[other]


def test_table_one_is_linked_from_its_mentions(table):
    gold = marked(table)
    assert chains(resolve(gold)[0]) == chains(gold)


def test_table_one_is_resolved_from_raw_text(table):
    gold = marked(table)
    found = detected(gold)
    assert words(found) == words(gold)
    assert chains(found) == chains(gold)


@pytest.mark.parametrize("sentence", range(7))
def test_a_sentence_of_table_one_has_its_mentions_when_alone(table, sentence):
    gold = marked(table.split("। ")[sentence].rstrip("।") + "।")
    assert words(detected(gold)) == words(gold)


@pytest.mark.parametrize("in_text", [False, True])
@pytest.mark.parametrize(
    ("opening", "mentions", "apart"),
    [
        ("महात्मा गांधी के विचारों से वे", ["महात्मा गांधी", "वे"], ("महात्मा गांधी", "वे")),
        ("बारडोली सत्याग्रह", ["बारडोली", "पटेल"], ("बारडोली", "पटेल")),
        ("उप-प्रधानमंत्री सरदार पटेल ने भारत", ["उप-प्रधानमंत्री सरदार पटेल", "भारत"], None),
        ("भारत के उप-प्रधानमंत्री", ["भारत", "उप-प्रधानमंत्री", "सरदार पटेल", "रियासत विभाग"], None),
        ("वे उनके अग्रज", ["वे", "उनके", "अग्रज"], ("वे", "उनके")),
    ],
)
def test_an_example_of_the_guidelines_passes(paper, table, in_text, opening, mentions, apart):
    sentence = re.search(rf"{opening}[^(।]*", paper)[0].strip() + "।"
    before = marked(table).text.content + " " if in_text else ""
    found = detected(marked(before + sentence))
    assert words(found, len(before)) == mentions
    assert not (apart and are_linked(found, *apart))


def test_two_actors_side_by_side_are_two_mentions():
    found = detected(marked("उस साल किसान अंग्रेज सरकार से नाराज़ थे।"))
    assert words(found) == ["किसान", "अंग्रेज सरकार"]


@pytest.mark.parametrize(
    "gold",
    [
        "[मीर जाफर|P:a] चुपचाप खड़ा रहा। [मीर मदन|P:b] लड़ते हुए मारा गया। [मीर जाफर|P:a] ने धोखा दिया।",
        "[मोहन|P:a] का [घर|L:b] छोटा था। [सोहन|P:c] का [घर|L:d] बड़ा था।",
        "[রহিমের|P:a] [বাড়ি|L:b] ছোট ছিল। [করিমের|P:c] [বাড়ি|L:d] বড় ছিল।",
    ],
)
def test_shared_words_do_not_make_one_actor(gold):
    document = marked(gold, "bn" if "বাড়ি" in gold else "hi")
    assert chains(resolve(document)[0]) == chains(document)


def test_the_hero_is_found_throughout_the_first_pages_of_a_story(shared):
    [story] = coref.read(shared / "texts" / "hi-idgah.txt", language="hi")
    pages = marked(story.text.content[:6000])
    found = words(detected(replace(pages, annotation=Annotation())))
    assert sum("हामिद" in one for one in found) == pages.text.words.count("हामिद") > 10


def test_the_models_speakers_are_written_as_entities_of_the_file():
    corefud = formats.FORMATS["corefud"]
    resolved = detected(marked('मीरा ने गोपाल से कहा, "मैं घर जा रही हूँ।"'))
    [again] = formats.read(formats.write([resolved], corefud).data, corefud, "x").documents
    [speech] = again.annotation.speeches
    assert again.annotation.name_of(speech.speaker, again.text.content) == "मीरा"


def test_a_speakers_label_is_not_speech():
    lines = ["মোহন। তুমি কোথায় যাচ্ছ?", "লতা। আমি হাটে যাচ্ছি।", "মোহন। আমাকে নেবে?", "লতা। চলো, তুমিও চলো।"]
    story = detected(marked("\n\n".join(["মোহন লতাকে ডাকিল।", *lines]), "bn"))
    spoken = {wording(story.text.content, one.spans) for one in story.annotation.speeches}
    assert spoken == {line.split("। ", 1)[1] for line in lines}
