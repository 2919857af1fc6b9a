from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.editor import sign_in


def test_the_demos_pictures_lead_to_the_text_and_are_saved_with_their_fonts(new_window, server):
    page = new_window(server)
    sign_in(page, "demo-reviewer", server.logins["demo-reviewer"])
    page.goto("/works/1/network/")
    speech = page.locator("section", has_text="Who speaks to whom")
    expect(speech.locator(".edge")).to_have_count(speech.locator("tbody tr").count())

    speech.get_by_text("Download").click()
    with page.expect_download() as saved:
        speech.get_by_role("button", name="SVG").click()
    file = ElementTree.parse(saved.value.path())
    assert {"हरिप्रसाद", "चौकीदार"} < {text.text for text in file.iterfind(".//{*}text")}
    assert file.findtext("{*}style").count("data:font/woff2;base64,d09GMg") == 2
    assert all(link.get("href").startswith(server.url) for link in file.iterfind(".//{*}a"))

    speech.locator(".edge", has_text="लुहार → इमरान").locator(".tip").click()
    expect(page.locator("mark")).to_have_text("“तू तो कारीगर बनेगा।”")
    page.go_back()
    page.locator(".node", has_text="मुन्नी").first.locator("circle").click()
    page.locator(".cell").last.click()
    expect(page.locator("li:target")).to_contain_text("मुन्नी ने गौरी का हाथ पकड़ा")
