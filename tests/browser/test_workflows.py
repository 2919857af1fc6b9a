"""Both ways to gold, each as far as a release."""

import zipfile

from playwright.sync_api import expect

from tests.browser.editor import button, post, press, tag, word
from tests.support import chains, read_file

TEXT = "मीरा जयपुर आई। उसने गोपाल को बुलाया। गोपाल हँसा। घर बड़ा था।"
TEAM = {"demo-annotator1": "annotator", "demo-annotator2": "annotator", "demo-reviewer": "reviewer"}


def new_project(manager, name, workflow):
    given = {"name": name, "language": "hi", "workflow": workflow}
    pk = post(manager, "/api/v1/projects/", data=given)["id"]
    for username, role in TEAM.items():
        post(manager, f"/api/v1/projects/{pk}/members/", data={"username": username, "role": role})
    file = {"name": f"{name}.txt", "mimeType": "text/plain", "buffer": TEXT.encode()}
    post(manager, f"/api/v1/projects/{pk}/documents/", multipart={"file": file})
    return f"/projects/{pk}/"


def open_task(page, project, name):
    page.goto(project)
    page.locator(".todo").get_by_text(name, exact=True).click()


def put(page, text, number, nth=0):
    word(page, text, nth).click()
    press(page, str(number), "Enter")


def submit(page):
    press(page, "Control+Enter")
    button(page, "Submit layer").click()
    page.wait_for_url("**/documents/*/")


