"""The shipped encoder: its vectors, and its download from a server that each test starts."""

import shutil

import numpy as np
import pytest
from huggingface_hub import constants

import coref
from annotator import filecommands
from coref import encoder
from coref.encoder import SHIPPED, networks, shipped
from coref.errors import InputError
from coref.suggesters import SUGGESTERS
from coref.suggestions import Suggestions
from tests.mirror import serving_files, size_of
from tests.support import marked

STORY = marked("मीरा जयपुर में रहती है। " * 40 + "झुमरू " * 150 + "क" * 200 + " 😀। वह हँसी।")


class Reader:
    """A suggester that keeps the embeddings which it is given."""

    title, required_part = "Reader", None

    def __init__(self):
        self.given = []

    def encoder(self, options, language):
        return SHIPPED

    def prepare(self, document, analyses, options):
        self.given.append(analyses.embed(SHIPPED))
        return self

    def suggest(self, decisions, progress, near, cast=None):
        return Suggestions([], [], [], "no analyser")


@pytest.fixture
def reader(monkeypatch):
    monkeypatch.setitem(SUGGESTERS, "mln", Reader())
    return SUGGESTERS["mln"]


@pytest.fixture
def hub(tiny_shipped, tmp_path, monkeypatch):
    """The Hub, as a server of this test's, and an empty cache."""
    monkeypatch.delenv("PAATRA_OFFLINE")
    monkeypatch.delenv("PAATRA_ENCODER_DIR")
    files = {file.name: (tiny_shipped / file.name).read_bytes() for file in shipped.FILES}
    with serving_files(files) as server:
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        yield server


def test_going_on_from_any_windows_end_gives_the_vectors_of_the_whole(tiny_shipped):
    whole, start, steps = encoder.embed(STORY.text, SHIPPED).vectors, 0, 0
    while window := next(encoder.embed_windows(STORY.text, SHIPPED, start), None):
        assert np.array_equal(window.vectors, whole[start : start + len(window.vectors)])
        start, steps = start + len(window.vectors), steps + 1
    assert (start, steps) == (len(STORY.text.tokens), 4)


def test_a_vector_is_the_mean_of_layers_8_to_10_after_the_left_context(tiny_shipped, monkeypatch):
    import torch
    from transformers import XLMRobertaModel

    monkeypatch.setattr(networks, "_has_bfloat16", lambda: False)
    monkeypatch.setattr(networks, "_load_shipped", networks._load_shipped.__wrapped__)
    text = marked("कख गघ। " * 90).text  # 89 sentences of five pieces fill a window
    _first, second = encoder.embed_windows(text, SHIPPED)
    pieces = [piece for word in text.words[:3] for piece in networks.load(SHIPPED).split(word)]
    with torch.inference_mode():
        model = XLMRobertaModel.from_pretrained(tiny_shipped)
        layers = model(torch.tensor([[0, *pieces * 13, 2]]), output_hidden_states=True)
    last = (sum(layers.hidden_states[8:11]) / 3)[0, -6:-1].numpy()
    assert np.allclose(second.vectors, [last[:2].mean(0), last[2:4].mean(0), last[4]], atol=0.003)


def test_the_real_encoder_puts_like_words_together(real_encoder):
    text = marked("मीरा जयपुर गई। सीता दिल्ली गई।").text
    vectors = encoder.embed(text, real_encoder).vectors.astype(float)
    assert vectors.shape == (8, 768)
    distances = np.linalg.norm(vectors[:3, np.newaxis] - vectors[4:7], axis=2)
    assert list(distances.argmin(axis=1)) == [0, 1, 2]


def test_it_is_downloaded_once_with_its_size_and_then_serves_offline(
    hub, tmp_path, capsys, monkeypatch
):
    filecommands.run("getencoder", [])
    assert f"({shipped.size()})" in capsys.readouterr().err
    filecommands.run("getencoder", [])
    assert capsys.readouterr().err == ""
    assert hub.paths == [f"/{encoder.DEFAULT}/resolve/{shipped.REVISION}/{n}" for n in hub.files]
    assert size_of(tmp_path) == sum(map(len, hub.files.values()))
    monkeypatch.setenv("PAATRA_OFFLINE", "1")
    assert len(encoder.embed(STORY.text, SHIPPED).vectors) == len(STORY.text.tokens)


@pytest.mark.parametrize(
    ("fault", "said"), [("cut", "connection"), ("damaged", "damaged"), ("full", "disk is full")]
)
def test_a_failed_download_installs_nothing_and_the_next_succeeds(
    hub, fault, said, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        hub.faults["model.safetensors"] = fault
        if fault == "full":
            usage = shutil.disk_usage(tmp_path)._replace(free=9999)
            patch.setattr(shutil, "disk_usage", lambda folder: usage)
        with pytest.raises(SystemExit, match=said):
            filecommands.run("getencoder", [])
    assert not encoder.is_installed(SHIPPED)
    hub.faults.clear()
    encoder.fetch(SHIPPED, (shares := []).append)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert size_of(tmp_path) == sum(map(len, hub.files.values()))
    assert hub.sent.count("tokenizer.json") == 1


def test_a_file_that_is_damaged_in_the_cache_is_downloaded_again(hub):
    weights = encoder.fetch(SHIPPED) / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[::-1])
    encoder.fetch(SHIPPED)
    assert weights.read_bytes() == hub.files["model.safetensors"]


def test_a_folder_with_other_weights_is_refused_and_left_alone(
    hub, tiny_shipped, tmp_path, monkeypatch
):
    folder = shutil.copytree(tiny_shipped, tmp_path / "own")
    (folder / "model.safetensors").write_bytes(other := hub.files["model.safetensors"][::-1])
    monkeypatch.setenv("PAATRA_ENCODER_DIR", str(folder))
    with pytest.raises(InputError, match=r"must hold the file model\.safetensors"):
        encoder.fetch(SHIPPED)
    assert ((folder / "model.safetensors").read_bytes(), hub.sent) == (other, [])


def test_the_library_downloads_it_or_says_why_not(hub, reader):
    hub.faults["config.json"] = "damaged"
    with pytest.warns(coref.Note) as notes:
        coref.resolve([STORY, STORY], mentions="detect")
    assert "damaged" in str(notes[0].message)
    assert "named rules serve alone" in str(notes[1].message)
    assert (reader.given, hub.sent) == ([None, None], ["config.json"])
    hub.faults.clear()
    coref.resolve([STORY], mentions="detect")
    assert len(reader.given[-1].vectors) == len(STORY.text.tokens)


def test_resolve_downloads_it_unless_offline(hub, reader, tmp_path, capsys, monkeypatch):
    (story := tmp_path / "story.txt").write_text("मीरा हँसी।", "utf-8")
    arguments = [str(story), "--output", str(tmp_path / "out.json"), "--language", "hi"]
    monkeypatch.setenv("PAATRA_OFFLINE", "1")
    filecommands.run("resolve", arguments)
    assert "serve alone, without the encoder. Nothing is downloaded" in capsys.readouterr().err
    assert (reader.given, hub.sent) == ([None], [])
    monkeypatch.delenv("PAATRA_OFFLINE")
    filecommands.run("resolve", arguments)
    assert "Downloading the encoder" in capsys.readouterr().err
    assert len(reader.given[-1].vectors) == 3
