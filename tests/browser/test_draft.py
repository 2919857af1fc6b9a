"""The cast, and confirming a sentence at a time."""

import pytest
from playwright.sync_api import expect

from tests.browser.editor import button, press, stored, word
from tests.support import marked

TEXT = "लड़का आया। मोहन और वह बैठे। वह उठा। चिमटा गिरा। मोहन ने चिमटा और वह उठाया। लड़का सोया। राजा गया।"
# For each suggestion: its words, which occurrence, its kind, and the earlier ones that it may be.
DRAFT = [
    ("लड़का", 0, "generic", []),
    ("मोहन", 0, "name", [(0, 0.8)]),
    ("वह", 0, "pronoun", [(1, 0.9)]),
    ("वह", 1, "pronoun", [(2, 0.4), (0, 0.3)]),
    ("चिमटा", 0, "name", []),
    ("मोहन", 1, "name", [(1, 0.99)]),
    ("चिमटा", 1, "name", [(4, 0.99)]),
    ("वह", 2, "pronoun", [(6, 0.8)]),
    ("लड़का", 1, "generic", [(0, 0.9)]),
    ("राजा", 0, "generic", []),
]


def items():
    text = marked(TEXT).text
    spans = [
        [[t for t, w in zip(text.tokens, text.words, strict=True) if w == words][nth]]
        for words, nth, *_ in DRAFT
    ]
    return [
        {
            "spans": own,
            "type": "PERSON",
            "kind": kind,
            "probability": candidates[0][1] if candidates else 0.9,
            "reasons": [],
            "candidates": [
                {"mention": None, "spans": spans[n], "probability": p, "reasons": []}
                for n, p in candidates
            ],
        }
        for own, (_, _, kind, candidates) in zip(spans, DRAFT, strict=True)
    ]


@pytest.fixture
def page(editing):
    """The editor, on a draft that the test gives in the suggester's place."""
    page = editing(TEXT)
    page.route("**/suggestions/parts/*", lambda route: route.fulfill(json=[["all", items()]]))
    press(page, "s")
    expect(page.locator("#text .proposed")).to_have_count(len(DRAFT))
    page.wait_for_timeout(400)
    return page


def test_a_sentence_is_confirmed_as_it_is_shown(page):
    expect(word(page, "वह", 1)).to_have_attribute("data-suggested", "मोहन?")
    expect(page.locator(".proposed.doubtful")).to_have_text(["वह"])
    word(page, "वह", 1).click()
    expect(page.locator(".question h3").first).to_have_text("Tag वह as मोहन")
    press(page, "b")
    page.locator("#accept-all [name=percent]").fill("50")
    press(page, "Escape")
    word(page, "लड़का").click()
    press(page, "Enter", "Enter")
    assert stored(page) == [("PERSON", ["लड़का", "मोहन*", "वह"])]
    expect(page.locator(".mention").first).to_have_attribute("data-label", "P1")
    expect(page.locator("#text .current")).to_have_text("वह उठा। ")
    press(page, "w", "k", "k", "r")
    assert len(stored(page)) == 2
    press(page, "Control+z", "Control+z", "Control+z")
    assert stored(page) == [("PERSON", ["लड़का*"])]
    page.get_by_role("tab", name="History").click()
    expect(page.locator(".log li", has_text="with its sentence")).to_have_count(2)


def test_the_cast_is_corrected_and_confirmed_as_one_step(page):
    button(page, "Cast").click()
    boxes = page.locator("#cast-list > li")
    expect(boxes.locator(".words")).to_have_text(["मोहन", "लड़का", "चिमटा"])
    boxes.first.get_by_role("button", name="Split off").last.click()
    expect(boxes).to_have_count(3)
    boxes.nth(1).get_by_label("Same actor as").select_option(label="मोहन")
    expect(boxes).to_have_count(2)
    boxes.first.get_by_role("button", name="Split off").last.click()
    boxes.nth(1).get_by_label("Type").select_option("ORGANIZATION")
    boxes.last.get_by_role("button", name="Not an actor").click()
    assert stored(page) == []
    button(page, "Confirm the cast").click()
    assert stored(page) == [("ORGANIZATION", ["लड़का*"]), ("PERSON", ["मोहन*"])]
    expect(page.locator("#text .proposed", has_text="चिमटा")).to_have_count(0)
    expect(word(page, "मोहन", 1)).to_have_attribute("data-suggested", "P1 मोहन?")
    press(page, "Control+z")
    assert stored(page) == []
    expect(page.locator("#text .proposed")).to_have_count(len(DRAFT))
