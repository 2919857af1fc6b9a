import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from annotator.pages.urls import urlpatterns
from tests.browser.accessibility import serious_violations
from tests.browser.editor import button, post, press
from tests.installations import serving_demo

DOUBLY_ANNOTATED = 3  # the demo's third document


@pytest.fixture(scope="module")
def server(demo_folder, tmp_path_factory):
    """These tests change the demo's projects, and name their rows by number."""
    with serving_demo(demo_folder, tmp_path_factory.mktemp("data")) as running:
        yield running


def assert_usable(page, where):
    assert serious_violations(page) == [], where
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), where


def test_the_check_sees_a_violation(chromium):
    page = chromium.new_page()
    page.set_content("<html lang=en><title>A</title><button></button>")
    assert serious_violations(page) == [["button-name", "<button></button>"]]
    assert serious_violations(page, runOnly=["color-contrast"]) == []
    page.close()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_editor_has_no_serious_violation(editing, theme):
    page = editing("[[जयपुर|L] पुलिस|O] ने [मोहन|P:a] को बुलाया। [वह|P:a] आया। [मोहन|P] हँसा। किसान गए।")
    page.emulate_media(color_scheme=theme)
    press(page, "s")
    expect(page.locator("#suggestions .question").first).to_be_visible()
    for keys in (["j"], ["h"], ["g"], ["Escape", "Shift+Slash"], ["Escape", "Control+Enter"]):
        press(page, *keys)
        assert_usable(page, keys)


def test_no_page_has_a_serious_violation(log_in):
    author = log_in("demo-annotator1")
    author.goto("/layers/1/")
    press(author, "Control+Enter")
    button(author, "Submit layer").click()
    author.wait_for_url("**/documents/*/")
    page = log_in("demo-manager")
    page.goto("/layers/1/")
    button(page, "Verify").click()
    page.locator(".checking").wait_for()
    version = page.request.get("/api/v1/layers/" + page.url.split("/layers/")[1]).json()["version"]
    mention = page.locator("#review [data-select]").first.get_attribute("data-select")
    doubt = {"version": version, "mention": mention, "note": "Is it?", "hard": True}
    assert post(page, "/api/v1/reviews/1/disputes/", data=doubt)["hard"]
    assert post(page, f"/api/v1/documents/{DOUBLY_ANNOTATED}/adjudications/")["open"]
    addresses = [page.url, "/nowhere/", f"/documents/{DOUBLY_ANNOTATED}/agreement/"]
    addresses += [re.sub("<.*?>", "1", f"/{route.pattern}") for route in urlpatterns]
    checked, refusals = 0, Counter()
    for address in addresses:
        response = page.request.get(address)
        # Half of the routes refuse a GET, each status with one page, so a few of those will do.
        refusals[response.status] += not response.ok
        if "<html" in response.text() and refusals[response.status] <= 3:
            # The languages take turns too, since each has words of other lengths.
            language = ("en", "hi", "bn")[checked % 3]
            page.set_extra_http_headers({"Accept-Language": language})
            page.goto(address)
            # The themes differ only in colours, which the pages share, so they take turns.
            page.emulate_media(color_scheme=("light", "dark")[checked % 2])
            assert_usable(page, address)
            if not page.locator("#text").count():  # the editor is for tablets and larger screens
                page.set_viewport_size({"width": 375, "height": 720})
                assert page.evaluate("document.documentElement.scrollWidth") == 375, address
                page.set_viewport_size({"width": 1280, "height": 720})
            checked += 1
    assert checked >= 45


def test_theme_and_text_size_are_remembered(editing):
    page = editing("मीरा आई।")

    def look():
        return page.locator("#text").evaluate(
            "t => [getComputedStyle(t).color, getComputedStyle(t).fontSize]"
        )

    before = look()
    page.get_by_text("demo-manager").click()
    page.get_by_label("Theme").select_option("dark")
    page.get_by_label("Text size").select_option("large")
    page.reload()
    assert all(old != new for old, new in zip(before, look(), strict=True))
