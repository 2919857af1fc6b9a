"""A PDF that Chromium prints gives back the words that it was printed from."""

from base64 import b64encode
from pathlib import Path

import pytest

from tests.formats.reading import read
from tests.support import story_text

PACKS = Path(__file__).parents[2] / "coref/languages"


@pytest.mark.parametrize(("story", "script"), [("hi-king", "devanagari"), ("bn-queen", "bengali")])
def test_conjuncts_survive_and_running_heads_go(chromium, story, script):
    text = " ".join(story_text(story).split())
    [file] = PACKS.glob(f"*/fonts/noto-sans-{script}-*.woff2")
    font = b64encode(file.read_bytes())
    page = chromium.new_page()
    page.set_content(
        f"<style>@font-face {{ font-family: A; src: url(data:font/woff2;base64,{font.decode()}) }}"
        f"body {{ font: 20px/1.2 A }}</style><p>{text}<p>{text}"
    )
    page.evaluate("document.fonts.ready")
    margin = dict.fromkeys(("top", "bottom"), "2cm")
    printed = page.pdf(width="12cm", height="10cm", margin=margin, display_header_footer=True)
    page.close()
    document, notes = read({"a.pdf": printed})
    assert document.text.content == f"{text}\n\n{text}"
    assert "about:blank 2/" in notes
