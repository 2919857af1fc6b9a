from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from coref import formats
from coref.annotation import Annotation, Dismissal, Entity, Mention, Rejection
from coref.corrections import artifacts, sentences
from coref.corrections.annotations import carry
from coref.corrections.edits import Loss, Shift
from coref.corrections.inflections import inflected_forms
from coref.corrections.replacements import extent, occurrences, respell
from coref.corrections.rows import carry_rows
from coref.corrections.variants import same_word
from coref.errors import InputError
from coref.languages import language_for
from coref.languages.segmentation import segment
from coref.mentions.spellings import name_variants
from coref.text import Span
from coref.text.search import hits, normalized_copy, normalized_query
from tests.support import chains, marked

HINDI = language_for("hi")


def corrected(document, words, replacement):
    runs = occurrences(document.text, words)
    text, edits = respell(
        document.text, dict.fromkeys(runs, replacement), HINDI, recut=not document.treebank
    )
    shift = Shift(edits, text.content)
    carried = carry(document.annotation, shift, HINDI)
    rows = carry_rows(document.treebank, document.text, text, shift)
    revised = replace(document, text=text, annotation=carried.annotation, treebank=rows)
    revised.validate()
    return revised, [loss for _, loss in carried.stranded]


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("मीरा आई।[1][२] वह हँसी।[उद्धरण चाहिए]", "मीरा आई। वह हँसी।"),
        ("मीरा [1] [2] आई", "मीरा आई"),
        ("मीरा[1]आई", "मीरा आई"),
        ("बचपन[संपादित करें | स्रोत सम्पादित करें]\r\n• एक\r\n* दो", "बचपन\r\nएक\r\nदो"),
        ("জীবন[সম্পাদনা] গল্প[১২] [edit]", "জীবন গল্প "),
        ("वह [हँसकर] बोली [1947]\n* * *\n- आओ", "वह [हँसकर] बोली [1947]\n* * *\n- आओ"),
        ("आई।[a][ক] गई[क] थी।[iv][nb 2][कब?] वह [न] आई", "आई। गई थी। वह [न] आई"),
        ("आई।[6]:23 गई।[7]:\u200a4–5\u200a वे।[8]: 9 थे[9]: 12 लोग", "आई। गई। वे। थे: 12 लोग"),
        (
            "{{ज्ञान|नाम={{lang|x}}\n|a=[[b]]\n}}'''मीरा''' [[भारत]]ीय [[कवि|कवयित्री]] थीं।"
            '<ref name="a">{{cite|[1]}}</ref><ref name=b /><!-- x -->\n== जीवन ==\n'
            "[[चित्र:a.jpg|thumb|[[मीरा]] का घर]]*घर<br>गाँव [https://a.in यहाँ]\n"
            "{|\n| a\n|}[[বিষয়শ্রেণী:কবি]]",
            "मीरा भारतीय कवयित्री थीं।\nजीवन\n*घर गाँव यहाँ\n",
        ),
        ("वह बोला, ''चलो'' और *हँसा*\n*सच* {{", "वह बोला, ''चलो'' और *हँसा*\n*सच* {{"),
    ],
)
def test_debris_goes_and_nothing_else(raw, clean):
    assert artifacts.remove(raw, list(artifacts.Sort)) == clean
    assert artifacts.remove(raw, []) == raw


@pytest.mark.parametrize(
    "raw",
    [
        "वे आए।[1]\nरचनाएँ[edit]\n• गोदान\n• सेवा और सदन का\nजीवन[संपादित करें]\nवे गए।",
        "वे आए।\r\n==रचनाएँ==\r\n*[[गोदान]]\r\n# सेवा और सदन का\r\n=== जीवन ===\r\n{{a\r\n* b}}वे गए।",
    ],
)
def test_a_heading_or_an_item_stays_a_sentence_without_its_mark(raw):
    text = artifacts.clean(raw, list(artifacts.Sort), HINDI)
    found = [extent(text, tokens).of(text.content) for tokens in text.sentence_tokens]
    assert found == ["वे आए।", "रचनाएँ", "गोदान", "सेवा और सदन का", "जीवन", "वे गए।"]


