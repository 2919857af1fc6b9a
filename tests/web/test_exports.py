"""Downloads hold what the caller may see, and say what they left out."""

import gc
import weakref
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from annotator.curation.gold import corpus_of, loaded, value_of
from annotator.exchange import exports
from annotator.layers.services import start_layer
from coref import formats
from tests.cast import browser_of, import_text
from tests.support import chains

CHAINS = [["मीरा", "उसने"], ["गोपाल"], ["गोपाल"]]


@pytest.mark.parametrize("target", formats.WRITABLE, ids=lambda target: target.name)
def test_a_layer_downloads_in_each_format(tagged, author, target):
    response = browser_of(author).get(f"/api/v1/layers/{tagged.pk}/export/", {"to": target.name})
    ending = ".zip" if target.name in ("brat", "mmax2") else target.extensions[0]
    assert response["Content-Disposition"].endswith(f".unverified{ending}")
    if not target.is_raw:
        assert chains(formats.read(response.content, target, "x", "hi").documents[0]) == CHAINS


def test_what_a_format_loses_is_said_before_the_download(tagged, author):
    client, url = browser_of(author), reverse("export-layer", args=[tagged.pk])
    assert "no place for entity types" in client.get(url, {"to": "conll2012"}).text
    assert client.get(url, {"to": "conll2012", "anyway": 1}).text.startswith("#begin document")
    api = f"/api/v1/layers/{tagged.pk}/export/?to=conll2012"
    assert len(client.get(f"{api}&notes").json()["notes"]) == int(client.get(api)["Paatra-Notes"])


def test_a_large_export_is_streamed(gold, project, manager, monkeypatch):
    client, url = browser_of(manager), f"/api/v1/projects/{project.pk}/export/"
    whole = client.get(url)
    monkeypatch.setattr(exports, "_IN_MEMORY", 100)
    streamed = client.get(url)
    assert b"".join(streamed.streaming_content) == whole.content
    assert int(streamed["Content-Length"]) == len(whole.content)
    for header in ("Content-Type", "Content-Disposition"):
        assert streamed[header] == whole[header]


def test_everything_is_the_gold_each_persons_layers_and_the_other_texts(gold, project, manager):
    import_text(project=project, user=manager, title="नई", content="राम आया।")
    response = browser_of(manager).get(f"/api/v1/projects/{project.pk}/export/everything/")
    archive, corefud = ZipFile(BytesIO(response.content)), formats.FORMATS["corefud"]
    found = {
        name: list(map(chains, formats.read(archive.read(name), corefud, "x").documents))
        for name in archive.namelist()
    }
    assert found == {
        "gold.conllu": [CHAINS],
        "layers/author.conllu": [CHAINS],
        "texts.conllu": [[]],
    }


def test_everything_leaves_out_what_the_caller_is_blind_to(gold, project, manager):
    start_layer(document=gold.document, user=manager)
    client, url = browser_of(manager), f"/api/v1/projects/{project.pk}/export/everything/"
    assert ZipFile(BytesIO(client.get(url).content)).namelist() == ["layers/manager.conllu"]
    gold_note, layer_note = client.get(f"{url}?notes").json()["notes"]
    assert "Gold is left out" in gold_note
    assert "author’s layer of कहानी" in layer_note


def test_gold_that_has_been_written_is_freed_at_once(gold, project):
    """The server seldom collects garbage, so a cycle would keep much of a corpus in memory."""
    gc.disable()
    try:
        [held] = [weakref.ref(one) for one in loaded(corpus_of(project)) if value_of(one)]
        assert held() is None
    finally:
        gc.enable()
