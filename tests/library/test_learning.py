"""Training a model, its file, and the encoder."""

import gzip
import json
import pickle
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from coref import encoder, learning
from coref.annotation import Annotation
from coref.encoder import Embedding
from coref.errors import InputError
from coref.languages import language_for
from coref.learning.validation import Scorer, held_out
from coref.mentions.detector import DETECTOR, Detector
from coref.mentions.finder import MentionFinder
from coref.mentions.rules import by_rules
from coref.mentions.tags import TaggedText
from coref.resolvers.bart.training import grow
from coref.resolvers.bart.tree import TREE
from coref.suggesters import PARTS
from coref.suggesters.resolution import resolve
from coref.suggestions import Options
from coref.suggestions.model import Model
from tests.library import tiny_encoder
from tests.support import chains, marked, read_file

KEPT = Path(__file__).with_name("models")
NAMES = ["झुमरू", "टिमकी", "बोधन", "गुलबिया", "चमरू", "फगुनी"]


def story(name, title=""):
    """By this team's convention rivers are actors, and farmers are not."""
    sentences = f"आज [{name}|P:a] आया। किसान सोया। [वह|P:a] [धारा|L:b] तक गया। [धारा|L:b] सूखी थी। "
    return marked(title + sentences * 4)


def distinct(name, title=""):
    """A long number of its own keeps each story from being a copy of the others."""
    return story(name, f"{title}{int.from_bytes(name.encode()) ** 3}। ")


GOLD = list(map(distinct, NAMES))
UNSEEN = story("ढोंढू")


def loads(data):
    return Model.loads(data, PARTS)


def found(document, model=None, embedding=None):
    detect = partial(model.get(DETECTOR).find, embedding=embedding) if model else by_rules
    finder = MentionFinder(document, None, detect)
    return [(p.span.of(document.text.content), p.type) for p in finder.find(Annotation())]


EXPECTED = [("ढोंढू", "PERSON"), ("वह", "PERSON"), ("धारा", "LOCATION"), ("धारा", "LOCATION")] * 4


@pytest.fixture(scope="module")
def model():
    return learning.train(GOLD, "hi")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return tiny_encoder.build(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def encoded(tiny):
    embeddings = [encoder.embed(document.text, tiny) for document in GOLD]
    return learning.train(GOLD * 3, "hi", embeddings=embeddings * 3)


def test_the_detector_learns_a_teams_mentions_and_types(model):
    assert ("किसान", "PERSON") in found(UNSEEN)
    assert found(UNSEEN, model) == EXPECTED


def test_raw_text_is_resolved_whatever_it_had_tagged(model):
    wrongly_tagged = replace(UNSEEN, annotation=marked("[आज|O] ढोंढू").annotation)
    result = resolve(wrongly_tagged, "mln", Options(model, finds_mentions=True))[0]
    assert chains(result) == chains(UNSEEN)


def test_one_document_is_enough_to_train_on_and_training_is_repeatable():
    first, second = (learning.train(GOLD[:1], "hi") for _ in range(2))
    assert first.dumps() == second.dumps()
    assert ("धारा", "LOCATION") in found(UNSEEN, first)


def test_progress_only_rises(tiny):
    shares, embeddings = [], [encoder.embed(document.text, tiny) for document in GOLD[:2]]
    learning.train(GOLD[:2], "hi", embeddings=embeddings, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_cross_validation_scores_each_document_once_with_a_model_that_never_saw_it():
    folds = list(held_out(GOLD, "hi", [None] * len(GOLD)))
    assert sorted(index for index, _ in folds) == list(range(len(GOLD)))
    for index, model in folds:
        seen = [name for name in NAMES if f"w0={name}" in model.get(DETECTOR).crf.weights]
        assert seen
        assert NAMES[index] not in seen


def test_copies_of_a_text_share_a_fold_and_count_once():
    copies = [distinct(name, title) for name in NAMES[:4] for title in ("", "पुरानी कहानी। ")]
    for index, model in held_out(copies, "hi", [None] * len(copies)):
        assert f"w0={NAMES[index // 2]}" not in model.get(DETECTOR).crf.weights
    with pytest.raises(InputError, match=r"there are 2 and .* count as one"):
        learning.require_enough(copies[:4])


def test_too_little_gold_is_refused_with_the_counts():
    with pytest.raises(InputError, match="so far there are 2 and 32"):
        learning.cross_validate(GOLD[:2], "hi")


def test_a_model_is_the_same_after_saving_and_loading(encoded, tiny):
    loaded, embedding = loads(encoded.dumps()), encoder.embed(UNSEEN.text, tiny)
    assert loaded.dumps() == encoded.dumps()
    before, after = (
        model.get(DETECTOR).find(TaggedText(UNSEEN.text, language_for("hi")), embedding)
        for model in (encoded, loaded)
    )
    assert before == after != []


@pytest.mark.parametrize("version", [1, 2])
def test_a_model_saved_in_any_version_still_works(tiny, version):
    """Never make these files again: keep the next version's beside them."""
    saved = loads(gzip.decompress((KEPT / f"version-{version}.json.gz").read_bytes()))
    embedding = replace(encoder.embed(UNSEEN.text, tiny), encoder=saved.get(DETECTOR).encoder)
    detected = resolve(UNSEEN, "mln", Options(saved, finds_mentions=True), None, [embedding])[0]
    assert chains(detected) == chains(UNSEEN)
    assert found(UNSEEN, saved) == EXPECTED
    assert chains(resolve(UNSEEN, "bart", Options(saved))[0]) == chains(UNSEEN)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["version"], 3, "version 3"),
        (["parts", "oracle"], {}, "part that this Paatra lacks"),
        (["parts", "tree", "nodes"], [], "at least 1"),
        (["parts", "tree", "nodes"], [{"probability": 0.5, "column": "alias"}], "leads nowhere"),
        (["parts", "tree", "nodes"], [{"probability": 0.5, "column": "mood"}], "“mood”"),
        (["parts", "detector", "types"], ["PERSON"], "two labels for each type"),
        (["parts", "detector", "crf", "weights"], {"": [0]}, "a weight for each label"),
        (["parts", "detector", "rescorer", "weights"], {"noun: any": "high"}, "number"),
    ],
)
def test_a_damaged_model_is_refused_in_one_line(model, path, value, cause):
    content = part = json.loads(model.dumps())
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(InputError, match=cause) as refusal:
        loads(json.dumps(content).encode())
    assert "\n" not in str(refusal.value)


