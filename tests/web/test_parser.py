import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotator.exchange.imports import import_files
from annotator.layers import selectors
from annotator.suggestions import suggestion_sets
from annotator.suggestions.models import ParserDownload
from annotator.suggestions.services import request_suggestions
from coref.syntax import Parse, stanza
from tests.cast import browser_of
from tests.support import paatra

PARSED = """\
1\tमोहन\t_\tPROPN\t_\t_\t2\tnsubj\t_\tEntity=(e1-person-1)
2\tडाकिया\t_\tNOUN\t_\t_\t0\troot\t_\tEntity=(e2-person-1)
3\tठहरा\t_\tAUX\t_\t_\t2\tcop\t_\t_
"""


def suggest(layer):
    return request_suggestions(layer=layer, user=layer.owner)


def panel(layer):
    return browser_of(layer.owner).get(reverse("suggestions", args=[layer.pk])).text


def reasons(layer):
    [link] = suggestion_sets.links(layer, selectors.current(layer))
    return link["reasons"]


@pytest.fixture
def model(shared, monkeypatch):
    monkeypatch.setenv("PAATRA_STANZA_DIR", str(shared / "stanza"))


def test_without_a_model_the_surface_analyser_serves_and_the_page_says_so(tagged):
    suggest(tagged)
    assert "syntax from the surface analyser" in panel(tagged)
    assert not ParserDownload.objects.exists()


def test_a_text_is_parsed_once_and_the_parse_is_stored(model, tagged, monkeypatch):
    assert suggest(tagged).syntax.startswith("Stanza")
    words = tagged.revision.analyses.get().parse.words
    assert len(words) == len(tagged.revision.text.tokens)
    assert (words[2].upos, words[2].head) == ("ADP", 1)
    assert words[8].head == 7  # heads count through the whole text
    monkeypatch.delattr(stanza, "parse")
    assert suggest(tagged).notes == []
    assert "syntax from Stanza" in panel(tagged)


def test_a_broken_model_leaves_the_surface_analyser(model, tagged, monkeypatch):
    monkeypatch.delattr(stanza, "parse")
    run = suggest(tagged)
    assert (run.state, run.syntax) == ("done", "the surface analyser")
    assert "could not parse" in panel(tagged)


def test_a_files_own_parse_is_used_as_it_is(model, project, manager, monkeypatch):
    project.resolver = "mln-paper"
    project.save()
    file = SimpleUploadedFile("a.conllu", PARSED.encode())
    [document] = import_files(project=project, user=manager, files=[file], described={}).documents
    assert suggest(document.layers.get()).syntax == "the file's own parse"
    assert reasons(document.layers.get()) == ["The sentence says that “मोहन” is “डाकिया”."]
    monkeypatch.delattr(Parse, "from_treebank")
    assert suggest(document.layers.get()).syntax == "the file's own parse"


def test_a_failed_download_is_told_and_not_tried_at_every_run(tagged, settings, monkeypatch):
    def unreachable(*arguments):
        raise ConnectionError

    settings.DOWNLOAD_PARSERS = True
    monkeypatch.setattr(stanza, "download", unreachable)
    assert suggest(tagged).state == suggest(tagged).state == "done"
    assert ParserDownload.objects.get().state == "failed"
    assert "could not be downloaded" in panel(tagged)


def test_the_download_code_fetches_a_whole_model_from_a_mirror(shared, tmp_path):
    """The mirror is a folder of this test's, served on loopback."""
    mirror = tmp_path / "mirror"
    mirror.mkdir()
    (mirror / "hi").symlink_to(shared / "stanza/hi")
    (mirror / "resources_test.json").write_text((shared / "stanza/resources.json").read_text())
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=mirror)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        result = paatra(
            "getparser",
            data_dir=tmp_path,
            PAATRA_OFFLINE="0",
            STANZA_RESOURCES_URL=url,
            STANZA_RESOURCES_VERSION="test",
            STANZA_MODEL_URL=url + "/{lang}/{filename}",
        )
        server.shutdown()
    assert "75%" in result.stdout, result.stderr
    assert stanza.installed(tmp_path / "stanza", "hi") == stanza.installed(shared / "stanza", "hi")
