"""The files of a project that INCEpTION exported."""

import pytest

import coref
from coref import formats
from tests.formats.reading import readings
from tests.support import chains, marked


def test_an_exported_project_gives_the_work_and_not_the_starting_state(shared):
    with pytest.warns(coref.Note, match="skipped"):
        [document] = coref.read(shared / "cases/inception-project.zip", language="hi")
    assert (document.name, chains(document)) == ("story", [["राम", "वह"]])


@pytest.mark.parametrize("to", ["webanno", "corefud"])
def test_each_document_is_read_once_for_each_person_in_any_format(to):
    writing = formats.write([marked("[राम|P] आया।")], formats.FORMATS[to])
    names = ["a.txt/INITIAL_CAS", "a.txt/asha", "a.txt/ravi", "b.txt/INITIAL_CAS"]
    files = {f"p/annotation/{name}{writing.extension}": writing.data for name in names}
    files |= {f"p/source/{name}.txt": "राम आया।" for name in "abc"}
    found = [(each.work.document, each.work.author) for each in readings(files) if each.documents]
    assert found == [("a", "asha"), ("a", "ravi"), ("b", None), ("c", None)]


def test_folders_that_only_have_those_names_are_read_whole():
    files = {"p/source/a.txt": "राम आया।", "p/annotation/a.txt/one.txt": "वह गया।"}
    assert [(each.documents[0].name, each.work) for each in readings(files)] == [
        ("one", None),
        ("a", None),
    ]
