import pytest
from django.core.exceptions import PermissionDenied

from annotator.errors import ConflictError
from annotator.layers import operations, selectors, services
from annotator.layers.links import links_of
from coref.annotation import Rejection
from coref.errors import InputError
from tests.cast import edit, entities, span, submit, tag

STEPS = [
    ("reject", {"mention": "gopal", "antecedent": "she"}),
    ("link", {"mention": "gopal2", "antecedent": "gopal"}),
    ("set_canonical", {"mention": "gopal2"}),
    ("set_type", {"entity": "egopal", "type": "LOCATION"}),
    ("set_spans", {"mention": "gopal2", "spans": [span("गोपाल जयपुर")], "text": "गोपाल जयपुर"}),
    ("set_members", {"entity": "emeera", "members": ["egopal"]}),
    ("dismiss", {"check": "untagged_noun", "spans": [span("जयपुर")]}),
    (
        "batch",
        {
            "commands": [
                {"op": "add_mention", "spans": [span("जयपुर", n)], "text": "जयपुर"} for n in (0, 1)
            ]
        },
    ),
    ("split_entity", {"mentions": ["she"]}),
    ("set_kind", {"mention": "meera", "kind": "generic"}),
    ("remove_mention", {"mention": "she"}),
    ("move_mentions", {"mentions": ["gopal", "gopal2"], "entity": "emeera"}),
]


def test_every_command_is_stored_and_can_be_undone_and_redone(tagged):
    states = [selectors.current(tagged)]
    for op, fields in STEPS:
        edit(tagged, op, **fields)
        states.append(selectors.current(tagged))
        assert states[-1] != states[-2]
        states[-1].validate(100)
    for op, expected in [("undo", states[-2::-1]), ("redo", states[1:])]:
        for state in expected:
            edit(tagged, op)
            assert selectors.current(tagged) == state


def test_a_new_edit_ends_what_can_be_redone(tagged):
    edit(tagged, "undo")
    tag(tagged, "city", "जयपुर")
    with pytest.raises(InputError, match="nothing to redo"):
        edit(tagged, "redo")


def test_an_undo_or_a_redo_with_a_target_applies_to_that_edit_or_to_none(tagged):
    first, second = tag(tagged, "city", "जयपुर").key, tag(tagged, "city2", "जयपुर", 1).key
    for op, right, wrong in [("undo", second, first), ("redo", second, first)]:
        before = selectors.current(tagged)
        with pytest.raises(InputError, match=f"Nothing was {op}ne"):
            edit(tagged, op, target=wrong)
        assert selectors.current(tagged) == before
        edit(tagged, op, target=right)
        assert ("city2" in selectors.current(tagged).mention) == (op == "redo")


def test_a_link_that_is_undone_by_its_key_is_not_counted(tagged):
    before = links_of(tagged)
    edit(tagged, "undo", target=edit(tagged, "link", mention="gopal2", antecedent="gopal").key)
    assert links_of(tagged) == before


def test_a_plural_follows_a_member_whose_only_mention_moves(tagged):
    edit(tagged, "set_members", entity="emeera", members=["egopal2"])
    edit(tagged, "move_mentions", mentions=["gopal2"], entity="egopal")
    assert selectors.current(tagged).entity["emeera"].members == ("egopal",)


def test_an_edit_keeps_rejections_that_reach_other_entities(tagged):
    edit(tagged, "reject", mention="gopal", antecedent="she")
    edit(tagged, "link", mention="gopal2", antecedent="gopal")
    assert selectors.current(tagged).rejections == (Rejection("gopal", "she"),)


def test_the_log_records_who_did_what_and_from_where(tagged, author):
    edit(tagged, "link", origin="suggestion", mention="gopal2", antecedent="gopal")
    log = tagged.operations.all()
    assert [(o.version, o.origin) for o in log][-2:] == [(4, "typed"), (5, "suggestion")]
    assert {operation.author for operation in log} == {author}


def test_not_even_a_manager_changes_anothers_layer(tagged, manager):
    with pytest.raises(PermissionDenied):
        operations.perform(layer=tagged, user=manager, key="k", version=4, command={"op": "undo"})


def test_a_submitted_layer_is_frozen_until_withdrawn(tagged, author):
    submit(tagged)
    with pytest.raises(ConflictError, match="state is: Submitted"):
        edit(tagged, "undo")
    services.withdraw(layer=tagged, user=author)
    edit(tagged, "undo")
    assert entities(tagged) == [["meera", "she"], ["gopal"]]
    assert len(tagged.snapshots.get().annotation.mentions) == 4


def test_submitting_from_an_outdated_page_is_refused(tagged, author):
    with pytest.raises(operations.StaleVersionError):
        services.submit(layer=tagged, user=author, version=3)


def test_a_batch_with_one_bad_step_changes_nothing(tagged):
    steps = [{"op": "remove_mention", "mention": key} for key in ("she", "nobody")]
    with pytest.raises(InputError, match="no mention nobody"):
        edit(tagged, "batch", commands=steps)
    assert entities(tagged)[0] == ["meera", "she"]


def test_a_plural_follows_a_member_that_is_merged_or_removed(tagged):
    edit(tagged, "set_members", entity="emeera", members=["egopal2"])
    edit(tagged, "link", mention="gopal2", antecedent="gopal")
    assert selectors.current(tagged).entity["emeera"].members == ("egopal",)
    edit(
        tagged,
        "batch",
        commands=[{"op": "remove_mention", "mention": m} for m in ("gopal", "gopal2")],
    )
    assert selectors.current(tagged).entity["emeera"].members == ()


def test_the_history_reads_as_sentences(tagged):
    edit(tagged, "undo")
    assert [str(operation.summary) for operation in tagged.operations.all()] == [
        "Tagged “मीरा” as a new Person.",
        "Added “उसने” to “मीरा”.",
        "Tagged “गोपाल” as a new Person.",
        "Tagged “गोपाल” as a new Person.",
        "Undone: Tagged “गोपाल” as a new Person.",
    ]