def by_key(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def released(manager, project, tmp_path):
    """The words of each entity in the release, and its data card."""
    manager.goto(f"{project}releases/")
    manager.get_by_label("Version").fill("1.0")
    manager.get_by_label("Licence").fill("CC0")
    button(manager, "Release").click()
    with manager.expect_download() as started:
        manager.get_by_role("link", name="Download").click()
    started.value.save_as(tmp_path / "release.zip")
    with zipfile.ZipFile(tmp_path / "release.zip") as archive:
        files = {name.rpartition("/")[2]: archive.read(name) for name in archive.namelist()}
    (tmp_path / "train.json").write_bytes(files["train.json"])
    [document] = read_file(tmp_path / "train.json").documents
    return chains(document), files["README.md"].decode()


def test_cross_verification_by_keyboard_with_a_hard_case(log_in, tmp_path):
    manager, author, other, reviewer = map(log_in, ("demo-manager", *TEAM))
    project = new_project(manager, "Verified", "verification")
    author.goto(project)
    button(author, "Annotate").click()
    tag(author, "मीरा", "p")
    put(author, "उसने", 1)
    tag(author, "गोपाल", "p")
    tag(author, "गोपाल", "p", 1)
    tag(author, "घर", "l")
    submit(author)

    open_task(reviewer, project, "Verify")
    panel = reviewer.locator("#review")
    for key, entity, checked in (("a", "मीरा", 0), ("k", "मीरा", 1), ("v", "गोपाल", 1)):
        expect(panel).to_contain_text(f"{checked} of 5 mentions checked")
        expect(panel.locator(".checking h3")).to_contain_text(entity)
        reviewer.keyboard.press(key)
    expect(panel).to_contain_text("2 of 5")
    press(reviewer, "2", "Enter")
    expect(panel).to_contain_text("3 of 5")
    word(reviewer, "घर").click()
    press(reviewer, "Delete", "r")
    reviewer.keyboard.type("A house is a thing here.")
    reviewer.get_by_label("A hard case").check()
    reviewer.keyboard.press("Control+Enter")
    expect(panel).to_contain_text("Saved.")
    tag(reviewer, "जयपुर", "l")
    expect(panel).to_contain_text("4 of 5")
    reviewer.keyboard.press("v")
    button(reviewer, "Approve or return").click()
    reviewer.get_by_role("button", name="Approve", exact=True).click()
    expect(reviewer.get_by_role("heading", name="Open disputes (3)")).to_be_visible()

    author.goto(reviewer.url)
    for _ in range(3):
        by_key(author, "a")
    expect(author.get_by_role("heading", name="Open disputes (1)")).to_be_visible()
    for page in (reviewer, other, manager):
        open_task(page, project, "See the disputes")
        page.wait_for_load_state()
        by_key(page, "a")
    expect(manager.get_by_text("Download gold")).to_be_visible()

    manager.get_by_role("link", name="View in the text").click()
    manager.locator(".word").first.wait_for()
    manager.keyboard.press("g")
    manager.get_by_text("Casebook:").click()
    expect(manager.locator("#cases")).to_contain_text("A house is a thing here.")
    manager.get_by_label("Search the casebook").fill("हाथी")
    expect(manager.locator("#cases")).to_contain_text("No settled case")

    entities, card = released(manager, project, tmp_path)
    assert entities == [["मीरा", "उसने"], ["जयपुर"], ["गोपाल", "गोपाल"]]
    assert "verif" in card


def test_blind_annotation_and_adjudication(log_in, tmp_path):
    manager, first, second, reviewer = map(log_in, ("demo-manager", *TEAM))
    project = new_project(manager, "Blind", "independent")
    manager.goto(f"{project}progress/")
    button(manager, "Assign them").click()
    expect(manager.locator("[data-stage=assigned]")).to_have_text("1")
    for page, (text, entity) in ((first, ("उसने", 1)), (second, ("उसने", 2))):
        open_task(page, project, "Start")
        tag(page, "मीरा", "p")
        tag(page, "गोपाल", "p")
        put(page, text, entity)
        if page is second:
            tag(page, "जयपुर", "l")
        submit(page)
        expect(page.get_by_text("being annotated blind")).to_have_count(int(page is first))

    reviewer.goto(f"{project}agreement/")
    reviewer.locator(".leading [data-measure=mentions]").click()
    expect(reviewer.locator(".findings mark")).to_have_text(["जयपुर"])
    open_task(reviewer, project, "Adjudicate")
    question = reviewer.locator(".asking h2")
    expect(question).to_have_text("Is “जयपुर” a mention?")
    reviewer.wait_for_load_state()
    by_key(reviewer, "2")
    by_key(reviewer, "z")
    by_key(reviewer, "1")
    while question.count():
        with reviewer.expect_navigation():
            reviewer.locator(".option", has_text="demo-annotator1").click()
    button(reviewer, "Make it gold").click()
    expect(reviewer.get_by_text("adjudicated by demo-reviewer")).to_be_visible()

    entities, card = released(manager, project, tmp_path)
    assert entities == [["मीरा", "उसने"], ["जयपुर"], ["गोपाल"]]
    assert "85.7" in card


def test_gold_is_reopened_verified_again_and_corrected(log_in, tmp_path):
    manager, author, verifier = map(log_in, ("demo-manager", "demo-annotator1", "demo-annotator2"))
    project = new_project(manager, "Reopened", "verification")
    author.goto(project)
    button(author, "Annotate").click()
    for text, key in [("मीरा", "p"), ("जयपुर", "l"), ("गोपाल", "p")]:
        tag(author, text, key)
    submit(author)
    document = author.url
    author.get_by_label("Verifier").select_option("demo-annotator2")
    button(author, "Ask to verify").click()
    open_task(verifier, project, "Verify")
    for checked in range(3):
        expect(verifier.locator("#review")).to_contain_text(f"{checked} of 3 mentions checked")
        press(verifier, "v")
    approve(verifier)

    manager.goto(document)
    manager.get_by_role("link", name="Reopen", exact=True).click()
    manager.get_by_label("What should they change?").fill("उसने is not tagged.")
    button(manager, "Reopen").click()
    open_task(author, project, "Continue")
    expect(author.get_by_text("उसने is not tagged.")).to_be_visible()
    put(author, "उसने", 1)
    tag(author, "जयपुर", "Delete")
    submit(author)
    open_task(verifier, project, "Verify")
    expect(verifier.locator("#review")).to_contain_text("2 differences from the earlier gold")
    button(verifier, "Put it back").click()
    expect(verifier.locator("#review")).to_contain_text("3 of 4 mentions checked · 1 change")
    press(verifier, "v")
    approve(verifier)
    open_task(author, project, "See the disputes")
    button(author, "Accept this change").click()

    manager.goto(f"{document}correct/?words=उसने गोपाल")
    manager.get_by_label("Correct to").fill("वह")
    button(manager, "Correct the ticked").click()
    expect(manager.locator("main mark").first).to_have_text("उसने")
    button(manager, "Correct it anyway").click()
    button(manager, "Put it back here").click()
    expect(manager.get_by_text("It is back, as “वह”.")).to_be_visible()
    button(manager, "Leave it out").click()
    assert released(manager, project, tmp_path)[0] == [["मीरा", "वह"], ["जयपुर"]]


def approve(verifier):
    button(verifier, "Approve or return").click()
    verifier.get_by_role("button", name="Approve", exact=True).click()
    verifier.wait_for_url("**/reviews/*/")
