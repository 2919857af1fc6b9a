import json
from dataclasses import replace

import pytest

from coref import formats
from coref.annotation import Annotation, Entity, Kind, Mention, Rejection
from coref.document import Document
from coref.errors import InputError
from coref.text import Span, Text
from coref.text.treebank import Block, Row

JSON = formats.FORMATS["json"]

# Files that users have saved look like this. Never edit it: add the next version beside it.
VERSION_1 = {
    "format": "paatra",
    "version": 1,
    "documents": [
        {
            "name": "story",
            "text": {"content": "राम वे", "sentences": [[[0, 3], [4, 6]]]},
            "annotation": {
                "mentions": [
                    {"id": "a", "spans": [[0, 3]], "entity": "x", "kind": "name", "head": [0, 3]},
                    {"id": "b", "spans": [[4, 6]], "entity": "y", "fields": {"infstat": "new"}},
                ],
                "entities": [
                    {"id": "x", "canonical": "a", "type": "PERSON"},
                    {"id": "y", "canonical": "b", "members": ["x"]},
                ],
                "rejections": [{"mention": "b", "other": "a"}],
            },
            "language": "hi",
            "metadata": {"status": "verified"},
            "treebank": [
                {
                    "comments": ["sent_id = 1"],
                    "rows": [
                        {"span": [0, 3], "id": "1", "form": "राम", "upos": "PROPN"},
                        {"span": [4, 6], "id": "2", "form": "वे", "misc": ["Gloss=they"]},
                    ],
                }
            ],
        }
    ],
}
FIRST, SECOND = Span(0, 3), Span(4, 6)
DOCUMENT = Document(
    "story",
    Text("राम वे", ((FIRST, SECOND),)),
    Annotation(
        (
            Mention("a", (FIRST,), "x", Kind.NAME, FIRST),
            Mention("b", (SECOND,), "y", fields={"infstat": "new"}),
        ),
        (Entity("x", "a", "PERSON"), Entity("y", "b", members=("x",))),
        (Rejection("b", "a"),),
    ),
    "hi",
    {"status": "verified"},
    (
        Block(
            ("sent_id = 1",),
            (Row(FIRST, "1", "राम", upos="PROPN"), Row(SECOND, "2", "वे", misc=("Gloss=they",))),
        ),
    ),
)


def test_version_1_opens_whole():
    assert formats.read(json.dumps(VERSION_1).encode(), JSON, "x").documents == [DOCUMENT]


def test_what_is_written_is_version_1():
    assert json.loads(formats.write([DOCUMENT], JSON).data) == VERSION_1


def test_a_title_that_looks_like_an_escape_is_kept():
    odd = replace(DOCUMENT, name="\\u0000")
    assert formats.read(formats.write([odd], JSON).data, JSON, "x").documents == [odd]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "version 2"),
        ('"paatra"', '"other"', "its format is not"),
        ('"spans": [[4, 6]]', '"spans": [[4, 60]]', "outside the text"),
        ('"spans": [[4, 6]]', '"spans": [[0, 3]]', "used 2 times"),
        ('"spans": [[4, 6]]', '"spans": "4-6"', "mentions.1.spans"),
        ('"canonical": "a"', '"canonical": "b"', "not one of its own"),
        ('"entity": "y"', '"entity": "z"', "not listed"),
        ('"language"', '"langauge"', "langauge"),
        ('"story"', '"\\u0000"', "NUL"),
        ("}]}", "", "broken or cut short"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        formats.read(json.dumps(VERSION_1).replace(old, new).encode(), JSON, "x")
