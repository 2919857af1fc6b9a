"""The editor gets suggestions for the start of a text at once, and the rest as it is embedded."""

import re
import shutil
from datetime import timedelta

import numpy as np
import pytest
from django.urls import reverse
from django.utils import timezone

from annotator.corrections.services import join_sentences
from annotator.jobs.models import Run
from annotator.jobs.runner import perform
from annotator.layers.services import start_layer
from annotator.suggestions import analyses, background
from annotator.suggestions.models import AnalysisRun, EncoderDownload, StoredEmbedding
from annotator.suggestions.services import request_suggestions, starts_unasked
from coref import encoder
from coref.downloads import UnavailableError
from coref.encoder import SHIPPED, Embedding, shipped
from coref.messages import message
from coref.suggesters import SUGGESTERS
from tests.cast import browser_of, import_text
from tests.library.test_encoder import Reader

pytestmark = [pytest.mark.any_database, pytest.mark.usefixtures("jobs_waiting", "tiny_shipped")]

TOKENS, WINDOW = 1200, 138  # of the text below


@pytest.fixture
def reader(monkeypatch):
    monkeypatch.setitem(SUGGESTERS, "mln", Reader())
    monkeypatch.setattr(analyses, "FIRST_TOKENS", 200)
    monkeypatch.setattr(background, "TOKENS_PER_RUN", 100)
    return SUGGESTERS["mln"]


@pytest.fixture
def novel(project, manager, author, reader):
    content = "मीरा जयपुर में रहती है। " * 200
    document = import_text(project=project, user=manager, title="Novel", content=content)
    return start_layer(document=document, user=author)[0]


def panel(layer):
    return browser_of(layer.owner).get(reverse("suggestions", args=[layer.pk])).text


def ask(layer):
    """Asks as the editor does, and does that run alone."""
    browser_of(layer.owner).post(reverse("suggestions", args=[layer.pk]), {"near": 0})
    run = layer.runs.latest("pk")
    perform(run.pk)
    run.refresh_from_db()
    assert (run.state, run.queue) == ("done", "default")
    return run


def step():
    """Does the next run that waits, if there is one."""
    if run := Run.objects.filter(state="queued").order_by("pk").first():
        perform(run.pk)
    return run


def follow(layer):
    """Does the background work, and asks again whenever the panel would."""
    while step():
        if "data-outdated" in panel(layer):
            ask(layer)


def sizes(reader):
    return [one and len(one.vectors) for one in reader.given]


def test_the_start_comes_first_and_each_part_is_computed_and_read_once(novel, reader, monkeypatch):
    read, loads = [], Embedding.loads
    monkeypatch.setattr(Embedding, "loads", lambda data: read.append(data) or loads(data))
    ask(novel)
    assert sizes(reader) == [2 * WINDOW]
    assert re.search(r"hx-trigger.*Reading the text", panel(novel), re.DOTALL)
    follow(novel)
    assert sizes(reader) == [2 * WINDOW, 3 * WINDOW, 6 * WINDOW, TOKENS]
    whole = encoder.embed(novel.revision.text, SHIPPED)
    assert np.array_equal(reader.given[-1].vectors, whole.vectors)
    assert len(read) == StoredEmbedding.objects.count() == 9
    assert not re.search("hx-trigger|data-outdated|Reading", panel(novel))
    ask(novel)
    assert (len(reader.given), len(read), step()) == (4, 9, None)


def test_a_program_that_asks_gets_the_whole_text(novel, reader):
    ask(novel)
    run = request_suggestions(layer=novel, user=novel.owner)
    perform(run.pk)
    assert (run.queue, sizes(reader)) == ("slow", [2 * WINDOW, TOKENS])


def test_embedding_gives_way_to_a_refresh_and_does_not_wait_for_slow_work(novel, monkeypatch):
    monkeypatch.setattr(background, "TOKENS_PER_RUN", TOKENS)
    ask(novel)
    people = {"project": novel.document.project, "requested_by": novel.owner}
    Run.objects.create(**people, queue="slow", state="running")
    request_suggestions(layer=novel, user=novel.owner, incremental=True)
    assert step().queue == "slow"
    assert StoredEmbedding.objects.count() == 3
    assert AnalysisRun.objects.get(state="queued").queue == "default"


def test_nothing_is_parsed_for_the_heads(novel, reader, shared, monkeypatch):
    monkeypatch.setenv("PAATRA_STANZA_DIR", str(shared / "stanza"))
    ask(novel)
    follow(novel)
    assert (sizes(reader)[-1], novel.revision.analyses.count()) == (TOKENS, 0)


def test_a_correction_drops_the_vectors_and_the_work_on_them(novel, manager, reader):
    ask(novel)
    join_sentences(document=novel.document, user=manager, revision=novel.revision_id, at=24)
    assert (StoredEmbedding.objects.count(), step()) == (0, None)
    assert "data-outdated" in panel(novel)
    ask(novel)
    follow(novel)
    assert sizes(reader)[-1] == TOKENS


def test_the_rules_serve_until_the_encoder_has_come(
    novel, reader, tiny_shipped, tmp_path, monkeypatch
):
    def cut_off(progress):
        raise UnavailableError(message("download.failed", name="The encoder"))

    monkeypatch.delenv("PAATRA_OFFLINE")
    monkeypatch.delenv("PAATRA_ENCODER_DIR")
    monkeypatch.setattr(shipped, "folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(shipped, "download", cut_off)
    ask(novel)
    assert f"Downloading the encoder ({shipped.size()})" in panel(novel)
    follow(novel)
    ask(novel)
    assert re.search("named rules serve alone.*try again later", panel(novel), re.DOTALL)
    assert (sizes(reader), step()) == ([None], None)

    monkeypatch.setattr(
        shipped, "download", lambda _: shutil.copytree(tiny_shipped, tmp_path / "cache")
    )
    EncoderDownload.objects.update(created_at=timezone.now() - timedelta(hours=2))
    ask(novel)
    follow(novel)
    assert sizes(reader)[-1] == TOKENS
    assert not re.search("alone|try again|Downloading", panel(novel))


def test_a_folder_with_other_weights_is_told_and_queues_nothing(
    novel, reader, tiny_shipped, tmp_path, monkeypatch
):
    weights = shutil.copytree(tiny_shipped, tmp_path / "own") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[::-1])
    monkeypatch.setenv("PAATRA_ENCODER_DIR", str(weights.parent))
    ask(novel)
    assert "PAATRA_ENCODER_DIR must hold" in panel(novel)
    assert (sizes(reader), step()) == ([None], None)


@pytest.mark.django_db(transaction=True)
def test_a_backup_leaves_the_vectors_out(novel, tmp_path):
    from annotator.server.backups.writer import write_backup

    ask(novel)
    tables = write_backup(tmp_path / "backup.zip").tables
    assert StoredEmbedding.objects.exists()
    assert tables["assist.storedembedding"].rows == 0 < tables["assist.resolverrun"].rows


def test_only_an_untagged_layer_of_ones_own_asks_for_suggestions_as_it_opens(
    novel, reader, manager, tmp_path, monkeypatch
):
    assert starts_unasked(novel, novel.owner)
    assert not starts_unasked(novel, manager)
    with monkeypatch.context() as without_encoder:
        without_encoder.setenv("PAATRA_ENCODER_DIR", str(tmp_path))
        assert not starts_unasked(novel, novel.owner)
    assert "data-start" in panel(novel)
    ask(novel)
    assert "data-start" not in panel(novel)
