"""Tagging and repairing without a mouse."""

from playwright.sync_api import expect

from tests.browser.editor import button, drawn, press, stored, word

RIGHT, EXTEND = "ArrowRight", "Shift+ArrowRight"


def type_and_enter(page, text):
    page.keyboard.insert_text(text)
    press(page, "Enter")


def test_a_text_is_tagged_and_linked_by_keys_alone(editing):
    page = editing("कमला जोशी गोपाल वह वह वह वह वह")
    press(page, RIGHT, EXTEND, "p", RIGHT, "p")
    press(page, RIGHT, "1", "Enter")
    press(page, RIGHT, "Shift+Digit2")
    press(page, RIGHT, "e", "Enter")
    for name in ("kamala", "गोप"):
        press(page, RIGHT, "e")
        type_and_enter(page, name)
    assert drawn(page)[2:] == ["वह:P1", "वह:P2", "वह:P2", "वह:P1", "वह:P2"]
    assert [len(mentions) for _, mentions in stored(page)] == [3, 4]


def test_keys_work_under_a_hindi_layout_but_not_while_composing(editing):
    page = editing("मीरा आई")
    press(page, RIGHT)
    for code, composing in [("KeyL", True), ("KeyP", False)]:
        page.locator("#text").dispatch_event(
            "keydown", {"code": code, "key": "ज", "isComposing": composing}
        )
        assert stored(page) == ([] if composing else [("PERSON", ["मीरा*"])])


def test_entities_are_merged_split_retyped_and_marked_mentions_moved(editing):
    page = editing("[मीरा|P:a] [वह|P:a] [लड़की|P:a] [गीता|P:b] [उसे|P:c]")
    press(page, "]", "]", "x", "]", "x", "n")
    assert stored(page)[1] == ("PERSON", ["वह", "लड़की*"])
    press(page, "m", "2", "Enter")
    press(page, "x", "]", "]", "x", "1", "Enter", "l")
    assert stored(page) == [("LOCATION", ["मीरा*", "लड़की", "उसे"]), ("PERSON", ["वह", "गीता*"])]
    press(page, "Period", "Delete")
    assert stored(page)[1] == ("LOCATION", ["लड़की*", "उसे"])


def test_boundaries_move_without_retagging(editing):
    page = editing("बूढ़े [राम|P:a] सिंह [वे|P:a]")
    press(page, "]", "Control+ArrowLeft", "Control+Shift+ArrowRight")
    assert stored(page) == [("PERSON", ["बूढ़े राम सिंह*", "वे"])]


def test_overlapping_discontinuous_and_partial_mentions_are_drawn_and_can_each_be_selected(editing):
    page = editing("ক খ গ ঘ ঙ চ রতনকে", "bn")
    press(page, RIGHT, EXTEND, "p", "Escape", RIGHT, RIGHT, EXTEND, "o")
    press(page, RIGHT, "d", RIGHT, RIGHT, "l")
    press(page, RIGHT, "Minus", "p")
    expected = ["ক খ", "খ গ", "ঘ … চ", "রতন"]
    assert [mentions for _, mentions in stored(page)] == [[f"{words}*"] for words in expected]
    assert drawn(page) == ["ক খ:P1", "খ:", " গ:O2", "ঘ:L3…", "চ:L3", "রতন:P4"]
    press(page, "Escape")
    for words in expected:
        press(page, "]")
        expect(page.locator("#inspector h2 > .words")).to_have_text(words)


def test_a_plural_lists_its_members(editing):
    page = editing("[मीरा|P] और [गीता|P] आईं। [वे|P] बैठीं।")
    press(page, "[", "u", "1", "Enter", "u", "2", "Enter")
    page.reload()
    expect(page.locator(".entity .members")).to_have_text("= P1 मीरा P2 गीता")


def test_other_occurrences_are_tagged_as_one_step_that_outlives_a_reload(editing):
    page = editing("[लड़का|P] आया। लड़के ने गाया। लड़कों ने सुना। लड़का गया।")
    press(page, "]", "t")
    page.locator("#occurrences li", has=page.locator("mark", has_text="लड़कों")).get_by_role(
        "checkbox"
    ).uncheck()
    button(page, "Tag the ticked").click()
    expect(page.locator(".mention")).to_have_count(3)
    assert stored(page) == [("PERSON", ["लड़का*", "लड़के", "लड़का"])]
    page.reload()
    press(page, "Control+z")
    assert drawn(page) == ["लड़का:P1"]
    page.get_by_role("tab", name="History").click()
    expect(page.locator(".log li").first).to_contain_text("Undone: Tagged 2 mentions.")


def test_no_occurrences_are_offered_for_a_mention_that_was_undone_meanwhile(editing):
    page, late = editing("लड़का आया। लड़का गया।"), []
    page.route("**/occurrences/*", lambda route: late.append(route), times=1)
    with page.expect_request("**/occurrences/*"):
        press(page, RIGHT, "p", "t")
    press(page, "Control+z")
    with page.expect_request_finished(lambda request: "occurrences" in request.url):
        late[0].continue_()
    assert stored(page) == []
    expect(page.locator("#occurrences")).to_be_hidden()


