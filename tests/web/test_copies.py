"""Copies of a text never stand on both sides of a release's splits or of a model's scores."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotator.corpus.models import TextRevision
from annotator.corpus.services import describe_document
from annotator.releases.models import Placement
from coref.text.copies import sketch
from tests.cast import browser_of, import_gold, import_text, release
from tests.support import story_text

STORIES = [story_text(name) for name in ("hi-well", "hi-king", "hi-ticket")]


def splits(made):
    return dict(made.placements.values_list("gold__document", "split"))


@pytest.fixture
def add(project, manager):
    return lambda text: import_gold(project, manager, text).document


def test_copies_are_released_in_one_split(project, manager, add):
    texts = [[add(copy) for copy in (s, f"कहानी\n{s}", s[100:400])] for s in STORIES]
    placed = splits(release(project, manager))
    assert sorted([placed[copy.pk] for copy in copies] for copies in texts) == [
        [split] * 3 for split in ("dev", "test", "train")
    ]


def test_a_text_imported_again_returns_to_its_split(project, manager, add):
    first = [add(story) for story in STORIES]
    before = splits(release(project, manager))
    for document in first:
        describe_document(document=document, user=manager, archived=True)
    again = [add(story.replace("।", ".")) for story in STORIES]
    after = splits(release(project, manager, version="2", dev=0, test=0))
    assert [after[document.pk] for document in again] == [before[d.pk] for d in first]


def test_a_leak_in_an_earlier_release_is_not_repeated_and_that_release_stays(project, manager, add):
    original, copy = add(STORIES[0]), add(STORIES[0])
    first = release(project, manager)
    Placement.objects.filter(gold__document=copy).update(split="test")
    second = release(project, manager, version="2")
    assert splits(first) == {original.pk: "train", copy.pk: "test"}
    assert splits(second) == {original.pk: "train"}
    assert "was left out" in browser_of(manager).get(reverse("release", args=[second.pk])).text


@pytest.mark.parametrize("copy", [f"कुआँ\n{STORIES[0]}", STORIES[0][100:400]], ids=["title", "part"])
def test_an_import_and_its_previews_tell_of_a_copy(project, manager, copy):
    first = import_text(project=project, user=manager, title="पहली", content=STORIES[0])
    client, route = browser_of(manager), f"/api/v1/projects/{project.pk}/documents/"

    def files():
        texts = {"copy.txt": copy, "other.txt": STORIES[1], "other2.txt": f"राजा\n{STORIES[1]}"}
        return {"file": [SimpleUploadedFile(name, text.encode()) for name, text in texts.items()]}

    page = client.post(reverse("add-texts", args=[project.pk]), files() | {"preview": ""})
    assert page.text.count("or much of it, as “पहली”") == 1
    previews = client.post(f"{route}preview/", files()).json()["results"]
    assert [file["documents"][0]["twin"] for file in previews] == [first.pk, None, None]
    [note] = client.post(route, files()).json()["notes"]
    assert note.endswith("“copy” is like “पहली”; “other2” is like “other”.")


def test_texts_that_were_stored_without_a_sketch_get_one(document):
    TextRevision.objects.update(sketch=b"")
    import_module("annotator.corpus.migrations.0002_sketch").sketch_texts(apps, None)
    assert bytes(document.revision.sketch) == sketch(document.revision.content)
