import pytest

from coref.languages import language_for
from coref.languages.kinds import default_canonical
from coref.languages.names import entity_name
from tests.support import marked


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        ("[রতনের|P] মা এল।", "রতন"),
        ("[ছোট রতনকে|P] ডাকো।", "ছোট রতন"),
        ("[পোস্টমাস্টারের|P] ঘর।", "পোস্টমাস্টার"),
        ("[মৃণালিনীর|P] মা মৃণালিনী নয়।", "মৃণালিনী"),
        ("[কলকাতায়|L] থাকে। কলকাতা বড়।", "কলকাতা"),
        ("[মনোহর|P] এল।", "মনোহর"),
        ("[ডাক্তার|P] এল।", "ডাক্তার"),
        ("[লোকে|P] বলে।", "লোক"),
        ("[সুবিনয\u09bcের|P] বোন।", "সুবিনয\u09bc"),
        ("[রাণীদের|P] ঘর।", "রাণীদের"),
        ("[তাকে|P] ডাকো।", "তাকে"),
    ],
)
def test_an_entity_goes_by_its_base_form(markup, name):
    story = marked(markup)
    [entity] = story.annotation.entities
    assert entity_name(story.annotation, entity.id, story.text.content, language_for("bn")) == name


def test_a_common_word_does_not_displace_a_noun_as_an_entitys_name():
    story = marked("[सिपाही|P:a] गिरा। [बेचारे|P:a] को चोट लगी।")
    chain, content = story.annotation.chains["a"], story.text.content
    assert default_canonical(chain, content, language_for("hi")) == chain[0]
