"""An Urdu project, from choosing its language to tagging by keyboard."""

from playwright.sync_api import expect

from tests.browser.editor import button, press, stored, word


def test_the_text_runs_right_to_left_and_the_arrows_follow_it(editing):
    page = editing("کریم بخش ملتان سے آیا۔ وہ خوش تھا۔", "ur")
    first, second = (word(page, one).bounding_box() for one in ("کریم", "بخش"))
    frame = page.locator("#text").bounding_box()
    assert frame["x"] + frame["width"] - 2 < first["x"] + first["width"]
    assert second["x"] < first["x"]

    word(page, "بخش").click()
    press(page, "ArrowRight", "Shift+ArrowLeft", "p", "ArrowLeft", "l", "Control+Shift+ArrowLeft")
    assert stored(page) == [("PERSON", ["کریم بخش*"]), ("LOCATION", ["ملتان سے*"])]
    expect(page.get_by_label("End earlier")).to_have_text("›")
    page.get_by_label("End earlier").click()
    assert stored(page)[1] == ("LOCATION", ["ملتان*"])

    press(page, "s")
    expect(page.locator("#resolver")).to_contain_text("untested for this language")
    expect(page.locator("#suggestions .question").first).to_contain_text("وہ")
    expect(page.locator(".work")).not_to_contain_text("%", use_inner_text=True)
    page.keyboard.press("b")
    expect(page.locator("#accept-all [name=unscored]")).to_be_visible()
    expect(page.locator("#accept-all [name=percent]")).to_be_hidden()

    page.goto("/projects/new/")
    page.get_by_label("Name").fill("Stories")
    page.get_by_label("Search").fill("தமி")
    button(page, "Create project").click()
    expect(page.locator("h1")).to_have_text("Stories Tamil")
