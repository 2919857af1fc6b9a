import json

import udapi
from playwright.sync_api import expect

from tests.browser.editor import button, drag, press, stored, tag, word

STORY = "कमला जोशी अध्यापिका थीं। उन्होंने जयपुर पुलिस को बुलाया। गोपाल आया। गोपाल हँसा।"


def test_from_raw_text_to_a_verified_gold_file(log_in, tmp_path):
    # Import
    manager = log_in("demo-manager")
    manager.get_by_role("link", name="New project").click()
    manager.get_by_label("Name").fill("Stories")
    button(manager, "Create project").click()
    manager.get_by_role("link", name="Team").click()
    manager.get_by_role("link", name="Members").click()
    for name, role in [
        ("demo-annotator1", "annotator"),
        ("demo-annotator2", "annotator"),
        ("checker", "reviewer"),
    ]:
        manager.get_by_label("Username").fill(name)
        manager.get_by_label("Role", exact=True).select_option(role)
        manager.get_by_label("Create this account").set_checked(name == "checker")
        button(manager, "Add member").click()
        expect(manager.get_by_role("cell", name=name, exact=True)).to_be_visible()
    password = manager.locator("#new-password").inner_text()
    manager.get_by_role("link", name="Texts", exact=True).click()
    manager.get_by_role("link", name="Add texts").click()
    (tmp_path / "story.txt").write_text(STORY, encoding="utf-8")
    manager.get_by_label("Files").set_input_files(tmp_path / "story.txt")
    button(manager, "Add to project").click()
    expect(manager.locator(".sentences li")).to_have_count(4)
    button(manager, "Import").click()
    manager.wait_for_url("**/documents/*/")
    expect(manager.locator(".sentences li")).to_have_count(4)
    document = manager.url

    # Tag
    author = log_in("demo-annotator1")
    author.goto(document)
    button(author, "Annotate").click()
    word(author, "कमला").wait_for()
    press(author, "g")
    expect(author.get_by_role("heading", name="Tagging guidelines")).to_be_visible()
    press(author, "Escape")
    drag(author, word(author, "कमला"), word(author, "जोशी"))
    button(author, "Person").click()
    word(author, "उन्होंने").click()
    button(author, "Add").click()
    drag(author, word(author, "जयपुर"), word(author, "पुलिस"))
    press(author, "o")
    author.keyboard.press("Escape")
    word(author, "जयपुर").dblclick()
    press(author, "l")
    expect(author.locator(".mention .mention")).to_have_text("जयपुर")
    for text, nth in [("अध्यापिका", 0), ("गोपाल", 0), ("गोपाल", 1)]:
        tag(author, text, "p", nth)

    # Propose
    word(author, "अध्यापिका").click()
    button(author, "Suggest").click()
    author.get_by_role("checkbox", name="Mentions").uncheck()
    copula = author.locator(".question", has_text="अध्यापिका → P1 कमला जोशी")
    expect(copula).to_contain_text("The sentence says that")
    expect(copula.locator(".probability")).to_contain_text("%")
    button(copula, "Accept").click()
    names = author.locator(".question", has_text="गोपाल → P5 गोपाल")
    button(names, "Reject").click()
    with author.expect_response(
        lambda response: response.request.method == "POST" and "suggestions" in response.url
    ):
        press(author, "s")
    expect(button(author, "Suggest")).to_be_visible()
    expect(names).to_have_count(0)
    author.reload()
    assert stored(author) == [
        ("PERSON", ["कमला जोशी*", "अध्यापिका", "उन्होंने"]),
        ("ORGANIZATION", ["जयपुर पुलिस*"]),
        ("LOCATION", ["जयपुर*"]),
        ("PERSON", ["गोपाल*"]),
        ("PERSON", ["गोपाल*"]),
    ]
    button(author, "Submit").click()
    button(author, "Submit layer").click()
    expect(author.get_by_text("Waiting for another member")).to_be_visible()

    # Verify
    reviewer = log_in("checker", password)
    reviewer.get_by_role("link", name="Stories").click()
    late = []
    reviewer.route("**/panel/*", lambda route: late.append(route), times=1)
    with reviewer.expect_request("**/panel/*"):
        button(reviewer, "Verify").click()
    word(reviewer, "गोपाल", 1).click()
    late[0].continue_()  # the panel comes after the click, and leaves the selection where it is
    reviewer.locator(".checking").wait_for()
    reviewer.keyboard.press("e")
    reviewer.keyboard.type("4")
    press(reviewer, "Enter")
    undo = "Control+z"
    for checked, key in zip((1, 4, 5, 4, 1, 4, 5, 6), ("v", "v", undo, undo, *"vvvv"), strict=True):
        expect(reviewer.locator("#review")).to_contain_text(f"{checked} of 7 mentions checked")
        press(reviewer, key)
    button(reviewer, "Approve or return").click()
    reviewer.get_by_role("button", name="Approve", exact=True).click()
    expect(reviewer.get_by_text("becomes gold when the last one is settled")).to_be_visible()
    author.locator(".crumbs").get_by_role("link", name="Stories").click()
    author.get_by_role("link", name="See the disputes").click()
    expect(author.locator(".dispute")).to_contain_text("Moved to the entity “गोपाल”.")
    author.keyboard.press("r")
    author.keyboard.type("Ah, a slip.")
    with author.expect_navigation():
        author.keyboard.press("Control+Enter")
    expect(author.locator(".dispute")).to_contain_text("Ah, a slip.")
    author.keyboard.press("a")
    expect(author.get_by_text("Download gold")).to_be_visible()

    second = log_in("demo-annotator2")
    second.goto(document)
    second.on("dialog", lambda question: question.accept())
    button(second, "Annotate").click()
    tag(second, "गोपाल", "p")
    button(second, "Submit").click()
    button(second, "Submit layer").click()
    second.get_by_role("link", name="Agreement").click()
    expect(second.locator("[data-measure=mentions]")).to_have_text("25.0")

    # Export
    def download(title):
        manager.get_by_text("Download gold").click()
        with manager.expect_download() as started:
            manager.get_by_role("link", name=title).click()
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    manager.reload()
    gold = udapi.Document(str(download("CorefUD CoNLL-U")))
    assert [(entity.etype, len(entity.mentions)) for entity in gold.coref_entities] == [
        ("person", 3),
        ("organization", 1),
        ("place", 1),
        ("person", 2),
    ]
    [exported] = json.loads(download("Paatra JSON").read_bytes())["documents"]
    assert exported["metadata"]["verified_by"] == "checker"
