"""Suggested mentions, answered by key."""

import json

from playwright.sync_api import expect

from tests.browser.editor import button, drag, post, press, stored, word


def suggested(page):
    return page.locator("#text .proposed")


def card(page):
    return page.locator("#suggestions .question h3").first


def test_an_untagged_text_gets_suggested_mentions_to_accept_adjust_or_reject(editing):
    page = editing("किसान जयपुर गया। गाँव में बूढ़ा राजा था। जयपुर दूर था। मंत्री आया।")
    button(page, "Suggest mentions").click()
    expect(suggested(page)).to_have_text(["किसान", "जयपुर", "गाँव", "बूढ़ा राजा", "जयपुर", "मंत्री"])
    expect(word(page, "जयपुर", 1)).to_have_attribute("data-suggested", "जयपुर?")
    assert stored(page) == []
    press(page, "a", "a", "r", "Control+ArrowRight")
    expect(card(page)).to_contain_text("Tag राजा as")
    press(page, "a", "a", "o")
    assert stored(page) == [
        ("PERSON", ["किसान*"]),
        ("LOCATION", ["जयपुर*", "जयपुर"]),
        ("PERSON", ["राजा*"]),
        ("ORGANIZATION", ["मंत्री*"]),
    ]
    expect(suggested(page)).to_have_count(0)
    page.get_by_role("tab", name="History").click()
    expect(page.locator(".log li", has_text="from a suggestion")).to_have_count(6)


def test_suggestions_are_accepted_together_and_a_refusal_is_undone(editing):
    page = editing("রাজা কলকাতায় গেলেন। মন্ত্রী এলেন। রাজাকে ডাকো।", "bn")
    press(page, "s")
    expect(suggested(page)).to_have_count(4)
    word(page, "মন্ত্রী").click()
    press(page, "r")
    expect(suggested(page)).to_have_count(3)
    press(page, "b")
    page.locator("#accept-all [name=percent]").fill("50")
    page.get_by_label("with no probability").check()
    expect(page.locator("#accept-all output")).to_have_text(
        "That tags 3 new mentions. That makes 1 link."
    )
    press(page, "Enter")
    assert stored(page) == [("PERSON", ["রাজা*", "রাজাকে"]), ("LOCATION", ["কলকাতায়*"])]
    press(page, "Control+z", "Control+z")
    expect(suggested(page)).to_have_count(4)
    press(page, "g")
    expect(page.locator(".example").first).to_have_attribute("lang", "bn")


def test_an_answer_of_ones_own_moves_on_and_the_same_words_are_refused_together(editing):
    page = editing("किसान आया। मंत्री आया। गाँव पास था। गाँव दूर था। राजा आया।")
    press(page, "s")
    expect(suggested(page)).to_have_count(5)
    press(page, "p", "Shift+Digit1", "Shift+R")
    expect(suggested(page)).to_have_text(["राजा"])
    assert stored(page) == [("PERSON", ["किसान*", "मंत्री"])]
    press(page, "Control+z")
    expect(suggested(page)).to_have_count(3)


def test_a_key_that_was_meant_for_what_a_card_said_before_is_not_taken(editing):
    page = editing("किसान आया। मंत्री गया।")
    press(page, "s")
    expect(card(page)).to_contain_text("Tag किसान as a new person")

    def retyped(route):
        whole = route.fetch(url=route.request.url.partition("?")[0]).text()
        route.fulfill(json=json.loads(whole.replace("PERSON", "LOCATION")))

    page.route("**/suggestions/parts/*", retyped)
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    press(page, "s")
    expect(card(page)).to_contain_text("Tag किसान as a new location")
    press(page, "a")
    expect(page.get_by_role("alert")).to_contain_text("has just changed")
    page.evaluate("() => delete performance.now")
    page.wait_for_timeout(400)
    press(page, "a")
    assert stored(page) == [("LOCATION", ["किसान*"])]


def test_widening_a_suggestion_answers_one_of_the_same_type_inside_it(editing):
    page = editing("किसान और गाँव और मंत्री आए। राजा गया।")
    press(page, "s")
    expect(suggested(page)).to_have_text(["किसान", "गाँव", "मंत्री", "राजा"])
    page.route("**/suggestions/parts/*", lambda route: route.abort())
    press(page, *["Control+Shift+ArrowRight"] * 4, "a")
    expect(suggested(page)).to_have_text(["गाँव", "राजा"])


def test_tagging_the_right_words_replaces_a_suggestion_with_a_wrong_edge(editing):
    page = editing("किसान रामू आया। राजा गया।")
    press(page, "s")
    expect(suggested(page).last).to_have_text("राजा")
    page.route("**/suggestions/parts/*", lambda route: route.abort())
    drag(page, word(page, "किसान"), word(page, "आया"))
    press(page, "p")
    expect(suggested(page)).to_have_text(["राजा"])


def test_suggestions_come_back_by_themselves_after_the_text_is_corrected(editing):
    page = editing("किसन आया। मंत्री गया।")
    press(page, "s")
    expect(suggested(page)).to_contain_text(["मंत्री"])
    layer = page.request.get("/api/v1/layers/" + page.url.split("/layers/")[1]).json()
    correction = {"revision": layer["revision"], "words": "किसन", "replacement": "किसान"}
    post(page, f"/api/v1/documents/{layer['document']}/correct-spelling/", data=correction)
    page.reload()
    expect(suggested(page)).to_have_text(["किसान", "मंत्री"])


def test_a_card_says_when_accepting_would_merge_a_whole_chain(editing):
    page = editing("[गोपाल|P:a] आया। [गोपाल|P:b] बैठा। [वह|P:b] हँसा।")
    press(page, "s")
    expect(card(page)).to_have_text("Merge all 2 of P2 गोपाल → P1 गोपाल")


def test_a_double_click_or_a_held_key_accepts_only_the_suggestion_that_was_read(editing):
    page = editing("किसान आया। मंत्री गया। राजा सोया।")
    press(page, "s")
    expect(card(page)).to_contain_text("किसान")
    button(page, "Accept A").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(card(page)).to_contain_text("मंत्री")
    assert len(stored(page)) == 1
    button(page, "Accept A").focus()
    for _ in range(2):
        page.keyboard.down("Enter")
        expect(card(page)).to_contain_text("राजा")
    assert len(stored(page)) == 2
