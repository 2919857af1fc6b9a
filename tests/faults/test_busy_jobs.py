"""Each job, on a real corpus and in a real worker, while someone keeps saving."""

import time
from contextlib import contextmanager

import coref
from tests.calling import eventually
from tests.faults.writing import WORDS, Writer, new_layer, tagged_words
from tests.support import passage

DOCUMENTS = 55  # more than are read at once
SENTENCES = 3


@contextmanager
def someone_saving(api):
    layer = new_layer(api)
    writer = Writer(api, layer, (time.sleep(0.05) or word for word in range(WORDS)))
    eventually(lambda: writer.saved)
    before = len(writer.saved)
    yield
    writer.enough.set()
    writer.join()
    assert (writer.refusal, len(writer.saved) > before + 1) == (None, True)
    assert tagged_words(api, layer) == writer.saved


def finish(api, started):
    assert started.status in (201, 202), started.text
    route = f"runs/{started.json['id']}/"
    eventually(lambda: api.get(route).json["state"] in ("done", "failed"), seconds=600)
    run = api.get(route).json
    assert (run["state"], run["attempts"], run["error"]) == ("done", 1, "")


def gold_project(api, path):
    project = api.post("projects/", name=path.stem, language="hi").json["id"]
    added = api.add_text(project, path.read_text(encoding="utf-8"), path.name, gold="true")
    assert added.json["problems"] == []
    return project


def test_every_job_ends_at_its_first_attempt_beside_a_writer(site, shared, tmp_path):
    _, api = site.serve("--no-workers")
    site.worker()
    corpus, part = shared / "corpora/hindi/train.conllu", tmp_path / "part.conllu"
    documents = sorted(coref.read(corpus), key=lambda document: len(document.text.content))
    coref.write([passage(one, 0, SENTENCES) for one in documents[:DOCUMENTS]], part)
    project = gold_project(api, part)
    long_text = "\n".join(document.text.content for document in documents[-10:])
    [document] = api.add_text(project, long_text).json["documents"]
    layer = api.post(f"documents/{document['id']}/layers/").json["id"]

    with someone_saving(api):
        finish(api, api.post(f"projects/{project}/releases/", version="1", licence="CC BY 4.0"))
    with someone_saving(api):
        finish(api, api.post(f"layers/{layer}/runs/"))
    with someone_saving(api):
        finish(api, api.post(f"projects/{project}/trainings/"))

    [made] = api.get(f"projects/{project}/releases/").json["results"]
    assert api.get(f"releases/{made['id']}/documents/").json["count"] == DOCUMENTS
    [model] = api.get(f"projects/{project}/models/").json["results"]
    assert len(model["documents"]) == DOCUMENTS