@pytest.mark.parametrize(
    ("story", "words", "replacement", "followed", "lost"),
    [
        ("[मिरा|P:a] आई। [वह|P:a] हँसी।", "मिरा", "मीरा", [["मीरा", "वह"]], []),
        ("[मीरा|P] बुलाया।", "मीरा", "मीरा ने", [["मीरा"]], []),
        ("[गोपाल|P]ने कहा।", "गोपालने", "गोपाल ने", [["गोपाल"]], []),
        ("[मिरा|P]ने कहा।", "मिराने", "मीरा ने", [["मीरा"]], []),
        ("[गोपाल|P] ने कहा।", "गोपाल ने", "गोपालने", [["गोपाल"]], []),
        ("[के. एल. [राव|P]|P] आए।", "के. एल. राव", "एल. के. राव", [["एल. के. राव"], ["राव"]], []),
        ("[श्री गोपाल|P] आए।", "श्री", "", [["गोपाल"]], []),
        ("[राव|P] गोपाल आए।", "राव गोपाल", "गोपाल राव", [], [Loss.EDGE]),
        ("[गोपाल|P]ने कहा।", "गोपालने", "वह", [], [Loss.EDGE]),
        ("[मीरा|P:a] आई। [वह|P:a] हँसी।", "मीरा", "", [["वह"]], [Loss.DELETED]),
        ("[श्री [गोपाल|P]|P] आए।", "श्री", "", [["गोपाल"]], [Loss.COLLIDED]),
    ],
)
def test_mentions_follow_or_are_listed(story, words, replacement, followed, lost):
    revised, losses = corrected(marked(story), words, replacement)
    assert (chains(revised), losses) == (followed, lost)


def test_heads_rejections_members_and_dismissals_follow():
    document = marked("कल बड़ी मीरा और गोपाल दोनों आए")
    _, big, meera, _, gopal, both, _ = document.text.tokens
    annotation = Annotation.of(
        [
            Mention("m", (Span(big.start, meera.end),), "M", head=meera),
            Mention("g", (gopal,), "G"),
            Mention("b", (both,), "B"),
        ],
        [Entity("M", "m"), Entity("G", "g"), Entity("B", "b", members=("M", "G"))],
        rejections=[Rejection("g", "m"), Rejection("b", "m")],
        dismissals=[Dismissal("check", (both,))],
    )
    revised, _ = corrected(replace(document, annotation=annotation), "कल", "परसों")
    revised, _ = corrected(revised, "गोपाल", "")
    content, after = revised.text.content, revised.annotation
    assert after.mention["m"].head.of(content) == "मीरा"
    assert after.entity["B"].members == ("M",)
    assert after.rejections == (Rejection("b", "m"),)
    assert after.dismissals[0].spans[0].of(content) == "दोनों"


def test_a_line_break_inside_corrected_words_stays():
    revised, _ = corrected(marked("कल मिरा\r\nजोशि आई।"), "मिरा जोशि", "मीरा जोशी")
    assert revised.text.content == "कल मीरा\r\nजोशी आई।"


def test_only_whole_words_with_the_same_letters_are_occurrences():
    text = segment("राज राजा रा\u095b राज\u093c", HINDI)
    assert occurrences(text, "राज") == [range(1)]
    assert occurrences(text, "रा\u095b") == [range(2, 3), range(3, 4)]


WORDS = [
    "मीरा",
    "मीराने",
    "ने",
    "\u095bरा",
    "ज\u093cरा",
    "क्\u200dष",
    "কো",
    "ক\u09c7\u09be",
    "e\u0301",
]
WORDS += ["😀", "👩\u200d👩\u200d👧", "।", "-", "डॉ."]
GAPS = [" ", " ", "", "\r\n", "\r\n\r\n", "  ", "\u200b "]


def phrases(gaps, least, most):
    pieces = st.tuples(st.sampled_from(WORDS), st.sampled_from(gaps)).map("".join)
    return st.lists(pieces, min_size=least, max_size=most).map("".join)


@settings(max_examples=300)
@given(phrases(GAPS, 2, 12), phrases([" ", ""], 0, 3), st.data())
def test_any_correction_keeps_the_rest_and_accounts_for_every_mention(content, replacement, data):
    old = segment(content, HINDI)
    sentence = data.draw(st.sampled_from(old.sentence_tokens))
    first = data.draw(st.sampled_from(sentence))
    chosen = range(first, min(first + data.draw(st.integers(1, 3)), sentence.stop))
    runs = occurrences(old, extent(old, chosen).of(content))
    assert runs
    offsets = st.sampled_from([edge for token in old.tokens for edge in token])
    offsets |= st.integers(0, len(content))
    drawn = st.lists(offsets, min_size=2, max_size=4).map(sorted)
    places = {
        tuple(map(Span, edges[::2], edges[1::2]))
        for edges in data.draw(st.lists(drawn, max_size=8))
    }
    mentions = [Mention(f"m{n}", spans, f"e{n % 2}") for n, spans in enumerate(sorted(places))]
    annotation = Annotation.of(mentions, [Entity(m.entity, m.id) for m in mentions[:2]])
    try:
        new, edits = respell(old, dict.fromkeys(runs, replacement), HINDI)
    except InputError:
        assume(False)

    new.validate()
    assert all(content[edit.start : edit.end] == edit.old for edit in edits)
    shift = Shift.of(content, edits)
    assert shift.content == new.content
    replaced = segment(replacement, HINDI).words
    starts, inside = {run.start for run in runs}, {index for run in runs for index in run}
    expected = [
        tuple(
            word
            for index in tokens
            for word in (
                replaced if index in starts else () if index in inside else [old.words[index]]
            )
        )
        for tokens in old.sentence_tokens
    ]
    assert [new.words[t.start : t.stop] for t in new.sentence_tokens] == [*filter(None, expected)]

    carried = carry(annotation, shift, HINDI)
    carried.annotation.validate(len(new.content))
    lost = {mention.id: loss for mention, loss in carried.stranded}
    assert sorted([*lost, *carried.annotation.mention]) == sorted(annotation.mention)
    for mention in mentions:
        if lost.get(mention.id) is not Loss.COLLIDED and not any(map(shift.touches, mention.spans)):
            moved = carried.annotation.mention[mention.id]
            assert moved.entity == mention.entity
            assert [s.of(new.content) for s in moved.spans] == [
                s.of(content) for s in mention.spans
            ]


