import pytest
from playwright.sync_api import expect, sync_playwright

from tests import pseudolocale
from tests.browser.chromium import launch
from tests.browser.editor import open_layer, sign_in
from tests.installations import serving_demo
from tests.support import marked

expect.set_options(timeout=30_000)


# Playwright holds an event loop, beside which Django refuses to query: so not for the session.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(demo_folder, tmp_path_factory):
    """Tests share it, so each makes a project of its own."""
    pseudolocale.write(locale := tmp_path_factory.mktemp("locale"))
    data = tmp_path_factory.mktemp("data")
    with serving_demo(demo_folder, data, PAATRA_TEST_PSEUDOLOCALE=str(locale)) as running:
        yield running


@pytest.fixture
def new_window(chromium):
    """Opens a window on a server. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def new_window(at, locale="en-GB"):
        contexts.append(
            chromium.new_context(
                viewport={"width": 1280, "height": 720}, base_url=at.url, locale=locale
            )
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda m: "Content Security" in m.text and errors.append(m.text))
        return page

    yield new_window
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def log_in(new_window, server):
    """Opens a window, and logs in as a person does."""

    def log_in(name, password=None, at=server):
        page = new_window(at)
        page.goto("/")
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(password or at.logins[name])
        page.get_by_role("button", name="Log in").click()
        expect(page.get_by_role("heading", name="Your projects")).to_be_visible()
        return page

    return log_in


@pytest.fixture
def editing(new_window, server):
    """Opens the editor on a new document, whose text may have mentions marked in it."""

    def editing(text, language="hi", annotator=None, prepare=None):
        page = new_window(server)
        sign_in(page, "demo-manager", server.logins["demo-manager"])
        login = annotator and (annotator, server.logins[annotator])
        return open_layer(page, marked(text, language), login, prepare)

    return editing
