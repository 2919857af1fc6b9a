import shutil
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from annotator.exchange.imports import import_files
from annotator.layers import selectors
from annotator.suggestions import suggestion_sets
from annotator.suggestions.models import ParserDownload
from annotator.suggestions.services import request_suggestions
from coref.syntax import Parse, stanza
from tests.cast import browser_of
from tests.mirror import serving_files, size_of

pytestmark = pytest.mark.any_database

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


@pytest.fixture
def mirror(shared, tmp_path, monkeypatch):
    """Stanza's site, as a server of this test's. The data folder is an empty one."""
    from stanza.resources import common

    files = {
        path.parent.name + "/hdtb.pt": path.read_bytes() for path in shared.glob("stanza/hi/*/*")
    }
    files["resources_test.json"] = (shared / "stanza/resources.json").read_bytes()
    monkeypatch.setenv("PAATRA_DATA_DIR", str(tmp_path))
    with serving_files(files) as server:
        monkeypatch.setattr(common, "DEFAULT_RESOURCES_URL", server.url)
        monkeypatch.setattr(common, "DEFAULT_RESOURCES_VERSION", "test")
        monkeypatch.setattr(common, "DEFAULT_MODEL_URL", server.url + "/{lang}/{filename}")
        yield server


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
    assert [note.code for note in suggest(tagged).notes] == ["note.rules_alone"]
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


def test_a_failed_download_is_told_and_not_tried_at_every_run(tagged, settings, mirror):
    settings.DOWNLOAD_PARSERS = True
    mirror.faults["resources_test.json"] = "cut"
    assert suggest(tagged).state == suggest(tagged).state == "done"
    assert ParserDownload.objects.get().state == "failed"
    assert "could not be downloaded" in panel(tagged)


@pytest.mark.parametrize(
    ("fault", "said"), [("cut", "connection"), ("damaged", "damaged"), ("full", "disk is full")]
)
def test_a_model_is_installed_only_when_whole_and_is_stored_once(
    fault, said, mirror, settings, shared, tmp_path, monkeypatch
):
    settings.DOWNLOAD_PARSERS, folder = True, tmp_path / "stanza"
    with monkeypatch.context() as patch:
        mirror.faults["tokenize/hdtb.pt"] = fault
        if fault == "full":
            usage = shutil.disk_usage(tmp_path)._replace(free=9999)
            patch.setattr(shutil, "disk_usage", lambda folder: usage)
        with pytest.raises(CommandError, match=said):
            call_command("getparser", stdout=StringIO())
    assert stanza.installed(folder, "hi") is None
    mirror.faults.clear()
    call_command("getparser", stdout=(printed := StringIO()))
    assert "100%" in printed.getvalue()
    assert stanza.installed(folder, "hi") == stanza.installed(shared / "stanza", "hi")
    assert size_of(folder) == sum(map(len, mirror.files.values()))
    assert mirror.sent.count("depparse/hdtb.pt") == 1 + (fault == "full")


def test_a_damaged_model_is_downloaded_again(mirror, settings, tagged, tmp_path):
    settings.DOWNLOAD_PARSERS = True
    call_command("getparser", stdout=StringIO())
    (tagger := tmp_path / "stanza/hi/pos/hdtb.pt").write_bytes(b"damaged")
    assert "could not parse" in str(suggest(tagged).notes[-1])
    assert tagger.read_bytes() == mirror.files["pos/hdtb.pt"]
    tagger.write_bytes(b"damaged")
    call_command("getparser", stdout=StringIO())
    assert tagger.read_bytes() == mirror.files["pos/hdtb.pt"]
