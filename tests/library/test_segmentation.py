import textwrap

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from coref import formats
from coref.errors import InputError
from coref.languages import language_for
from coref.languages.segmentation import segment
from tests.support import read_file


def sentences(content, language="hi"):
    text = segment(content, language_for(language))
    return [" ".join(text.words[i] for i in tokens) for tokens in text.sentence_tokens]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("राम आया। सीता गई? हाँ!", ["राम आया ।", "सीता गई ?", "हाँ !"]),
        ("राम आया।सीता गई।", ["राम आया ।", "सीता गई ।"]),
        ("राम आया | सीता गई |", ["राम आया |", "सीता गई |"]),
        ("राम आया. सीता गई.", ["राम आया .", "सीता गई ."]),
        ("डॉ. वी. पी. राव आए।", ["डॉ. वी. पी. राव आए ।"]),
        ("उसने ३.५ मील और 1,000 गज़ नापे।", ["उसने ३.५ मील और 1,000 गज़ नापे ।"]),
        ("वह बोला, “चलो।” सब चले।", ["वह बोला , “ चलो । ”", "सब चले ।"]),
        ("'आओ।' 'नहीं।'", ["' आओ । '", "' नहीं । '"]),
        ("राम घर से बहुत दूर\nचला गया था कल।", ["राम घर से बहुत दूर चला गया था कल ।"]),
        ("नाव\nएक गाँव में एक बूढ़ा मल्लाह रहता था।", ["नाव", "एक गाँव में एक बूढ़ा मल्लाह रहता था ।"]),
        ("सीता आई. राम ने चाय पी. वह गया.", ["सीता आई .", "राम ने चाय पी .", "वह गया ."]),
        ("जी. पी. राव आए. वह घर है. हाँ.", ["जी. पी. राव आए .", "वह घर है .", "हाँ ."]),
        ("जी. परमेश्वर टाटा प्रा. लि. में हैं।", ["जी. परमेश्वर टाटा प्रा. लि. में हैं ।"]),
        ("Dr. A. K. राव आए। वह गए।", ["Dr. A. K. राव आए ।", "वह गए ।"]),
        ("१. राम आया।\n२. सीता गई।", ["१ . राम आया ।", "२ . सीता गई ।"]),
        (
            "वह सो गया।\nभाग दो\n" + "सुबह हुई। " * 20 + "\x1a",
            ["वह सो गया ।", "भाग दो", *["सुबह हुई ।"] * 20],
        ),
        ("नाव\nमीरा\nएक गाँव में एक मल्लाह\nरहता था।", ["नाव", "मीरा", "एक गाँव में एक मल्लाह रहता था ।"]),
        ("दो बैलों की कथा\nवह आया।\nरुका।\nगया।", ["दो बैलों की कथा", "वह आया ।", "रुका ।", "गया ।"]),
        ("वह बी.कॉम. और एम.फिल. है। ठीक।", ["वह बी. कॉम. और एम. फिल. है ।", "ठीक ।"]),
        ("राम आया.सीता गई.", ["राम आया .", "सीता गई ."]),
        ("(२)\r\n\r\nराम आया", ["( २ )", "राम आया"]),
        ("राम और\n\nश्याम आए।", ["राम और", "श्याम आए ।"]),
        ("भारत-पाक वार्ता\u00a0हुई।", ["भारत - पाक वार्ता हुई ।"]),
        ("क्\u200dषमा 👩\u200d🌾 माँगी", ["क्\u200dषमा 👩\u200d🌾 माँगी"]),
    ],
)
def test_sentences_and_words(content, expected):
    assert sentences(content) == expected


def written(content, language):
    text = segment(content, language_for(language))
    return [content[tokens[0].start : tokens[-1].end] for tokens in text.sentences]