@given(phrases(GAPS, 2, 12), st.data())
def test_joining_undoes_splitting(content, data):
    text = segment(content, HINDI)
    inner = [token.start for sentence in text.sentences for token in sentence[1:]]
    assume(inner)
    at = data.draw(st.sampled_from(inner))
    parted = sentences.split(text, at)
    assert (parted.tokens, len(parted.sentences)) == (text.tokens, len(text.sentences) + 1)
    assert sentences.join(parted, at) == text


CONLLU = """\
# sent_id = one
# text = मिराने खाया।
1-2 मिराने _ _ _ _ _ _ _ _
1 मिरा मिरा PROPN _ _ 3 nsubj _ _
2 ने ने ADP _ _ 1 case _ _
2.1 _ _ _ _ _ _ _ 3:obj _
3 खाया खाना VERB _ _ 0 root _ SpaceAfter=No
4 । । PUNCT _ _ 3 punct _ _
"""


@pytest.fixture
def parsed():
    lines = (line if "#" in line else line.replace(" ", "\t") for line in CONLLU.splitlines())
    return formats.read("\n".join(lines).encode(), formats.FORMATS["corefud"], "x").documents[0]


def test_a_treebank_keeps_its_rows_through_a_change_of_spelling(parsed):
    revised, _ = corrected(parsed, "मिरा", "मीराबाई")
    before, after = (formats.write([d], formats.FORMATS["corefud"]).data for d in (parsed, revised))
    assert after.decode() == before.decode().replace("मिरा", "मीराबाई")


@pytest.mark.parametrize(
    ("words", "replacement"), [("खाया", "खा लिया"), ("।", ""), ("खाया।", "खाया ।")]
)
def test_a_change_that_would_break_a_tree_is_refused(parsed, words, replacement):
    with pytest.raises(InputError, match="CoNLL-U"):
        corrected(parsed, words, replacement)


def test_variants_of_names_are_grouped_and_only_the_sure_ones_are_the_same_word():
    text = segment(
        "फ़िरोज़ ने फिरोज से फ़िरोज़ की बात की। महमूद ने मेहमूद को देखा। रामलाल ने रामपाल को रोका। "
        "रवि ने रवी को, राज ने राज़ को और मोहन ने मोह\u200bन को पुकारा। कमल ने कमला को बुलाया। "
        "उस दिन दीन ने पाँच दुकानें और पांच दूकानें देखीं। उसने खँजरी ली और वह खंजरी बजाई।",
        HINDI,
    )
    groups = [[variant.spelling for variant in group] for group in name_variants(text, HINDI)]
    assert [(other, same_word(first, other)) for first, other in groups] == [
        ("फिरोज", True),
        ("मेहमूद", False),
        ("रवी", False),
        ("राज़", False),
        ("मोह\u200bन", True),
    ]


@pytest.mark.parametrize(
    ("language", "content", "name", "replacement", "expected"),
    [
        ("bn", "রতণ রতণকে রতণেরও রতণপুর রতণদার", "রতণ", "রতন", ["রতনকে", "রতনেরও", "রতনদার"]),
        ("bn", "রতনের রতনেরই রতনকে রতনর", "রতন", "রত্না", ["রত্নার", "রত্নারই", "রত্নাকে"]),
        ("bn", "মিতার মিতাও মিতালি", "মিতা", "নিমাই", ["নিমাইয়ের", "নিমাইও"]),
        ("bn", "অমল রায়ের বিমল রায়কে", "অমল রায়", "অমল বসু", ["অমল বসুর"]),
        ("hi", "कमलने कमला कमलजी कमलेश", "कमल", "कंवल", ["कंवलने", "कंवलजी"]),
    ],
)
def test_a_corrected_name_keeps_its_ending(language, content, name, replacement, expected):
    pack = language_for(language)
    forms = inflected_forms(segment(content, pack), name, pack)
    assert [form.respelled(replacement, pack) for form in forms] == expected


@given(phrases(GAPS, 1, 10), phrases([" ", ""], 1, 2))
def test_the_folded_copy_has_a_query_just_where_there_are_hits(content, query):
    text = segment(content, HINDI)
    assert bool(hits(text, query)) == (normalized_query(query) in normalized_copy(text))
    assert hits(text, content)
