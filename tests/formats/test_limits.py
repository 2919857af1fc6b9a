"""Too much is refused, and nothing in an upload reaches outside it."""

from pathlib import Path

import pytest

from coref import formats
from coref.formats.conversion.scripts import script_warning
from coref.formats.io import limits
from tests.formats.reading import problem, readings
from tests.formats.sources import zipped

WORDS = '<words><word id="word_1">secret</word></words>'


def mmax(words):
    return f"<mmax_project><words>{words}</words></mmax_project>"


@pytest.mark.parametrize(
    ("limit", "files", "cause"),
    [
        (
            "UNPACKED_BYTES",
            {"a.zip": zipped({"a.txt": b"a " * 51})},
            "Unpacked, this would be larger",
        ),
        (
            "UNPACKED_BYTES",
            {"a.docx": zipped({"a.xml": b"a " * 51})},
            "Unpacked, this would be larger",
        ),
        ("FILE_BYTES", {"a.zip": zipped({"a.txt": b"a " * 51})}, "The file is larger"),
        ("FILES", {"a.zip": zipped({f"{n}.txt": b"a" for n in range(101)})}, "more than 100 files"),
        ("CHARACTERS", {"a.txt": "a " * 51}, "longer than 100 characters"),
        ("CHARACTERS", {"a.conll": "a -\n" * 51}, "longer than 100 characters"),
        (
            "NESTED_MENTIONS",
            {"a.conll": "a (1\n" * 101 + "a 1)\n" * 101},
            "100 mentions are nested",
        ),
    ],
)
def test_past_a_limit_comes_a_refusal(monkeypatch, limit, files, cause):
    monkeypatch.setattr(limits, limit, 100)
    assert cause in problem(files)


def test_zips_nest_twice_but_no_deeper():
    twice = zipped({"b.zip": zipped({"a.txt": b"a"})})
    assert [r.path for r in readings({"a.zip": twice}) if r.documents] == ["a.zip/b.zip/a.txt"]
    assert "nested more than 2 deep" in problem({"a.zip": zipped({"c.zip": twice})})


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_deep_json_is_refused(name):
    assert "JSON" in problem({name: '[{"sentences":' * 50_000})


def test_the_docs_state_each_limit():
    docs = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper() and name != "MIB":
            stated = f"{value // limits.MIB} MiB" if name.endswith("BYTES") else f"{value:,}"
            assert f"| {stated} |" in docs, name


def test_a_zips_litter_and_paperwork_are_no_documents():
    names = (
        "c/10.txt",
        "c/2.txt",
        "__MACOSX/c/._2.txt",
        "c/.DS_Store",
        "c/README.md",
        "../../x.txt",
    )
    *found, skipped = readings({"a.zip": zipped(dict.fromkeys(names, b"a"))})
    assert [reading.path for reading in found] == ["a.zip/c/2.txt", "a.zip/c/10.txt", "a.zip/x.txt"]
    assert "c/README.md" in skipped.notes[0]


@pytest.mark.parametrize("way", ["../words.xml", "..\\words.xml", "{}/words.xml", "link.xml"])
def test_an_mmax_file_cannot_name_words_outside_its_folder(tmp_path, way):
    (tmp_path / "words.xml").write_text(WORDS)
    (folder := tmp_path / "upload").mkdir()
    (folder / "link.xml").symlink_to(tmp_path / "words.xml")
    (folder / "a.mmax").write_text(mmax(way.format(tmp_path)))
    [reading] = formats.read_path(folder / "a.mmax")
    assert "did not come with it" in reading.problem or "outside its folder" in reading.problem


def test_xml_entities_are_refused(tmp_path):
    (secret := tmp_path / "secret").write_text("secret")
    words = (
        f'<!DOCTYPE words [<!ENTITY e SYSTEM "{secret.as_uri()}">]>{WORDS.replace("secret", "&e;")}'
    )
    assert "declares XML entities" in problem({"a.mmax": mmax("w.xml"), "w.xml": words})


@pytest.mark.parametrize(
    ("content", "language", "cause"),
    [
        ("jke ,d vPNk yM+dk gSA", "hi", "Kruti Dev"),
        ("Avwg evsjvq Mvb MvB|", "bn", "Bijoy"),
        ("राम आया।".encode().decode("latin-1"), "hi", "opened as Windows-1252"),
        ("??? ??? 1?", "hi", "saved as ANSI"),
        ("আমি এলাম।", "hi", "another language"),
    ],
)
def test_a_text_in_the_wrong_script_gets_its_likely_cause(content, language, cause):
    assert cause in script_warning(content, language)


def test_some_english_in_a_hindi_text_is_no_cause_for_a_warning():
    assert script_warning("उसने कहा, good morning, और चला गया।", "hi") is None