PROSE = "वे लमही में जन्मे और वहीं पढ़े। " * 6
# Each case is a text with ¦ where a sentence starts.
CASES = {
    "hi": [
        # Abbreviations, listed or not, and short words before a full stop.
        "कैप्ट. राठौर और एड. मीना आए। ¦ब्रिगे. (सेनि.) राव, प्राध्या. लता और उपनि. खान भी थे।",
        "लेफ्टि. वर्मा आए. ¦इंजी. सुरेश गए. ¦डॉ . राव रुके.",
        "उसका नाम था रवि. ¦वह आया। ¦सब बैठे। ¦वह घर गया. ¦सीता आई।",
        "थाली में था घी. ¦चलती थी लू. ¦बोल तू. ¦शर्मा चुप रहा. ¦वहाँ उगी थी भाँ. ¦सब गए.",
        "कल रा. कृ. नायर आए. ¦श्री गो. पंत गए. ¦वहाँ उगा था जौ. ¦डॉ. राव रुके.",
        "वह चुप थी. ¦...फिर बोली . . . और रुकी. ¦सब गए.",
        "वह बोला। ¦He went home. ¦She came. ¦सब चुप रहे।",
        # Quotations.
        "“रुको!” पिता ने हँसते हुए कहा। ¦‘क्यों?’ वह चिल्लाई। ¦«ठीक है।» रवि ने जवाब दिया।",
        "'चलो!' कहकर वह उठा। ¦‘‘कौन है?’’ — माँ ने पूछा और उठ गई। ¦''मैं!'' बोली लता।",
        '"चलो। ¦देर हो गई!"\nमाँ बोली। ¦"रुको!" रवि ने कहा, "मैं आया।"',
        'माँ बोली, "चलो।" ¦रवि ने कहा। ¦"उठो!" ¦रवि ने कुछ नहीं कहा। ¦"बैठो!" ¦सब बैठ गए।',
        '"कहाँ?"\n¦रवि ने कहा, "घर।" ¦"चलो।" ¦लता ने कहा कि देर है।',
        'सब ने "जय हो!" का नारा लगाया। ¦वह बोला “हाँ?”; फिर रुका। ¦वह "बचाओ!" और "दौड़ो!" चिल्लाया।',
        "वह बोली, ' आओ । ' ¦रवि उठा । ¦\" कौन ? \" ¦कोई न था । ¦वह बोला , “ जाओ ।\n” ¦सब गए ।",
        'वह आया।¦"चलो।"¦"नहीं।" ¦सब रुके (सच!) और बैठे।',
        # Verse numbers and references.
        "चले राम॥ १२ ॥ ¦चली सिया।।२।। ¦चले लखन ||3|| ¦रुके सब।४। ¦भजो मन॥टेक॥ ¦उठे भरत॥ ५\n¦सो गए।",
        "वह आया।[1][क] ¦वह गया।[6]:23 ¦1947 में लौटा। ¦12 लोग थे।",
        # A Latin letter for the danda.
        "वह आयाI ¦वह बैठा l ¦यह रहा रवि I ¦सब गए II",
        "एलिज़ाबेथ I ने भाग I पढ़ा। ¦उसने कहा I am here और चार्ल्स I आया।",
        # Headings and lists.
        f"{PROSE}\n".replace("। व", "। ¦व")
        + "¦कृतियाँ\n¦गोदान\n¦गबन\n¦सेवासदन\n¦रंगभूमि\n¦निर्मला\n¦कफ़न\n¦जीवन\n¦वे गए।",
        "वे आए।\n¦कृतियाँ[संपादित करें]\n¦• गोदान\n¦◦ गबन\n¦* कफ़न\n¦जीवन\n[edit]\n¦वे गए।",
        "वे आए\n¦== कृतियाँ ==\n¦1. गोदान\n¦2. गबन\n¦(क) कफ़न\n¦- ईदगाह\n¦वे गए।",
        "उनकी रचनाएँ ये हैं:\n¦गोदान\n¦गबन\n¦कफ़न\n¦वे लमही गाँव में जन्मे थे।",
        "• यह उनका गाँव के जीवन पर लिखा सबसे लंबा और सबसे प्रसिद्ध\nउपन्यास\n¦• एक छोटी\n  कहानी\n¦वे गए।",
        "वह आया। ¦उसका एक मित्र\n- रवि - भी आया। ¦वह सन्\n1947 में गया।\n¦फिर वह राम\nके घर रुका।",
        "वह घर आया। ¦उसने खाना खाया और वह\nसो गया। ¦सुबह हुई तो वह उठा और खेत\nगया।\n¦शहर\n"
        "¦वह शहर गया। ¦वहाँ उसे एक पुराना\nमित्र मिला।",
        "रचनाएँ\n¦• गबन\n¦• शतरंज के खिलाड़ी और अन्य कहानियाँ\n¦जीवन\n¦वे लमही में जन्मे।[6]:23\n"
        "¦नाटक\n¦संग्राम\n¦कर्बला\n\n¦वे काशी में बरसों तक रहे I\n¦मृत्यु\n¦वे गए।",
        "एक\u2029¦दो और\n \n¦तीन",
    ],
    "bn": [
        "লে. কর্নেল (অব.) রহিম ও ইঞ্জি. করিম এলেন। ¦নবী (সা.) বললেন। ¦সহ. অধ্যা. মিতা গেলেন।",
        "সে বাড়ি এল. ¦খেল শুধু চা. ¦তুমি কে. ¦ড. সেন গেলেন. ¦এল. কে. রায় বসলেন.",
        '"চলো!" মা বললেন। ¦“কোথায়?” রবি জিজ্ঞেস করল। ¦‘বাড়ি।’ বললেন মা। ¦"না!" বলে সে উঠল।',
        '"চলো!" ¦রবি কিছু বলল না। ¦মা বললেন, " এসো । " ¦রবি উঠল ।',
        "চলে রাজা॥১॥\n¦চলে রানী ৷৷ ২ ৷৷ ¦সবাই গেল।",
        "রবি এল I ¦সে ভালো ছেলে I ¦সে ঘুমাল I",
    ],
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("language", "case"), [(k, case) for k in CASES for case in CASES[k]])
def test_where_sentences_start(language, case, line_end):
    case = case.replace("\n", line_end)
    assert written(case.replace("¦", ""), language) == [s.strip() for s in case.split("¦")]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("hi", "अत: नि:स्वार्थ प्रात:काल दु:ख सम्भवत: छ: क्रमश: 10:30"),
        ("bn", "দু:খ নি:শব্দে অত:পর ডা: মূলত:"),
        ("hi", "मो\u2060हन क\u200b\u200bिताब सी\ufeffता रा\u200eम ल\u00adता Illinois"),
    ],
)
def test_a_typed_visarga_or_an_invisible_character_does_not_cut_a_word(language, words):
    assert sentences(words, language) == [words]
    assert all(word.isprintable() for word in segment(words, language_for(language)).normalized)


