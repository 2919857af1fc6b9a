"""The scripts write part of each page, so only a browser sees all of its words."""

from playwright.sync_api import expect

from tests.browser.editor import csrf_header, post, word
from tests.pseudolocale import CODE, english_in

# Notes every word that the page ever holds, shown or in a closed dialog, and each native prompt.
_WATCH = """
const note = (node) => {
  if (node.nodeType === Node.TEXT_NODE) {
    if (!node.parentElement?.closest("script, kbd, code, .languages")) seen.add(node.data);
    return;
  }
  for (const name of ["aria-label", "title", "placeholder", "data-label", "data-suggested"]) {
    seen.add(node.getAttribute?.(name) ?? "");
  }
  node.childNodes.forEach(note);
};
window.seen = new Set();
new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) {
    (type === "childList" ? addedNodes : [target]).forEach(note);
  }
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""
STORY = (
    "[[जयपुर|L] पुलिस|O] ने [मोहन|P:a] को बुलाया। [वह|P:a] आया। [मोहन ने|P] कहा, “मैं जाता हूँ।” "
    "सीता आई। वह हँसी। मोहन गया। किसान गए।"
)


def with_everything(page, project):
    page.request.patch(
        project, data={"speakers": True, "dropped_pronouns": True}, headers=csrf_header(page)
    )
    gender = {"name": "gender", "of": "entity", "form": "choice"}
    assert "code" not in post(
        page,
        f"{project}scheme/define-attribute/",
        data=gender | {"choices": ["feminine", "masculine"]},
    )


def test_the_editor_shows_no_unmarked_english(editing, server):
    page = editing(STORY, prepare=with_everything)
    page.context.add_cookies([{"name": "django_language", "value": CODE, "url": server.url}])
    page.add_init_script(_WATCH)
    page.reload()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("#save-state")).to_have_text("ⓢⓐⓥⓔⓓ")

    word(page, "सीता").wait_for()
    press("s")
    expect(page.locator("#suggestions .question").first).to_be_visible()
    press("j", "a", "j", "r", "j", "w", "Enter", "h", "h", "a", "Escape")
    page.locator("#text .mention").first.click()
    press("Backslash", "Escape", "Shift+Backslash", "m", "2", "Enter", "Escape", "u", "Escape")
    word(page, "गया").click()
    press("Digit0", "Escape", "Escape")
    word(page, "जाता").click()
    press("Quote", "Semicolon", "Escape", "Escape")
    word(page, "किसान").click()
    press("p", "t", "Escape", "Control+z", "Slash", "Escape", "Shift+Slash", "Escape")
    for tab in page.get_by_role("tab").all():
        tab.click()
    expect(page.locator("#history li").first).to_be_visible()
    press("Control+Enter", "Escape")
    page.route("**/operations/", lambda route: route.abort())
    word(page, "गए").click()
    page.keyboard.press("l")
    expect(page.locator("#save-state")).not_to_have_text("ⓢⓐⓥⓔⓓ")

    seen = page.evaluate("[...seen]")
    assert len(seen) > 300
    assert {one for one in seen if english_in(one) - {"Test", "story"}} == set()


def test_the_language_is_the_browsers_until_a_person_chooses(new_window, server):
    page = new_window(server, locale="bn-BD")
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "bn")
    page.get_by_role("button", name="हिन्दी").click()
    expect(page.get_by_role("heading", name="लॉग इन")).to_be_visible()
    assert page.evaluate("gettext('Person')") == "व्यक्ति"
