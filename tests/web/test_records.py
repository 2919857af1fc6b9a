"""Every field of every kind of record survives being stored, copied and moved."""

from dataclasses import MISSING, fields, replace

from annotator.layers import operations, selectors
from annotator.layers.snapshots import take_snapshot
from coref import formats
from coref.annotation import (
    RECORD_KINDS,
    Annotation,
    Dismissal,
    Entity,
    Kind,
    Mention,
    Rejection,
    Speech,
)
from coref.corrections.annotations import carry
from coref.corrections.edits import Shift
from coref.editing.fixes import changes
from coref.languages import language_for
from coref.messages import verbatim
from coref.text import Span
from tests.cast import STORY, edit, span
from tests.support import marked

MEERA, SHE, GOPAL = (Span(*span(words)) for words in ("मीरा", "उसने", "गोपाल"))
SHE_IS = Mention("a", (MEERA,), "x", Kind.NAME, MEERA, {"k": "v"}, {"polite": "no"}, "Who?", True)
FULL = Annotation.of(
    [SHE_IS, Mention("b", (GOPAL,), "y")],
    [
        Entity("x", "a", "PERSON", ("y",), "Mira", {"gender": "feminine"}, "Mira#1"),
        Entity("y", "b"),
    ],
    rejections=[Rejection("b", "a"), Rejection("b")],
    dismissals=[Dismissal("untagged_pronoun", (SHE,))],
    speeches=[Speech("s", (SHE,), "x", "y")],
)


def default_of(field):
    return field.default if field.default_factory is MISSING else field.default_factory()


def test_the_sample_sets_every_field_of_every_kind():
    for kind, cls in RECORD_KINDS.items():
        for field in fields(cls):
            values = [getattr(record, field.name) for record in getattr(FULL, kind)]
            assert any(value != default_of(field) for value in values), (kind, field.name)


def test_the_store_snapshots_and_undo_keep_all_of_it(layer):
    operations.replace_all(
        layer=layer, user=layer.owner, annotation=FULL, origin="typed", summary=verbatim("All")
    )
    assert selectors.current(layer) == take_snapshot(layer).annotation == FULL
    edit(layer, "remove_mention", mention="a")
    assert selectors.current(layer).rejections == (Rejection("b"),)
    assert selectors.current(layer).speeches == (Speech("s", (SHE,), None, "y"),)
    edit(layer, "undo")
    assert selectors.current(layer) == FULL


def test_json_and_a_correction_of_the_text_keep_all_of_it():
    json = formats.FORMATS["json"]
    written = formats.write([replace(marked(STORY), annotation=FULL)], json).data
    assert formats.read(written, json, "story", "hi").documents[0].annotation == FULL
    assert carry(FULL, Shift.of(STORY, []), language_for("hi")).annotation == FULL


def test_a_reviewer_cannot_change_any_field_of_a_mention_an_entity_or_a_speech_unseen():
    for kind in ("mentions", "entities", "speeches"):
        first, *others = getattr(FULL, kind)
        for field in fields(first):
            if (default := default_of(field)) is not MISSING:
                edited = FULL.updated(**{kind: [replace(first, **{field.name: default}), *others]})
                assert changes(FULL, edited, STORY), field.name
