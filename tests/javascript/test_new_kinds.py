"""The editor's layer takes a new kind of record, or a new field, with no change to its scripts."""

from tests.javascript import node

NOTHING = {"mentions": [], "entities": [], "rejections": [], "quotes": []}
MENTION = {"id": "m", "spans": [[0, 3]], "entity": "e", "kind": "name"}
ENTITY = {"id": "e", "type": None, "canonical": "m", "members": []}
QUOTE = {"speaker": "m", "spans": [[4, 9]]}


def delta(before, after):
    return {"before": NOTHING | before, "after": NOTHING | after}


def test_a_new_kind_and_a_new_field_are_shown_compared_and_dropped_with_their_mention():
    named = {"entities": [ENTITY | {"name": "Mira"}]}
    given = {
        "state": {"version": 1, **NOTHING, "mentions": [MENTION], "entities": [ENTITY]}
        | {"quotes": [QUOTE]},
        "deltas": [
            delta({}, {"quotes": [{"speaker": "m", "spans": [[10, 12]]}]}),
            delta({}, {"quotes": [{"spans": [[10, 12]], "speaker": "m", "addressee": None}]}),
            delta({}, {"quotes": [{"speaker": "m", "spans": [[10, 13]]}]}),
            delta({"entities": [ENTITY]}, named),
            delta({}, {}),
        ],
        "command": {"op": "remove_mention", "mention": "m"},
    }
    result = node.run("new_kinds.js", given)
    shown = [(one["changes"], one["empty"]) for one in result["shown"]]
    assert shown == [(2, False)] * 4 + [(0, True)]
    first, same, *others = (one["fingerprint"] for one in result["shown"])
    assert first == same
    assert len({first, *others}) == 4
    assert result["predicted"]["before"]["quotes"] == [QUOTE]
