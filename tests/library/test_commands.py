"""The file commands, run as a user runs them."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

import coref
from coref import formats, learning
from coref.mentions.detector import DETECTOR
from coref.suggesters import PARTS
from coref.suggestions.model import Model
from tests.library import tiny_encoder
from tests.support import chains, marked, paatra, read_file, story_markup

STORY = marked("[कमला जोशी|P:a] [देवीधार|L:b] गईं। [उन्होंने|P:a] कहा कि [देवीधार|L:b] सुंदर है।")


@pytest.fixture
def run(tmp_path):
    yield partial(paatra, data_dir=tmp_path / "data")
    assert not (tmp_path / "data").exists()


@pytest.fixture
def key(tmp_path):
    path = tmp_path / "key.conllu"
    path.write_bytes(formats.write([STORY], formats.FORMATS["corefud"]).data)
    return path


def test_convert_follows_the_endings(run, key, tmp_path):
    assert run("convert", key, tmp_path / "out.json").returncode == 0
    assert chains(read_file(tmp_path / "out.json").documents[0]) == chains(STORY)


def test_resolve_ignores_the_inputs_links_and_score_measures_it(run, key, tmp_path):
    wrong, out = tmp_path / "wrong.conllu", tmp_path / "out.conllu"
    wrong.write_text(key.read_text().replace("(e1-person-1)", "(e9-person-1)"))
    assert json.loads(run("score", key, wrong, "--json").stdout)["muc"]["recall"] == 0.5
    result = run("resolve", wrong, "--output", out, "--language", "hi")
    assert "surface analyser" in result.stderr
    scores = json.loads(run("score", key, out, "--json").stdout)
    assert scores.keys() == {"mentions", "muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"}
    assert scores["conll"] == 1
    assert json.loads(run("score", key, out, "--json", "--match", "head").stdout) == scores


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("missing.txt", None, "No such file"),
        ("empty.txt", b"", "empty"),
        ("latin.txt", b"caf\xe9", "UTF-8"),
        ("story.xyz", b"%PDF", "names no format"),
    ],
)
def test_bad_input_fails_in_one_line_and_writes_nothing(run, tmp_path, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    result = run("convert", tmp_path / name, tmp_path / "out.json")
    [line] = result.stderr.splitlines()
    assert cause in line
    assert result.returncode == 1
    assert not (tmp_path / "out.json").exists()


def test_a_trained_model_is_used_by_resolve_and_evaluate(run, key, tmp_path):
    model = tmp_path / "model.json"
    assert run("train", key, "--language", "hi", "--output", model).returncode == 0
    table = run("evaluate", key, "--language", "hi", "--model", model).stdout
    assert all(f"\n  {name} " in table for name in ("mln", "mln-paper", "b1", "b2", "bart", "CRF"))
    content = json.loads(model.read_text())
    content["parts"]["links"]["links"]["new: any"] = [99] * 10
    model.write_text(json.dumps(content))
    result = run(
        "resolve", key, "--output", tmp_path / "out.json", "--language", "hi", "--model", model
    )
    assert "mentions: 4, entities: 4" in result.stdout


def test_resolve_says_which_analyser_it_used(run, key, tmp_path, shared):
    command = ("resolve", key, "--output", tmp_path / "out.json", "--language", "hi")
    assert "no Stanza model" in run(*command, "--syntax", "stanza").stderr
    assert "from Stanza" in run(*command, PAATRA_STANZA_DIR=str(shared / "stanza")).stderr


def test_agree_has_the_keys_of_score_and_names_each_pair_of_three(run, key, tmp_path):
    other = tmp_path / "other.conllu"
    other.write_text(key.read_text().replace("(e1-person-1)", "(e9-person-1)"))
    scores = json.loads(run("score", key, other, "--json").stdout)
    agreed = json.loads(run("agree", key, other, "--json").stdout)
    assert {name: agreed[name] for name in scores} == scores
    assert 0 < agreed["alpha"] < 1

    three = json.loads(run("agree", key, other, key, "--json").stdout)
    assert [pair["alpha"] for pair in three["pairs"]] == pytest.approx(
        [agreed["alpha"], 1, agreed["alpha"]]
    )
    table = run("agree", key, other, key).stdout
    assert "2 and 3" in table
    assert f"{three['alpha']:.3f}" in table


def test_the_resolving_commands_start_without_the_slow_libraries():
    slow = "{'networkx', 'scipy', 'sklearn', 'torch'}"
    imports = "from annotator.filecommands import evaluate, resolve, train"
    script = f"import sys; {imports}; print({slow} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"


def test_a_raw_text_is_resolved_with_no_training(run, tmp_path):
    (story := tmp_path / "story.txt").write_text("रामदीन ने कहा कि वह जयपुर जाएगा।", "utf-8")
    command = ("resolve", story, "--output", tmp_path / "out.json", "--language", "hi")
    assert "--mentions detect" in run(*command, "--mentions", "gold").stderr
    assert "needs a --model" in run(*command, "--resolver", "bart").stderr
    assert not (tmp_path / "out.json").exists()
    assert run(*command).returncode == 0
    [resolved] = read_file(tmp_path / "out.json").documents
    assert chains(resolved) == [["रामदीन", "वह"], ["जयपुर"]]


def test_evaluate_cross_validates_the_bengali_papers_tables_without_a_model(run, tmp_path):
    story = "[গোপাল|:a] এল। [চাকর|:b] বই দিল। [গোপাল|:a] বসল। [চাকর|:b] গেল। " * 5
    # A long number of its own keeps each from being a copy of the others.
    stories = [replace(marked(f"{story}{n**200}।", "bn"), name=f"story{n}") for n in range(2, 8)]
    (gold := tmp_path / "gold.conllu").write_bytes(
        formats.write(stories, formats.FORMATS["corefud"]).data
    )
    result = run("evaluate", gold, "--language", "bn")
    assert "cross-validated" in result.stderr
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert f"CRF{' 100.0' * 7}" in rows
    assert any(row.startswith("Noun phrases 75.0 ") for row in rows)
    for measure in ("MUC", "B³", "CEAFm", "CEAFe", "BLANC"):
        assert rows.count(f"{measure}{' 100.0' * 6}") == 2


def test_evaluate_leaves_out_what_the_model_has_learnt_and_shows_the_shipped_one(run, tmp_path):
    well, king = (marked(story_markup(name)) for name in ("hi-well", "hi-king"))
    copy = marked(f"कुआँ\n\n{story_markup('hi-well')}")
    (model := tmp_path / "model.json").write_bytes(learning.train([well], "hi").dumps())

    def evaluate(*documents):
        coref.write(documents, tmp_path / "gold.json")
        return run("evaluate", tmp_path / "gold.json", "--language", "hi", "--model", model)

    mixed = evaluate(copy, king)
    assert "has learnt their text: 1" in mixed.stderr
    assert mixed.stdout == evaluate(king).stdout
    assert "mln, shipped model" in mixed.stdout


def test_a_model_finds_its_encoder_again_from_another_folder(run, key, tmp_path, monkeypatch):
    tiny_encoder.build(tmp_path / "tiny")
    monkeypatch.chdir(tmp_path)
    trained = run("train", key, "--language", "hi", "--output", "model.json", "--encoder", "tiny")
    assert trained.returncode == 0
    assert Model.loads((tmp_path / "model.json").read_bytes(), PARTS).get(DETECTOR).encoder == str(
        tmp_path / "tiny"
    )


def test_a_file_that_is_no_model_is_refused_in_one_line(run, key, tmp_path):
    out = tmp_path / "out.json"
    result = run("resolve", key, "--output", out, "--language", "hi", "--model", key)
    [line] = result.stderr.splitlines()
    assert key.name in line
    assert "model" in line
    assert not out.exists()
