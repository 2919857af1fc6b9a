"""The detectors that need no training."""

from dataclasses import replace

import pytest

from coref.annotation import Annotation
from coref.languages import language_for
from coref.mentions.finder import MentionFinder
from coref.mentions.heuristics import HEURISTICS
from coref.mentions.tags import TaggedText
from coref.syntax import Parse
from coref.syntax.parse import Word
from tests.support import marked


def proposed(text, language="hi", parse=None):
    document = marked(text, language)
    proposals = MentionFinder(document, parse).find(document.annotation)
    return [(p.span.of(document.text.content), p.type) for p in proposals]


@pytest.mark.parametrize(
    ("detector", "expected"),
    [
        ("Noun phrases", {"অমলবাবু", "কলকাতায়", "তাঁহার", "পুরাতন বই"}),
        ("Names and pronouns", {"অমলবাবু", "কলকাতায়", "তাঁহার"}),
        ("Persons and pronouns", {"অমলবাবু", "তাঁহার"}),
    ],
)
def test_the_papers_heuristics(detector, expected):
    text = marked("অমলবাবু আজ কলকাতায় গেলেন। তাঁহার পুরাতন বই আছে।", "bn").text
    found = HEURISTICS[detector](TaggedText(text, language_for("bn")))
    assert {proposal.span.of(text.content) for proposal in found} == expected


@pytest.mark.parametrize(
    ("language", "gold"),
    [
        ("hi", "[प्रधानमंत्री रमेश यादव|P] ने कहा।"),
        ("hi", "[भारत|L] के [प्रधानमंत्री|P] [रमेश यादव|P] ने कहा।"),
        ("hi", "[श्री हरिराम|P] आए।"),
        ("hi", "[जयपुर|L] आंदोलन में [वह|P] भी था।"),
        ("hi", "[एक बूढ़ा किसान|P] [उस गाँव|L] से आया।"),
        ("hi", "[उसकी|P] [माँ|P] [वहाँ|L] गई।"),
        ("hi", "[दुबला-पतला लड़का|P] आज अपराधी-भाव से बैठा।"),
        ("hi", "यह [अदालत|O] है, [जनाब|P]।"),
        ("hi", "[वकील साहब|P] आए।"),
        ("bn", "[মা|P] [দিদি|P] [ছোটোভাই|P] সব এল।"),
        ("bn", "কথাটা বিশ্বাস হল না।"),
        ("hi", "इस बात का आज कोई जवाब नहीं।"),
        ("bn", "[রহিম সাহেব|P] [গ্রামে|L] গেলেন।"),
        ("bn", "[তাহাদিগকে|P] ডাকিল, [তাদের|P] ডাকল।"),
        ("bn", "[ছেলেটিকে|P] [বিদ্যালয়ে|O] পাঠাল।"),
        ("bn", "মাটির জিনিস তাই ভাঙে।"),
    ],
)
def test_an_untagged_text_is_tagged_as_the_guidelines_say(language, gold):
    document = marked(gold, language)
    given, content = document.annotation, document.text.content
    expected = [(m.spans[0].of(content), given.type_of(m)) for m in given.mentions]
    assert proposed(content, language) == expected


def test_a_name_inside_another_actor_is_a_mention_too():
    assert proposed("जयपुर पुलिस आई।") == [("जयपुर पुलिस", "ORGANIZATION"), ("जयपुर", "LOCATION")]


def test_a_word_that_acts_once_is_a_name_everywhere():
    assert proposed("झुमरू सो गया।") == []
    assert proposed("झुमरू सो गया। झुमरू ने खाना खाया।") == [("झुमरू", "PERSON")] * 2


def test_a_tagged_name_is_proposed_elsewhere_in_any_case_with_its_type():
    assert proposed("[শালবনি|L] দূরে। শালবনিতে মেঘ।", "bn") == [("শালবনিতে", "LOCATION")]


def test_a_tagged_name_is_proposed_with_its_title_and_by_its_parts():
    text = "[झुमरू टिग्गा|P] आया। डॉक्टर झुमरू टिग्गा बैठा। टिग्गा सो गया।"
    assert proposed(text) == [("डॉक्टर झुमरू टिग्गा", "PERSON"), ("टिग्गा", "PERSON")]


def test_nothing_is_proposed_that_is_tagged_with_other_edges():
    assert proposed("एक बूढ़ा किसान आया।") != []
    assert proposed("एक बूढ़ा [किसान|P] आया।") == []


def test_a_parsers_names_are_proposed_with_its_types():
    text = "झुमरू टिग्गा चिरौंदी गया"
    plain = Word(*(["_"] * len(Word._fields)))
    tags = [("PROPN", "B-NEP"), ("PROPN", "E-NEP"), ("PROPN", "S-NEL"), ("VERB", "O")]
    parse = Parse("a test", tuple(plain._replace(upos=upos, name=name) for upos, name in tags))
    assert proposed(text) == []
    assert proposed(text, parse=parse) == [("झुमरू टिग्गा", "PERSON"), ("चिरौंदी", "LOCATION")]


def test_a_language_without_tables_gets_only_the_names_already_tagged():
    document = replace(marked("[Ada|P] wrote. Then Ada slept."), language="en")
    finder = MentionFinder(document)
    assert finder.find(Annotation()) == []
    assert [p.span.of(document.text.content) for p in finder.find(document.annotation)] == ["Ada"]
