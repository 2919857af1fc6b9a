"""A project's language: choosing it, naming an unknown one, and what its pages load."""

import io
import re

import pytest

from annotator.accounts.models import Project
from annotator.accounts.services import configure_project, create_project
from annotator.corpus.models import TextRevision
from annotator.corpus.search import revisions_with
from annotator.exploring.models import Wording
from annotator.layers.services import start_layer
from annotator.server.derived import bring_up_to_date
from coref import formats
from coref.errors import InputError
from tests.cast import browser_of, import_text
from tests.support import marked

STORY = "[کریم|P:k] آیا۔ [وہ|P:k] خوش تھا۔"


def with_gold(manager, language):
    project = create_project(user=manager, name="Stories", language=language)
    file = io.BytesIO(formats.write([marked(STORY, language)], formats.FORMATS["json"]).data)
    file.name = "story.json"
    route = f"/api/v1/projects/{project.pk}/documents/"
    assert browser_of(manager).post(route, {"file": file, "gold": True}).status_code == 201
    return project


def preloaded(page):
    return re.findall(r'rel="preload"[^>]*fonts/noto-[a-z]+-([a-z]+)', page.text)


def test_a_language_is_chosen_by_name_and_its_pages_load_only_its_font(manager):
    browser = browser_of(manager)
    form = browser.get("/projects/new/", headers={"Accept-Language": "hi"})
    options = dict(re.findall(r'<option value="([^"]+)"[^>]*>([^<]+)', form.text.split("<main")[1]))
    assert list(options)[:5] == ["hi", "bn", "en", "mr", "ur"]
    assert options["ta"] == "तमिल · தமிழ்"
    assert preloaded(form) == ["latin", "devanagari"]

    given = {"name": "Stories", "language": "pa-Arab", "workflow": "verification"}
    page = browser.post("/projects/new/", given, follow=True)
    assert "Punjabi (Arabic)" in page.text
    assert preloaded(page) == ["latin", "arabic"]
    project = Project.objects.get(language="pa-Arab")
    document = import_text(project=project, user=manager, title="A", content="اوہ آیا۔")
    assert 'lang="pa-Arab" dir="rtl"' in browser.get(f"/documents/{document.pk}/").text
    assert (
        'name="language"'
        not in browser.get(f"/projects/{project.pk}/settings/").text.split("<main")[1]
    )

    layer, _new = start_layer(document=document, user=manager)
    panel = browser.post(f"/layers/{layer.pk}/suggestions/", {"near": 0, "mentions": True})
    assert "The encoder does not know this language" in panel.text


@pytest.mark.parametrize(("interface", "chosen"), [("bn", ["bn"]), ("hi", ["hi"]), ("en", [])])
def test_a_new_project_starts_in_its_managers_indian_language(manager, interface, chosen):
    form = browser_of(manager).get("/projects/new/", headers={"Accept-Language": interface})
    assert re.findall(r'<option value="(\w+)"[^>]* selected', form.text.split("<main")[1]) == chosen


def test_an_unknown_language_is_named_once_and_its_texts_stay(
    manager, django_capture_on_commit_callbacks
):
    project, browser = with_gold(manager, "und"), browser_of(manager)
    settings = f"/projects/{project.pk}/settings/"
    assert not re.search(r">[^<]*\bund\b", browser.get(settings).text + browser.get("/").text)
    texts = TextRevision.objects.values_list("pk", "content", "sentences")
    before = list(texts.all())
    assert Wording.objects.get(written="وہ").kind == "name"

    given = {"name": "Stories", "resolver": "mln", "workflow": "verification"}
    with django_capture_on_commit_callbacks(execute=True):
        answer = browser.post(settings, given | {"unassisted_percent": 0, "language": "ur"})
    assert answer.status_code == 302
    assert list(texts.all()) == before
    assert Wording.objects.get(written="وہ").kind == "pronoun"
    export = browser.get(f"/api/v1/projects/{project.pk}/export/", {"to": "corefud"})
    assert "language = ur\n" in export.getvalue().decode()
    with pytest.raises(InputError, match="cannot be changed"):
        configure_project(project=project, user=manager, language="hi")


def test_stored_words_are_normalized_again_for_a_new_pack(manager):
    project = with_gold(manager, "ur")
    TextRevision.objects.update(normalized="كريم")
    Wording.objects.update(normalized="كريم")
    bring_up_to_date()
    assert not revisions_with(project, "کریم")  # nothing is done while the packs are the same
    Project.objects.update(language_digest="")
    bring_up_to_date()
    assert len(revisions_with(project, "کریم")) == 1
    assert Wording.objects.get(written="کریم").normalized == "کریم"
