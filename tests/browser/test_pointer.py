"""The editor without a keyboard, on small screens, and in a browser that is too old."""

from playwright.sync_api import expect

from tests.browser.editor import button, csrf_header, open_layer, post, press, stored, word
from tests.support import marked

SMALL_TARGETS = """() => [...document.querySelectorAll("button, summary, select, input")]
  .filter((control) => control.checkVisibility())
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML)"""
SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(
  ".inspector, .panel")].some((box) => box.scrollWidth > box.clientWidth)"""


def logged_in(context, server):
    page = context.new_page()
    page.request.get("/login/")
    form = {"username": "demo-manager", "password": server.logins["demo-manager"]}
    page.request.post("/login/", form=form, headers=csrf_header(page), max_redirects=0)
    return page


def swipe(page, first, last):
    page.evaluate("document.fonts.ready.then(() => null)")
    session = page.context.new_cdp_session(page)
    start, end = first.bounding_box(), last.bounding_box()
    y = start["y"] + start["height"] / 2
    left, right = start["x"] + 3, end["x"] + end["width"] - 3
    for kind, x in [("touchStart", left), ("touchMove", (left + right) / 2), ("touchMove", right)]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(200)  # a finger that lifts while moving flings, and the next tap is lost
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_text_is_tagged_by_touch_on_a_tablet_and_fits_a_phone(chromium, server):
    size = {"width": 820, "height": 1180}
    with chromium.new_context(viewport=size, has_touch=True, base_url=server.url) as context:
        page = open_layer(logged_in(context, server), marked("कमला जोशी आईं। [दीदी|P] बैठीं।"))
        tools, entities = page.locator("#inspector"), page.locator("#entity-panel")
        swipe(page, word(page, "कमला"), word(page, "जोशी"))
        expect(tools.locator("h2 > .words")).to_have_text("कमला जोशी")
        button(tools, "Person").tap()
        expect(page.locator(".mention")).to_have_count(2)
        page.locator(".folds").get_by_text("Entities").tap()
        expect(entities).to_be_hidden()
        word(page, "दीदी").tap()
        expect(tools.locator("h2 > .words")).to_have_text("दीदी")
        button(tools, "Merge").tap()
        expect(entities).to_contain_text("Which entity is the same as P1 दीदी?")
        assert page.evaluate(SMALL_TARGETS) == []
        button(entities, "Cancel").tap()
        expect(entities).to_be_hidden()

        page.set_viewport_size({"width": 375, "height": 667})
        assert not page.evaluate(SCROLLS_SIDEWAYS)
        button(tools, "Merge").tap()
        entities.get_by_text("कमला जोशी").tap()
        assert stored(page) == [("PERSON", ["कमला जोशी*", "दीदी"])]


def test_modes_and_menus_end_and_a_further_part_keeps_the_first(editing):
    page = editing("[बहादुर|P] आया। [गीता|P] आई। बूढ़ा और किसान बैठे।")
    question, tools = page.locator("#choosing"), page.locator("#inspector")
    press(page, "]", "u")
    expect(question).to_contain_text("Who is one of P1 बहादुर?")
    word(page, "गीता").click()
    expect(question).to_be_hidden()
    press(page, "e")
    page.keyboard.insert_text("bahadur")
    expect(page.locator(".entity .words")).to_have_text(["बहादुर"])
    page.keyboard.insert_text("ji")
    expect(page.locator("#no-match")).to_have_text("No entity matches “bahadurji”.")
    press(page, "Escape")

    page.get_by_text("Export", exact=True).click()
    press(page, "Escape")
    expect(page.locator(".menu[open]")).to_have_count(0)
    expect(page.locator(".mention.chosen")).to_have_text("गीता")

    press(page, "s")
    expect(page.locator(".proposed", has_text="किसान")).to_be_visible()
    word(page, "और").click()
    button(tools, "Join a further part").click()
    expect(tools).to_contain_text("Select the further part")
    word(page, "किसान").click()
    button(tools, "Person").click()
    assert stored(page)[-1] == ("PERSON", ["और … किसान*"])


def test_checks_keep_to_what_was_read_and_ask_who_a_pronoun_is(editing):
    page = editing("मीरा आई। उसने गाया। गीता हँसी। किसान आए। उसे देखो। लता गई।")
    count, card = (page.locator(s) for s in ("[aria-controls=problems] .count", "#problems h3"))
    far = {"op": "add_mention", "spans": [[51, 54]], "text": "लता", "type": "PERSON"}
    layer = "/api/v1/layers/" + page.url.split("/layers/")[1]
    version = page.request.get(layer).json()["version"]
    post(page, f"{layer}operations/", data={"key": "k", "version": version, "command": far})
    page.reload()
    press(page, "Control+Enter")
    expect(page.locator("#still-open li")).to_have_count(2)
    expect(page.locator(".mention")).to_have_text(["लता"])
    expect(count).to_have_text("")

    press(page, "Escape")
    for name in ("मीरा", "गीता"):
        word(page, name).click()
        press(page, "p")
    page.get_by_role("tab", name="Checks").click()
    expect(card).to_have_text(["Untagged pronoun"])
    press(page, "a")
    expect(page.locator("#choosing")).to_contain_text("Who is उसने?")
    press(page, "2", "Enter")
    assert stored(page)[0] == ("PERSON", ["मीरा*", "उसने"])

    press(page, "Control+z")
    expect(count).to_have_text("1")
    press(page, "s")
    expect(page.locator(".proposed", has_text="उसने")).to_be_visible()
    expect(count).to_have_text("")


def test_a_browser_that_cannot_run_the_editor_is_told_so(chromium, server):
    with chromium.new_context(base_url=server.url) as context:
        page = open_layer(logged_in(context, server), marked("मीरा आई।"))
        told = page.get_by_text("This browser cannot run the editor")
        expect(told).to_be_hidden()
        page.add_init_script("delete Intl.Segmenter")
        page.reload()
        expect(told).to_be_visible()
        expect(page.locator("#save-state")).to_be_hidden()