def test_search_ignores_spelling_differences(editing):
    page = editing("गाँव ज़रा गांव सुन्दर जरा")
    for query, count in [("गांव", 2), ("जरा", 2), ("सुंदर", 1)]:
        press(page, "/")
        page.keyboard.insert_text(query)
        expect(page.locator("#search output")).to_have_text(f"{count} found")
        press(page, "Enter", "Escape")
    press(page, "p")
    assert stored(page) == [("PERSON", ["सुन्दर*"])]


def test_checks_are_fixed_or_dismissed_by_one_key_and_shown_on_submitting(editing):
    page = editing("[मीरा ने|P] गाया। किसान आए। उसने सुना।")
    expect(page.get_by_role("tab", name="Checks 1")).to_be_visible()
    press(page, "Control+Enter")
    button(page, "Go through them").click()
    expect(page.get_by_role("tab", name="Checks 3")).to_be_visible()
    press(page, "a", "r")
    page.wait_for_function("() => CSS.highlights.has('asked')")
    page.get_by_role("tab", name="History").click()
    assert not page.evaluate("CSS.highlights.has('asked')")
    assert stored(page) == [("PERSON", ["मीरा*"])]
    page.reload()
    press(page, "Control+Enter")
    expect(page.locator("#still-open li")).to_have_text(["Untagged pronoun: 1"])


def test_suggestions_are_answered_by_key_and_refresh_by_themselves(editing):
    page = editing(
        "[मोहन|P] आया। [गोपाल|P] बैठा। [वह|P] हँसा। [मोहन|P] गया। [गोपाल|P] सोया। मोहन उठा।"
    )
    press(page, "s")
    first = page.locator(".question h3").first
    expect(page.locator(".question", has_text="वह → P2 गोपाल")).to_be_visible()
    word(page, "वह").click()
    press(page, "Shift+A")
    assert stored(page)[0] == ("PERSON", ["मोहन*", "वह"])
    expect(first).to_have_text("मोहन → P1 मोहन")
    press(page, "k")
    expect(first).to_have_text("गोपाल → P2 गोपाल")
    word(page, "मोहन", 2).click()
    press(page, "p")
    expect(page.locator(".mention.suggested.chosen")).to_have_count(1)
    expect(page.locator("#inspector h2 > .words")).to_have_text("मोहन")

    press(page, "b")
    page.locator("#accept-all [name=percent]").fill("80")
    expect(page.locator("#accept-all output")).to_have_text("That makes 3 links.")
    press(page, "Enter")
    assert [len(mentions) for _, mentions in stored(page)] == [4, 2]
    press(page, "Control+z")
    assert len(stored(page)) == 5


def test_up_and_down_go_by_line_and_with_shift_by_sentence(editing):
    page = editing("राम सीता गीता। लव आया।\n\nराम मीरा गीता।")
    press(page, RIGHT, RIGHT, "ArrowDown", "p", "ArrowDown", "ArrowUp", "p", "Shift+ArrowDown", "p")
    assert [mentions for _, mentions in stored(page)] == [["सीता*"], ["लव*"], ["मीरा*"]]


def test_a_layer_opens_where_it_was_left(editing):
    page = editing("हवा चलती रही।\n\n" * 200 + "[मीरा|P] आई।")
    press(page, "]")
    page.reload()
    expect(page.locator(".mention.chosen")).to_be_in_viewport()


def test_arrows_pass_over_punctuation_and_a_line_of_dialogue_keeps_its_line(editing):
    page = editing("राम, “सीता” आए।\nलव आया।")
    press(page, RIGHT, RIGHT, "p", "Shift+ArrowDown", "p")
    assert [mentions for _, mentions in stored(page)] == [["सीता*"], ["लव*"]]
    assert word(page, "लव").bounding_box()["y"] > word(page, "राम").bounding_box()["y"] + 20


def test_words_that_a_file_wrapped_are_found_again(editing):
    page = editing("कल बाज़ार में, जब बहुत देर हो चुकी थी, हमें मिलीं [कमला\nजोशी|P]। कमला जोशी हँसीं।")
    press(page, "]", "/")
    expect(page.locator("#search output")).to_have_text("2 found")


def test_before_any_edit_the_recent_entities_are_those_last_mentioned(editing):
    page = editing("[मीरा|P] और [गीता|P] आईं। वह बैठी। [लता|P] उठी।")
    word(page, "वह").click()
    press(page, "Shift+Digit2")
    assert stored(page)[0] == ("PERSON", ["मीरा*", "वह"])


def test_entities_keep_their_numbers_through_a_reload(editing):
    page = editing("[मीरा|P] [गीता|P] लता")
    press(page, "]", "Delete")
    page.reload()
    expect(page.locator(".entity .tag")).to_have_text(["P2"])


def test_merging_entities_of_two_types_asks_which_is_right(editing):
    page = editing("[मीरा|P] [जयपुर|L] [पुलिस|O] [पुलिस|P]")
    press(page, "]", "m", "2", "Enter")
    press(page, "Escape")
    assert len(stored(page)) == 4
    press(page, "m", "2", "Enter")
    page.locator("#merging").get_by_role("button", name="Person").click()
    assert stored(page)[0] == ("PERSON", ["मीरा*", "जयपुर"])
    press(page, "]", "]", "t")
    expect(page.locator("#occurrences").get_by_role("checkbox")).not_to_be_checked()
    press(page, "Escape", "2", "Enter")
    page.locator("#merging").get_by_role("button", name="Organization").click()
    assert stored(page)[0] == ("ORGANIZATION", ["मीरा*", "जयपुर", "पुलिस"])
