"""Drives the editor as a person does, and reads what the server has stored."""

import re

from playwright.sync_api import expect

from coref import formats


def csrf_header(page):
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    return {"X-CSRFToken": token}


def post(page, route, **body):
    return page.request.post(route, headers=csrf_header(page), **body).json()


def sign_in(page, username, password):
    page.context.clear_cookies()
    page.request.get("/login/")  # drawing the pages before the editor would only take time
    form = {"username": username, "password": password}
    page.request.post("/login/", form=form, headers=csrf_header(page), max_redirects=0)


def open_layer(page, document, annotator=None, prepare=None):
    """Imports a document into a new project, and opens its layer, or that of another login.

    `prepare` is given the project's route first.
    """
    project = post(page, "/api/v1/projects/", data={"name": "Test", "language": document.language})[
        "id"
    ]
    if prepare:
        prepare(page, f"/api/v1/projects/{project}/")
    data = formats.write([document], formats.FORMATS["json"]).data
    file = {"name": "story.json", "mimeType": "application/json", "buffer": data}
    [created] = post(page, f"/api/v1/projects/{project}/documents/", multipart={"file": file})[
        "documents"
    ]
    if annotator:
        member = {"username": annotator[0], "role": "annotator"}
        post(page, f"/api/v1/projects/{project}/members/", data=member)
        sign_in(page, *annotator)
    route = f"/api/v1/documents/{created['id']}/layers/"
    [layer] = page.request.get(route).json()["results"] or [post(page, route)]
    page.goto(f"/layers/{layer['id']}/")
    page.locator(".word").first.wait_for()
    return page


def drawn(page):
    """Each piece of a mention on the page, with its label."""
    script = "pieces => pieces.map(p => `${p.textContent}:${p.dataset.label ?? ''}`)"
    return page.locator(".mention").evaluate_all(script)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}")).first


def word(page, text, nth=0):
    return page.locator("#text").get_by_text(text, exact=True).and_(page.locator(".word")).nth(nth)


def drag(page, first, last):
    saved(page)  # a new label moves the words after it
    start, end = first.bounding_box(), last.bounding_box()
    page.mouse.move(start["x"] + start["width"] / 3, start["y"] + start["height"] / 2)
    page.mouse.down()
    page.mouse.move(end["x"] + end["width"] * 2 / 3, end["y"] + end["height"] / 2, steps=4)
    page.mouse.up()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    saved(page)


def tag(page, text, key, nth=0):
    word(page, text, nth).click()
    press(page, key)


def saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")


def state(page):
    saved(page)
    return page.request.get("/api/v1/layers/" + page.url.split("/layers/")[1]).json()


def stored(page):
    """Each entity's type and mentions, with a star on the canonical one."""
    layer = state(page)
    text = page.request.get(f"/api/v1/documents/{layer['document']}/").json()["text"]
    return [
        (
            entity["type"],
            [
                " … ".join(text[a:b] for a, b in m["spans"])
                + "*" * (m["id"] == entity["canonical"])
                for m in layer["mentions"]
                if m["entity"] == entity["id"]
            ],
        )
        for entity in layer["entities"]
    ]
