import pytest

from coref import formats
from coref.languages import damage, language_for


@pytest.mark.parametrize(
    ("language", "content", "places"),
    [
        ("hi", "िकसान कािलदास से अिधक पढ़ा। िस्थित ठीक थी।", ["िकसान", "कािलदास", "अिधक", "िस्थित"]),
        ("bn", "েস বািড় েগল। ৈতির কোন", ["েস", "বািড়", "েগল", "ৈতির"]),
        ("hi", "पढ़िए ज़िला क\u200bिताब स्थिति ◌ि", []),
        ("bn", "হয়ে পড়ে কে\u09be\u09a8 র\u200d্যাকেট", []),
        ("hi", "वह आया।\r\njke us lhrk dks ns[kkA\r\nवह गया।", ["jke us lhrk dks ns[kkA"]),
        ("bn", "সে এল।\nAvwg evsjvq Mvb MvB|\nসে গেল।", ["Avwg evsjvq Mvb MvB|"]),
        ("hi", "वह बोला।\nMr Singh said: buy my iPhone, PhD or TV.\nhttps://a.in/x?y=zQ", []),
    ],
)
def test_drawn_order_and_legacy_fonts_are_found_where_they_stand(language, content, places):
    found = damage.find(content, language_for(language))
    assert [place.span.of(content) for place in found] == places


def test_a_note_quotes_each_damaged_place_with_its_sentence():
    content = "मोहन अपने गाँव से शहर आया। िफर वह लौटा।\n\njke ?kj x;kA"
    drawn, legacy = formats.read(content.encode(), formats.FORMATS["text"], "a", "hi").notes
    assert drawn.endswith("“िफर” in sentence 2.")
    assert legacy.endswith("Unicode: “jke ?kj x;kA” in sentence 3.")