def test_a_part_can_hold_megabytes_of_safetensors(encoded):
    array = np.random.default_rng(0).random((2000, 1000), dtype=np.float32)
    detector = encoded.get(DETECTOR)
    tagger = replace(detector.tagger, weights=safetensors.numpy.save({"large": array}))
    saved = loads(encoded.with_part(DETECTOR, replace(detector, tagger=tagger)).dumps())
    assert (safetensors.numpy.load(saved.get(DETECTOR).tagger.weights)["large"] == array).all()


def test_a_pickle_is_refused_and_not_run(tmp_path):
    class Touching:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    with pytest.raises(InputError, match="read as a model"):
        loads(pickle.dumps(Touching()))
    assert not (tmp_path / "ran").exists()


def test_the_encoder_tagger_finds_mentions_without_the_crfs_help(encoded, tiny):
    crf = encoded.get(DETECTOR).crf
    silent = replace(crf, weights={"": [50.0] + [0.0] * (len(crf.transitions) - 1)})
    alone = encoded.with_part(DETECTOR, replace(encoded.get(DETECTOR), crf=silent))
    assert found(UNSEEN, alone) == []
    assert found(UNSEEN, alone, encoder.embed(UNSEEN.text, tiny)) == EXPECTED


def test_without_its_encoder_the_crf_serves_and_says_so(encoded):
    detector = encoded.get(DETECTOR)
    tagger = replace(detector.tagger, encoder="paatra/not-downloaded")
    model = encoded.with_part(DETECTOR, replace(detector, tagger=tagger))
    result, said = resolve(UNSEEN, "mln", Options(model, finds_mentions=True))
    assert chains(result) == chains(UNSEEN)
    assert "without its encoder" in str(said.notes[0])


@pytest.mark.parametrize(("more_words", "width", "cause"), [(1, 16, "another text"), (0, 8, "not")])
def test_an_embedding_that_does_not_fit_is_refused(encoded, tiny, more_words, width, cause):
    vectors = np.zeros((len(UNSEEN.text.tokens) + more_words, width), dtype=np.float16)
    with pytest.raises(InputError, match=cause):
        found(UNSEEN, encoded, Embedding(tiny, vectors))


def test_every_word_gets_a_vector_however_long_its_sentence(tiny):
    text = marked("झुमरू " * 100 + "क" * 200 + " 😀।").text
    embedding = Embedding.loads(encoder.embed(text, tiny).dumps())
    assert (embedding.encoder, embedding.vectors.shape) == (tiny, (len(text.tokens), 16))
    assert embedding.vectors.any(axis=1).all()


def test_an_encoder_that_cannot_be_had_is_refused_with_the_cause(tmp_path, monkeypatch):
    monkeypatch.setenv("PAATRA_OFFLINE", "1")
    for name, cause in (
        (str(tmp_path), "not a text encoder"),
        (str(tmp_path / "missing"), "neither a folder"),
        ("paatra/not-downloaded", "PAATRA_OFFLINE"),
    ):
        with pytest.raises(InputError, match=cause):
            encoder.embed(UNSEEN.text, name)


def test_training_on_a_corpus_keeps_its_accuracy(shared):
    folder, language = "bengali", "bn"
    untrained, spans, end_to_end, bart = 0.58, 0.72, 0.47, 0.66
    train, dev = (
        read_file(shared / "corpora" / folder / f"{split}.conllu", language).documents
        for split in ("train", "dev")
    )
    model = Model(
        language, {TREE: grow(train)[0], DETECTOR: Detector.train(train, None, 0, lambda _: None)}
    )
    untaught, taught = Scorer(), Scorer()
    for document in dev:
        untaught.add(document, Model(), None, [])
        taught.add(document, model, None, [])
    after = taught.scores()
    assert untaught.scores().mentions >= untrained
    assert after.mentions >= spans
    assert after.end_to_end >= end_to_end
    assert after.bart >= bart
