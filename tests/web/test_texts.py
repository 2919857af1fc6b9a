"""Previewing an import, and searching what was imported."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from annotator.corpus.models import Document
from annotator.corrections.services import correct_spelling
from annotator.exchange.imports import import_sources
from annotator.exchange.uploads import Source
from coref import formats
from tests.cast import STORY, browser_of, import_text
from tests.formats.sources import LICENCE, WIKI_PROSE, serving_wiki
from tests.support import marked

WIKI = "• मीरा आई।[1]\nवह हँसी।\r\n"


@pytest.fixture
def add(project, manager):
    return lambda **data: browser_of(manager).post(reverse("add-texts", args=[project.pk]), data)


def packed(page):
    return re.findall('name="packed" value="(.*?)"', page.text)


@pytest.mark.parametrize(
    ("clean", "stored"), [([], WIKI), (["reference numbers"], WIKI.replace("[1]", ""))]
)
def test_a_preview_stores_nothing_and_only_what_is_chosen_goes(add, clean, stored):
    page = add(preview="", file=SimpleUploadedFile("a.txt", WIKI.encode("utf-16")))
    assert "<mark>[1]</mark>" in page.text
    assert not Document.objects.exists()
    add(packed=packed(page), clean=clean)
    assert Document.objects.get().revision.content == stored


def test_an_annotated_file_needs_no_preview_and_is_never_cleaned(add):
    data = formats.write([marked("• [मीरा|P] आई।")], formats.FORMATS["json"]).data
    add(preview="", clean="bullets", file=SimpleUploadedFile("a.json", data))
    assert Document.objects.get().revision.content == "• मीरा आई।"


def test_a_damaged_preview_is_refused(add):
    [source] = packed(add(preview="", title="क", content=WIKI))
    assert add(packed=source[:-3]).status_code == 400
    assert not Document.objects.exists()


def test_a_text_that_the_project_has_gets_a_note(add, document):
    page = add(preview="", title="फिर से", content=STORY)
    assert "already has this text, or much of it, as “कहानी”" in page.text
    assert "“फिर से” is like “कहानी”" in add(packed=packed(page)).text
    assert Document.objects.count() == 2


def test_the_revision_of_a_page_that_is_stored_is_the_one_that_was_shown(add, monkeypatch):
    address = "https://hi.wikipedia.org/wiki/मीरा_बाई"
    assert "while PAATRA_OFFLINE is set" in add(preview="", address=address).text
    with serving_wiki(monkeypatch) as wiki:
        page = add(preview="", address=address)
        wiki.revision, wiki.text = 4712, "<p>बदल गया।</p>"
        add(packed=packed(page))
    stored = Document.objects.get()
    assert (stored.revision.content, stored.licence) == (WIKI_PROSE, LICENCE)
    assert stored.metadata == {"revision": "4711"}


BOOK = "".join(
    f"अध्याय {n}\n\n{f'{name} घर आई।[1] ' * 9}\n\n" for n, name in ((1, "मीरा"), (2, "सीता"))
)


def test_the_preview_offers_chapters_and_ticks_them_for_a_long_text(add, monkeypatch):
    page = add(preview="", title="नाव", content=BOOK)
    assert "into 2 chapters" in page.text
    assert "नाव: अध्याय 2" not in page.text
    monkeypatch.setattr("annotator.pages.previews.LONG_TEXT", 50)
    assert "नाव: अध्याय 2" in add(preview="", title="नाव", content=BOOK).text
    assert "नाव: अध्याय 2" not in add(preview="", packed=packed(page)).text
    add(packed=packed(page), chapters="on", clean="reference numbers")
    assert [(d.title, d.revision.content.split()[2:5]) for d in Document.objects.all()] == [
        ("नाव: अध्याय 1", ["मीरा", "घर", "आई।"]),
        ("नाव: अध्याय 2", ["सीता", "घर", "आई।"]),
    ]


def test_an_import_reports_the_book_and_position_of_each_chapter(project, manager):
    sources = [Source("नाव.txt", BOOK.encode())]
    import_sources(project=project, user=manager, sources=sources, described={}, chapters=True)
    assert [(one.work.title, one.position) for one in project.documents.all()] == [
        ("नाव", 1),
        ("नाव", 2),
    ]


@pytest.fixture
def search(project, author):
    url = reverse("search", args=[project.pk])
    return lambda q, **more: browser_of(author).get(url, {"q": q, **more}).text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("फिरोज", ["\u095eिरोज\u093c"]),
        ("गांव  में", ["गाँव में"]),
        ("सुंदर", ["सुन्दर"]),
        ("लक्ष", ["लक्\u200dष्मी"]),
        ("0%", ["50%"]),
        ("%", ["%"]),
        ("_", []),
        ("गा%में", []),
        ("\u200d", []),
        ("\0", []),
    ],
)
def test_search_ignores_spelling_and_has_no_wildcards(project, manager, search, query, found):
    content = "\u095eिरोज\u093c गाँव\r\nमें है। सुन्दर लक्\u200dष्मी 50% लाई।"
    import_text(project=project, user=manager, title="क", content=content)
    page = search(query)
    assert re.findall("<mark>(.*?)</mark>", page) == found
    assert ("Found in" in page) == bool(found)


def test_search_reads_the_current_text_and_links_to_the_sentence(document, manager, search):
    seen = document.revision.pk
    correct_spelling(
        document=document, user=manager, revision=seen, words="गोपाल", replacement="हरि"
    )
    assert "Nothing found" in search("गोपाल")
    assert re.findall(r"/#s(\d)", search("हरि")) == ["2", "3"]
    assert 'id="s3"' in browser_of(manager).get(reverse("document", args=[document.pk])).text


@pytest.mark.parametrize("name", ["document", "correct-spelling"])
def test_a_sentence_copied_from_a_page_is_found(project, manager, search, name):
    content = "“राम-श्याम,\r\nचलो !” माँ (लता) बोली।"
    document = import_text(project=project, user=manager, title="क", content=content)
    browser = browser_of(manager)
    page = html.fromstring(browser.get(reverse(name, args=[document.pk])).text)
    [copied] = (line.text_content().strip() for line in page.find_class("sentences")[0])
    assert "<mark>“राम" in search(copied)
    assert (
        "1 place"
        in browser.get(reverse("correct-spelling", args=[document.pk]), {"words": copied}).text
    )


def test_search_is_paginated(project, manager, search):
    for _ in range(21):
        last = import_text(project=project, user=manager, title="क", content="घर। " * 101)
    assert search("घर", page=2).count("<mark>") == 5
    assert search("घर", document=last.pk, page=2).count("<mark>") == 1
    assert "Nothing found" in search("घर", document=10**30)
