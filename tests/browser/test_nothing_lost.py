from playwright.sync_api import expect

from tests.browser.editor import button, drawn, open_layer, post, press, saved, stored, tag, word
from tests.installations import QUICK_LOGINS, serving_demo
from tests.serving import free_port, serving
from tests.support import marked

TEXT = "मीरा गीता सीता वह"


def state(page):
    return page.locator("#save-state")


def versions(page):
    log = page.request.get("/api/v1/layers/" + page.url.split("/layers/")[1] + "operations/").json()
    return log["count"]


def test_saved_is_said_only_after_the_server_has_answered(editing):
    page, held = editing(TEXT), []
    page.route("**/operations/", lambda route: held.append(route))
    word(page, "मीरा").click()
    with page.expect_request("**/operations/"):
        page.keyboard.press("p")
    assert drawn(page) == ["मीरा:P1"]
    expect(state(page)).to_have_text("Saving…")
    held[0].continue_()
    saved(page)


def test_edits_made_while_the_server_is_down_outlive_a_reload_and_apply_once(
    log_in, demo_folder, tmp_path
):
    port = free_port()
    with serving_demo(demo_folder, tmp_path, "--no-workers", port=port) as server:
        page = open_layer(log_in("demo-manager", at=server), marked(TEXT))
        server.process.kill()
    url = page.url
    for key in ["ArrowRight", "p", "ArrowRight", "p", "Control+z", "ArrowRight", "1", "Enter", "c"]:
        page.keyboard.press(key)
    expect(state(page)).to_contain_text("keeping 5 edits")
    assert drawn(page) == ["मीरा:P1", "सीता:P1"]
    page.goto("about:blank")
    with serving(tmp_path, "--no-workers", port=port, **QUICK_LOGINS):
        page.goto(url)
        expect(page.locator(".mention")).to_have_count(2)
        assert stored(page) == [("PERSON", ["मीरा", "सीता*"])]
        page.reload()
        assert versions(page) == 5


def test_an_edit_whose_answer_was_lost_is_not_applied_twice(editing):
    page = editing("[मीरा|P] [गीता|P]")
    press(page, "]", "Delete", "]", "Delete")

    def lose_answer(route):
        route.fetch()
        route.abort()

    page.route("**/operations/", lose_answer, times=1)
    page.keyboard.press("Control+z")
    expect(state(page)).to_contain_text("Not saved")
    page.reload()
    assert stored(page) == [("PERSON", ["गीता*"])]
    assert drawn(page) == ["गीता:P2"]


def test_two_tabs_both_keep_their_edits(editing):
    first = editing(TEXT)
    second = first.context.new_page()
    second.goto(first.url)
    tag(first, "मीरा", "p")
    expect(second.locator(".mention")).to_have_count(1)
    tag(second, "गीता", "p")
    assert len(stored(first)) == versions(first) == 2


def test_a_second_browser_catches_up_and_keeps_its_edit(editing, log_in):
    first, second = editing(TEXT), log_in("demo-manager")
    second.goto(first.url)
    tag(first, "मीरा", "p")
    tag(second, "गीता", "l")
    assert drawn(second) == ["मीरा:P2", "गीता:L1"]
    press(first, "Control+z")
    expect(first.get_by_role("alert")).to_contain_text("Nothing was undone")
    assert len(stored(first)) == 2


def test_the_back_button_shows_the_latest_and_sends_what_was_waiting(editing):
    page = editing(TEXT)
    tag(page, "मीरा", "p")
    page.route("**/operations/", lambda route: route.abort())
    page.keyboard.press("ArrowRight")
    page.keyboard.press("p")
    page.locator(".brand").click()
    page.unroute("**/operations/")
    page.go_back()
    expect(page.locator(".mention")).to_have_count(2)
    assert len(stored(page)) == versions(page) == 2


def test_an_expired_login_holds_edits_until_the_person_is_back(editing, server):
    page = editing(TEXT)
    page.context.clear_cookies()
    word(page, "मीरा").click()
    page.keyboard.press("p")
    expect(state(page)).to_contain_text("Log in again")
    other = page.context.new_page()
    other.goto("/")
    other.get_by_label("Username").fill("demo-manager")
    other.get_by_label("Password").fill(server.logins["demo-manager"])
    other.keyboard.press("Enter")
    assert stored(page) == [("PERSON", ["मीरा*"])]


def test_a_burst_of_keys_is_applied_in_order(editing):
    page = editing(" ".join(["राम"] * 21))
    press(page, "ArrowRight", "p", *["ArrowRight", "Shift+Digit1"] * 20, "c", "l")
    assert stored(page) == [("LOCATION", ["राम"] * 20 + ["राम*"])]
    assert versions(page) == 23


