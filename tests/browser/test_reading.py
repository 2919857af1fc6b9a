"""The cast, and confirming a sentence at a time."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.editor import button, drag, press, state, stored, word
from tests.support import marked

TEXT = "लड़का आया। मोहन और वह बैठे। वह उठा। चिमटा गिरा। मोहन ने चिमटा और वह उठाया। लड़का सोया। राजा गया।"
# For each suggestion: its words, which occurrence, its kind, and the earlier ones that it may be.
SUGGESTED = [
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
        for words, nth, *_ in SUGGESTED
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
        for own, (_, _, kind, candidates) in zip(spans, SUGGESTED, strict=True)
    ]


def suggesting(page, given):
    page.route("**/suggestions/parts/*", lambda route: route.fulfill(json=[["all", given]]))
    press(page, "s")
    expect(page.locator("#text :is(.proposed, .speaker)")).to_have_count(len(given))
    page.wait_for_timeout(400)
    return page


@pytest.fixture
def page(editing):
    """The editor, on suggestions that the test gives in the suggester's place."""
    return suggesting(editing(TEXT, annotator="demo-annotator1"), items())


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
    expect(page.locator("#unsent")).to_be_hidden()  # the server named the entity, as it may
    press(page, "w", "k", "k", "r")
    assert len(stored(page)) == 2
    press(page, "Control+z", "Control+z", "Control+z")
    assert stored(page) == [("PERSON", ["लड़का*"])]
    page.get_by_role("tab", name="History").click()
    expect(page.locator(".log li", has_text="with its sentence")).to_have_count(2)


def answering(page, given):
    """Lets the refresh that follows an edit bring these suggestions, and no later one arrive."""
    page.route("**/suggestions/parts/*", lambda route: None)
    page.route("**/suggestions/parts/*", lambda r: r.fulfill(json=[["later", given]]), times=1)
    expect(page.locator("#text .proposed")).to_have_count(len(given))


def pointing_at_the_last_mention(page):
    last = state(page)["mentions"][-1]
    tagged = {"mention": last["id"], "spans": last["spans"], "probability": 0.9, "reasons": []}
    return [items()[5] | {"candidates": [tagged]}]


def test_undoing_a_sentence_goes_back_to_it_and_to_its_suggestions(page):
    word(page, "लड़का").click()
    press(page, "Enter", "Enter")
    confirmed = stored(page)
    answering(page, pointing_at_the_last_mention(page))
    press(page, "Control+z")
    expect(page.locator("#text .current")).to_have_text("मोहन और वह बैठे। ")
    expect(word(page, "वह")).to_have_attribute("data-suggested", "P1 लड़का?")
    press(page, "Enter")
    assert stored(page) == confirmed


def test_a_suggestion_keeps_its_actor_when_the_mention_that_it_matched_is_removed(page):
    word(page, "लड़का").click()
    press(page, "Enter", "Enter")
    stored(page)
    answering(page, pointing_at_the_last_mention(page))
    page.locator("#text .mention").last.click()
    press(page, "Delete")
    word(page, "मोहन", 1).click()
    press(page, "Enter")
    assert stored(page) == [("PERSON", ["लड़का", "मोहन*", "मोहन"])]


def test_the_cast_is_corrected_and_confirmed_as_one_step(page):
    button(page, "Cast").click()
    expect(page.locator("#cast #tour [data-step]:visible")).to_contain_text("1/4")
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
    expect(page.locator("#text .proposed")).to_have_count(len(SUGGESTED))


def test_the_tour_moves_on_as_each_step_is_done_and_ends_for_good(page):
    step = page.locator("#tour [data-step]:visible")
    button(page, "Cast").click()
    button(page, "Confirm the cast").click()
    expect(step).to_contain_text("2/4")
    press(page, "Enter")
    expect(step).to_contain_text("3/4")
    expect(page.locator("#text .chosen")).to_have_text("वह")  # the least sure of the next sentence
    press(page, "w")
    expect(step).to_contain_text("4/4")
    press(page, "Control+z", "Control+z", "Control+z")
    button(page, "End the tour").click()
    page.reload()
    page.locator(".word").first.wait_for()
    expect(page.locator("#tour")).to_be_hidden()


def test_a_late_suggestion_costs_one_sentence_and_a_large_merge_must_be_sure(editing):
    page = editing("राजा और [मोहन|P:a] आए। [गीता|P:b] आई। [वह|P:b] हँसी। [लता|P:c] गई।")
    mohan, gita, _, lata = (one["id"] for one in state(page)["mentions"])
    weak = {"antecedent": mohan, "probability": 0.21, "reasons": []}
    given = [weak | {"mention": gita}, weak | {"mention": lata}]
    given += [{"spans": [[0, 4]], "probability": 0.9, "reasons": [], "candidates": []}]

    def as_a_draft(route):
        route.fulfill(body=route.fetch().text().replace("data-source", "data-draft data-source"))

    page.route("**/suggestions/*", as_a_draft)
    page.route("**/suggestions/parts/*", lambda route: route.fulfill(json=[["all", given]]))
    press(page, "s")
    expect(page.locator("[aria-controls=suggestions] .count")).to_have_text("75%")
    expect(page.locator(".mention.suggested")).to_have_text(["लता"])


def test_close_suggestions_each_have_a_label_and_only_wrong_edges_are_replaced(editing):
    content = "राजकुमारी चंद्रावती आई। वे जो उसकी माँ से मिले। उसके बड़े भाई आए।"

    def spans(words):
        return [[content.index(words), content.index(words) + len(words)]]

    name = "राजकुमारी चंद्रावती"
    link = {"mention": None, "spans": spans(name), "probability": 0.9, "reasons": []}
    pronouns = ["वे", "जो", "उसकी", "उसके"]
    given = [
        {"spans": spans(words), "type": "PERSON", "probability": 0.9, "reasons": []}
        | {"kind": "pronoun" if words in pronouns else "name"}
        | {"candidates": [link] if words in pronouns else []}
        for words in [name, *pronouns, "उसकी माँ", "बड़े"]
    ]
    page = suggesting(editing(content), given)
    labels = page.locator("[data-suggested]").evaluate_all(
        """(words) => words.map((word) => {
          const copy = document.createElement("span"), { left } = word.getBoundingClientRect();
          copy.style.font = getComputedStyle(word, "::before").font;
          copy.textContent = word.dataset.suggested;
          const { width } = document.body.appendChild(document.createElement("div"))
            .appendChild(copy).getBoundingClientRect();
          return [word.textContent, left, left + width];
        })"""
    )
    assert [under for under, *_ in labels] == ["राजकुमारी", *pronouns[:3], "माँ", "उसके", "बड़े"]
    assert all(left < right <= after for (_, left, right), (_, after, _) in pairwise(labels[:5]))
    drag(page, word(page, "उसके"), word(page, "भाई"))
    press(page, "p")
    expect(page.locator(".mention .proposed")).to_have_text(["उसके"])
