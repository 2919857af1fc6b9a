from playwright.sync_api import expect

from tests.browser.editor import button


def test_a_newcomer_joins_by_a_link_and_tries_the_api_in_its_reference(log_in):
    page = log_in("demo-manager")
    page.goto("/projects/1/members/")
    button(page, "Make link").click()
    link = page.locator("#new-link").inner_text()
    page.context.clear_cookies()

    page.goto(link)
    page.get_by_label("Username").fill("मीरा")
    page.get_by_label("New password").fill("river ferry kite")
    page.get_by_label("The same again").fill("river ferry kite")
    button(page, "Create account and join").click()
    expect(page.get_by_text("You have joined")).to_be_visible()

    page.goto("/api/v1/docs/#/account/post_tokens")
    button(page, "Try it out").click()
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"beginning"')
