"""Offsets and highlights, on text that is hard to count."""

import regex
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from coref.document import Document
from coref.languages import language_for
from coref.languages.segmentation import segment
from tests.browser.editor import open_layer, press, stored

LETTERS = [
    "क",
    "क्षि",
    "त्रा",
    "ज़",
    "ज\u093c",
    "क्\u200dष",
    "ক্ষে",
    "কো",
    "ক\u09c7\u09be",
    "e\u0301",
    "𑀓",
]
WORDS = st.lists(st.sampled_from(LETTERS), min_size=2, max_size=4).map("".join)
GAPS = st.sampled_from([" ", "\r\n", " 😀 ", " 👩\u200d🌾 ", "।\r\n\r\n", "\u00a0"])
TEXT_NODES = """() => {
  const [walker, found] = [document.createTreeWalker(text, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) found.push(walker.currentNode.data);
  return found;
}"""


def test_what_is_selected_is_what_is_stored_and_no_letter_is_cut(log_in):
    page = log_in("demo-manager")

    @settings(max_examples=15, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.lists(st.tuples(WORDS, GAPS), min_size=2, max_size=6), st.booleans())
    def check(parts, trimmed):
        content = "".join(word + gap for word, gap in parts)
        open_layer(page, Document("a", segment(content, language_for("hi")), language="hi"))
        last = parts[-1][0]
        page.locator(".word", has_text=last).last.click()
        press(page, *["Minus"] * trimmed, "p")
        expected = "".join(regex.findall(r"\X", last)[: -1 if trimmed else None])
        assert stored(page) == [("PERSON", [f"{expected}*"])]
        assert page.locator(".mention").text_content() == expected
        pieces = page.evaluate(TEXT_NODES)
        assert [
            letter for piece in pieces for letter in regex.findall(r"\X", piece)
        ] == regex.findall(r"\X", content)

    check()
