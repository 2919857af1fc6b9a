from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.editor import button

ARTICLE = """फ़िरोज़ का बचपन[संपादित करें]

फ़िरोज़ एक छोटे गाँव में पैदा हुआ।[1] फिरोज के पिता नाव चलाते थे[२] उनकी माँ पढ़ाती थीं।

• बाद में फ़िरोज़ जयपूर गया।[उद्धरण चाहिए] जयपूर में उसने दुकान खोली।
"""


def check(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert serious_violations(page) == []


def test_a_text_is_previewed_corrected_and_found(log_in):
    page = log_in("demo-manager")
    page.get_by_role("link", name="New project").click()
    page.get_by_label("Name").fill("Articles")
    button(page, "Create project").click()
    page.get_by_role("link", name="Add texts").click()
    page.get_by_label("Title").fill("फ़िरोज़")
    page.get_by_label("Text", exact=True).fill(ARTICLE)
    button(page, "Add to project").click()
    expect(page.locator(".sentences")).to_contain_text("[")
    page.get_by_label("Remove reference numbers (3)").check()
    page.get_by_label("Remove edit links (1)").check()
    expect(page.locator("del")).to_have_count(4)
    expect(page.locator(".sentences")).not_to_contain_text("[")
    check(page)
    button(page, "Import").click()

    page.get_by_role("link", name="Correct the text").click()
    page.get_by_role("link", name="जयपूर").first.click()
    page.get_by_label("Correct to").fill("जयपुर")
    check(page)
    button(page, "Correct all 2").click()
    expect(page.get_by_role("status")).to_contain_text("in 2 places")
    page.get_by_role("link", name="Names").click()
    expect(page.get_by_role("radio", name="फ़िरोज़")).to_be_checked()
    check(page)
    button(page, "Use one spelling").click()
    expect(page.get_by_text("No variants found")).to_be_visible()
    page.get_by_role("link", name="Sentences").click()
    button(page, "उनकी").click()
    expect(page.locator(".sentences li")).to_have_count(6)
    check(page)
    page.get_by_role("link", name="History").click()
    expect(page.locator("tbody tr")).to_have_count(4)
    check(page)

    page.get_by_role("link", name="Articles").click()
    page.get_by_role("link", name="Search").click()
    page.get_by_label("Words to find").fill("फिरोज")
    button(page, "Search").click()
    expect(page.locator("mark")).to_have_count(4)
    check(page)
    page.get_by_role("link", name="Sentence 5").click()
    expect(page.locator(":target")).to_contain_text("• बाद में फ़िरोज़ जयपुर गया")
    check(page)
