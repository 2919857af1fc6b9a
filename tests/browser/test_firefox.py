from tests.browser.editor import stored
from tests.browser.firefox import running_firefox

RIGHT, ENTER = "\ue014", "\ue006"


def word(text):
    return f"//*[@class='word'][.='{text}']"


def test_a_text_is_tagged_by_mouse_and_keys_in_firefox(editing, server, tmp_path):
    page = editing("कमला जोशी आईं। वे बैठीं।\n\n" + "हवा चली।\n\n" * 60 + "किसान आए।")
    with running_firefox(tmp_path) as firefox:
        firefox.send("Navigate", url=f"{server.url}/login/")
        for cookie in page.context.cookies():
            firefox.send("AddCookie", cookie={"name": cookie["name"], "value": cookie["value"]})
        firefox.send("Navigate", url=page.url)
        firefox.drag(word("कमला"), word("जोशी"))
        firefox.wait_for("CSS.highlights.has('selected')")
        firefox.press(["p", RIGHT, RIGHT, "1", ENTER])
        firefox.wait_for("document.querySelectorAll('.mention').length === 2")

        # A far paragraph has words only once the browser has said that it is near.
        last = "document.querySelector('#text > :last-child > :last-child')"
        firefox.scroll_to(last)
        firefox.click(word("किसान"))
        firefox.wait_for("document.querySelector('#inspector h2')?.textContent === 'किसान'")
        firefox.click("//*[@id='inspector']//button[starts-with(., 'Person')]")
        firefox.wait_for("document.querySelectorAll('.mention').length === 3")
        firefox.wait_for("document.getElementById('save-state').textContent === 'Saved'")
    assert stored(page) == [("PERSON", ["कमला जोशी*", "वे"]), ("PERSON", ["किसान*"])]