def test_a_colon_or_an_invisible_character_between_words_is_no_part_of_them():
    assert sentences("कहा:चलो भारत: अत:वह \u200bराम\u200b आया") == [
        "कहा : चलो भारत : अत: वह राम आया"
    ]


def test_bengali_elision_stays_in_its_word():
    assert sentences("তার রাগ হ’ল।", "bn") == ["তার রাগ হ’ল ।"]


@pytest.mark.parametrize("space", [" ", ""])
def test_the_sign_that_bengali_keyboards_type_for_a_danda_ends_a_sentence(space):
    assert sentences(f"রাগ হ’ল৷{space}সে গেল৷", "bn") == ["রাগ হ’ল ৷", "সে গেল ৷"]


@given(st.text() | st.text("रामहै़ि।॥१.:?!\"'“”()[]•=#-I \n\u200b"))
def test_tokens_are_in_order_and_lose_no_letter(content):
    text = segment(content, language_for("hi"))
    if text.tokens:
        text.validate()
    assert list(filter(str.isalpha, "".join(text.words))) == list(filter(str.isalpha, content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_text_reads_the_same_however_notepad_saved_it(encoding):
    reading = formats.read("राम आया।".encode(encoding), formats.FORMATS["text"], "a", "hi")
    assert reading.documents[0].text.words == ("राम", "आया", "।")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n", "empty"),
        (b"caf\xe9", "UTF-8"),
        (b"a\0b", "NUL"),
        (b"?!", "no words"),
    ],
)
def test_a_file_that_is_no_text_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        formats.read(data, formats.FORMATS["text"], "a", "hi")


@pytest.mark.parametrize("width", [24, 40, 72])
def test_idgah_is_the_same_hard_wrapped_and_badly_spaced(shared, width):
    clean = (shared / "texts/hi-idgah.txt").read_text(encoding="utf-8")
    lines = (
        textwrap.wrap(line, width, break_on_hyphens=False) or [""] for line in clean.split("\n")
    )
    saved = "\r\n".join(line for wrapped in lines for line in wrapped)
    saved = regex.sub(r"। (?=\p{L})", "।", saved).replace(" ", "\u00a0").replace("।", "|")
    assert [sentence.replace("|", "।") for sentence in sentences(saved)] == sentences(clean)


def test_postmaster_has_a_heading_and_is_not_cut_at_its_line_ends(shared):
    [document] = read_file(shared / "texts/bn-postmaster.txt", "bn").documents
    found = sentences(document.text.content, "bn")
    assert "\ufeff" not in "".join(found)
    assert found[0] == "# পোস্ট্‌মাস্টার"
    unterminated = [s for s in found[1:] if not set(s.split()[-2:]) & set("।?!")]
    assert [s[-3:] for s in unterminated] == ["---", "* *"]  # broken-off speech, and a rule


def test_idgah_keeps_its_text_and_breaks_only_at_sentence_ends(shared):
    path = shared / "texts/hi-idgah.txt"
    text = read_file(path, "hi").documents[0].text
    assert text.content == path.read_text(encoding="utf-8")
    found = [text.words[tokens.start : tokens.stop] for tokens in text.sentence_tokens]
    unterminated = [words for words in found if not set(words[-2:]) & set("।?!")]
    # The title, a paragraph that the scan broke at a page's end, and two section numbers.
    assert [len(words) for words in unterminated] == [1, 18, 3, 3]
    assert len(found) == sum(map(text.content.count, "।?!")) + len(unterminated)
