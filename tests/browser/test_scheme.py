"""A project's own types and attributes, dropped pronouns, speech and characters."""

import re

from playwright.sync_api import expect

from tests.browser.editor import button, csrf_header, drawn, post, press, state, stored, word
from tests.browser.test_reading import suggesting


def own_scheme(page, project):
    settings = {"speakers": True, "dropped_pronouns": True}
    page.request.patch(project, headers=csrf_header(page), data=settings)
    for label, key in [("পুতুল", "F"), ("Plant", "Shift+P")]:
        post(page, f"{project}scheme/add-type/", data={"label": label, "key": key})
    attribute = {"name": "alive", "of": "entity", "form": "yes_no"}
    post(page, f"{project}scheme/define-attribute/", data=attribute)


def test_types_names_details_and_dropped_pronouns_are_edited(editing):
    page = editing("[রতনের|P:a] পুতুল আর গাছ ছিল। রতন এল। কাঁদিল।", "bn", prepare=own_scheme)
    names = page.locator("#entities .name .words")
    press(page, "]", "ArrowRight", "f", "ArrowRight", "ArrowRight", "Shift+P")
    assert drawn(page) == ["রতনের:P1", "পুতুল:পু2", "গাছ:Pl3"]
    expect(names).to_have_text(["রতন", "পুতুল", "গাছ"])
    press(page, "F2")
    page.keyboard.insert_text("বট")
    word(page, "রতনের").click()
    press(page, "Backslash")
    page.get_by_label("alive").select_option("no")
    page.get_by_role("textbox", name="Note").fill("কে?")
    page.locator("[data-action=undo]").dispatch_event("click")  # a redraw, with the focus kept
    expect(page.get_by_label("alive")).to_have_value("")
    word(page, "কাঁদিল").click()
    press(page, "0", "Control+ArrowLeft", "Control+ArrowRight", "e")
    page.keyboard.insert_text("বট")
    press(page, "Enter", "Shift+Backslash")
    assert drawn(page) == ["রতনের:P1*", "পুতুল:পু2", "গাছ:Pl3", ":Pl3?"]
    first, *_, zero = state(page)["mentions"]
    assert (first["note"], zero["spans"], zero["unsure"]) == ("কে?", [[32, 32]], True)
    expect(names).to_have_text(["বট", "রতন", "পুতুল"])
    press(page, "F2", "Backspace", "Enter")
    expect(names).to_have_text(["গাছ", "রতন", "পুতুল"])


def test_speech_and_characters_are_confirmed_and_corrected_in_a_draft_from_outside(editing):
    content = "मोहन और गीता आए। मैं तुमसे बड़ा हूँ। चलो अब। रात हुई।"

    def spans(words):
        return [[content.index(words), content.index(words) + len(words)]]

    def candidates(*names):
        return [{"spans": spans(name), "probability": None, "reasons": []} for name in names]

    def mention(words, *names, **more):
        item = {"spans": spans(words), "type": "PERSON", "probability": None, "reasons": []}
        return (
            item | {"kind": "pronoun" if names else "name", "candidates": candidates(*names)} | more
        )

    def speech(words):
        roles = {"speakers": candidates("मोहन", "गीता"), "addressees": candidates("गीता")}
        return {"spans": spans(words), **roles}

    def with_cast(page, project):
        own_scheme(page, project)
        for name in ("मोहनलाल", "गीता"):
            keys.append(post(page, f"{project}characters/", data={"name": name})["key"])

    keys = []
    page = editing(content, prepare=with_cast)
    given = [
        mention("मोहन", character=keys[0], sure=False),
        mention("गीता", character=keys[1], sure=True),
        mention("मैं", "मोहन", role="speaker"),
        mention("तुमसे", "गीता", role="addressee", doubts=["It may be nobody."]),
        *map(speech, ["मैं तुमसे बड़ा हूँ।", "चलो अब।", "रात हुई।"]),
    ]
    suggesting(page, given)
    button(page, "Cast").click()
    expect(page.locator("#cast .tie strong")).to_have_text(["गीता", "मोहनलाल"])
    button(page, "Confirm the cast").click()
    assert [one["character"] for one in state(page)["entities"]] == [None, keys[1]]
    expect(page.locator("#text .chosen.doubtful")).to_have_text("तुमसे")
    expect(page.locator(".question").first).to_contain_text("It may be nobody.")
    expect(page.locator("#suggestions .cards")).not_to_contain_text("%")
    page.route("**/operations/", lambda route: route.abort())
    for key in ("Semicolon", "1", "Enter"):
        page.keyboard.press(key)
    expect(word(page, "मैं")).to_have_attribute("data-suggested", re.compile("^P1"))
    expect(page.locator(".question h3").first).to_have_text("Tag मैं as P1 गीता")
    page.unroute("**/operations/")
    press(page, "Enter", "Enter", "r")
    assert stored(page) == [("PERSON", ["मोहन*", "तुमसे"]), ("PERSON", ["गीता*", "मैं"])]
    layer = state(page)
    mohan, gita = (one["id"] for one in layer["entities"])
    roles = [(one["speaker"], one["addressee"]) for one in layer["speeches"]]
    assert roles == [(gita, mohan), (mohan, gita)]
    assert [one["check"] for one in layer["dismissals"]] == ["not_speech"]
    page.locator(".speaker").last.click()
    press(page, "Shift+Semicolon", "Delete")
    expect(page.locator(".speaker").last).to_have_attribute("data-roles", "मोहन")
    press(page, "Delete")
    assert len(state(page)["speeches"]) == 1