def test_edits_that_a_submitted_layer_cannot_take_are_told_of_and_kept(editing):
    page = editing("[मीरा|P] गीता")
    page.route("**/operations/", lambda route: route.abort())
    word(page, "गीता").click()
    page.keyboard.press("p")
    layer = "/api/v1/layers/" + page.url.split("/layers/")[1]
    post(page, f"{layer}submit/", data={"version": page.request.get(layer).json()["version"]})
    page.reload()
    expect(page.locator("#unsent")).to_contain_text("keeping 1 edit")
    expect(page.locator("#unsent li")).to_have_text("Tag “गीता” as Person.")
    page.unroute("**/operations/")
    post(page, f"{layer}withdraw/")
    page.reload()
    expect(page.locator(".mention")).to_have_count(2)
    assert len(stored(page)) == 2


def test_a_waiting_edit_that_is_refused_stays_listed_until_it_is_seen(editing):
    page = editing("[मीरा|P] गीता")
    page.route("**/operations/", lambda route: route.abort())
    for key in ["]", "ArrowRight", "1", "Enter"]:
        page.keyboard.press(key)
    layer = "/api/v1/layers/" + page.url.split("/layers/")[1]
    now = page.request.get(layer).json()
    removal = {"op": "remove_mention", "mention": now["mentions"][0]["id"]}
    elsewhere = {"key": "elsewhere", "version": now["version"], "command": removal}
    post(page, f"{layer}operations/", data=elsewhere)
    page.unroute("**/operations/")
    for _ in range(2):
        page.reload()
        expect(page.locator("#unsent li")).to_contain_text("Tag “गीता”.")
    page.get_by_role("button", name="Forget them").click()
    expect(page.locator("#unsent")).to_be_hidden()
    assert stored(page) == []


def cut_off(target):
    target.route("**/api/v1/**", lambda route: route.abort())


def layer_state(page):
    return page.request.get("/api/v1/layers/" + page.url.split("/layers/")[1]).json()["state"]


def test_an_undo_left_by_a_closed_tab_takes_back_its_own_edit(editing):
    first = editing(TEXT)
    second = first.context.new_page()
    second.goto(first.url)
    tag(second, "मीरा", "p")
    second.reload()
    cut_off(first.context)
    second.keyboard.press("Control+z")
    assert drawn(second) == []
    expect(state(second)).to_contain_text("keeping 1 edit")  # so no request is under way
    second.close()
    expect(state(first)).to_contain_text("keeping 1 edit")
    word(first, "गीता").click()
    for key in ["p", "p", "l", "l", "Control+z"]:
        first.keyboard.press(key)
    assert drawn(first) == ["गीता:P2"]
    first.context.unroute("**/api/v1/**")
    assert stored(first) == [("PERSON", ["गीता*"])]


def test_a_waiting_submit_is_cancelled_by_not_yet_and_otherwise_sent(editing):
    page = editing(TEXT)
    layer = "/api/v1/layers/" + page.url.split("/layers/")[1]
    for words, cancelled in [("मीरा", True), ("गीता", False)]:
        cut_off(page)
        word(page, words).click()
        page.keyboard.press("p")
        page.keyboard.press("Control+Enter")
        page.locator("#finish .primary").click()
        expect(page.locator("#finish")).to_contain_text("waits until your edits are saved")
        if cancelled:
            button(page, "Not yet").click()
        page.unroute("**/api/v1/**")
        if cancelled:
            saved(page)
            assert layer_state(page) == "open"
    expect(page.get_by_role("heading", name="Make this the gold?")).to_be_visible()
    sent = page.request.get(layer).json()
    assert (sent["state"], len(sent["mentions"])) == ("submitted", 2)


def test_a_waiting_submit_is_not_sent_if_an_edit_before_it_is_refused(editing):
    page = editing("[मीरा|P] गीता")
    refusal = {"status": 400, "json": {"code": "invalid", "detail": "No."}}
    cut_off(page)
    for key in ["]", "l", "Control+Enter"]:
        page.keyboard.press(key)
    page.locator("#finish .primary").click()
    page.route("**/operations/", lambda route: route.fulfill(**refusal))
    expect(page.locator("#toast")).to_contain_text("it was not sent")
    saved(page)
    assert layer_state(page) == "open"


def test_a_submit_that_has_left_does_not_offer_to_be_cancelled(editing):
    page, held = editing("[मीरा|P] गीता"), []
    page.route("**/submit/", lambda route: held.append(route))
    page.keyboard.press("Control+Enter")
    with page.expect_request("**/submit/"):
        page.locator("#finish .primary").click()
    page.keyboard.press("Escape")
    expect(button(page, "Not yet")).to_be_disabled()
    held[0].abort()
    button(page, "Not yet").click()
    expect(page.locator("#finish")).to_be_hidden()


def test_the_notice_of_unsent_edits_shows_wherever_the_layer_opens(editing):
    page = editing("हवा चलती रही।\n\n" * 200 + "[मीरा|P] आई।")
    cut_off(page)
    page.keyboard.press("]")
    page.keyboard.press("l")
    layer = "/api/v1/layers/" + page.url.split("/layers/")[1]
    post(page, f"{layer}submit/", data={"version": page.request.get(layer).json()["version"]})
    page.reload()
    expect(page.locator(".mention.chosen")).to_be_in_viewport()
    expect(page.locator("#unsent")).to_be_in_viewport(ratio=1)
