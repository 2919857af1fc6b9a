"""`make demo-backup` keeps a backup of this version's demo, and what the API said it held.

Make one for each release. Never change that of a version that is out: it stands for the backups
that people have, and every later version must restore it.
"""

import hashlib
import json
import tempfile
from importlib.metadata import version
from itertools import count
from pathlib import Path

from tests.calling import Caller, eventually
from tests.faults.writing import new_layer, tag
from tests.serving import serving
from tests.support import paatra

KEPT = Path(__file__).parent / "kept"
VERSION = version("paatra")

# What is stored, and not what is worked out from it, which a later version may do better.
_LISTS = ("me/", "projects/", "tokens/")
_STORED = {
    "projects": ("", "members/", "audit/", "documents/", "assignments/", "releases/"),
    "documents": ("", "revisions/"),
    "layers": ("", "operations/"),
    "reviews": ("", "disputes/"),
    "adjudications": ("",),
    "releases": ("", "documents/", "file/"),
}


def caller(server, token):
    return Caller(server.url, Authorization=f"Token {token}", Host="localhost")


def content(answer):
    assert answer.status == 200, answer.text
    is_json = answer.headers.get_content_type() == "application/json"
    return answer.json if is_json else hashlib.sha256(answer.body).hexdigest()


def _stored(api):
    routes = list(_LISTS)
    for kind, tails in _STORED.items():
        for pk in count(1):
            if api.get(f"{kind}/{pk}/").status != 200:
                assert pk > 1, f"the demo has no {kind}"
                break
            routes += [f"{kind}/{pk}/{tail}" for tail in tails]
    return {route: content(api.get(route)) for route in routes}


def _with_history(api):
    """A layer with two edits that stand, and one that was undone."""
    layer = new_layer(api, words=3)
    for word in range(3):
        assert tag(api, layer, word, word).status == 200
    undone = api.post(f"layers/{layer}/operations/", key="undo", version=3, command={"op": "undo"})
    assert undone.status == 200
    return layer


def _release(api, layer):
    """Of a copy of that layer, taken as gold."""
    project = api.post("projects/", name="Released", language="hi").json["id"]
    exported = api.get(f"layers/{layer}/export/?to=corefud").text
    assert api.add_text(project, exported, "gold.conllu", gold=True).status == 201
    run = api.post(f"projects/{project}/releases/", version="1.0", licence="CC0").json["id"]
    eventually(lambda: api.get(f"runs/{run}/").json["state"] == "done")


def _under_way(api):
    """An adjudication with one answer, a hard case with one vote, and an assignment."""
    asked = api.post("documents/3/adjudications/").json["open"][0]
    answer = {"question": asked["key"], "option": asked["options"][0]["key"]}
    assert api.post("adjudications/1/answer/", **answer).status == 200
    assert api.post("documents/1/assignments/", usernames=["demo-annotator2"]).status < 300

    project = api.post("projects/", name="Disputed", language="hi").json["id"]
    api.post(f"projects/{project}/members/", username="demo-annotator1", role="annotator")
    exported = api.get("layers/2/export/?to=corefud").text
    [added] = api.add_text(project, exported, "well.conllu", annotator="demo-annotator1").json[
        "layers"
    ]
    review = api.post(f"layers/{added['id']}/reviews/").json
    layer = api.get(f"layers/{review['layer']}/").json
    seen, mentions = {"version": layer["version"]}, [m["id"] for m in layer["mentions"]]
    route = f"reviews/{review['id']}"
    api.post(f"{route}/verdicts/", mentions=mentions, **seen)
    dispute = api.post(
        f"{route}/disputes/", mention=mentions[0], note="An actor?", hard=True, **seen
    )
    api.post(f"{route}/approve/", **seen)
    vote = api.post(f"disputes/{dispute.json['id']}/vote/", version=0, agrees=True)
    assert vote.status == 200


def main():
    backup = KEPT / f"{VERSION}.zip"
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder, "--demo", PAATRA_OFFLINE="1") as server,
    ):
        token = paatra("token", "demo-manager", data_dir=folder).stdout.split()[-1]
        api = caller(server, token)
        edited = _with_history(api)
        _release(api, edited)
        _under_way(api)
        facts = {"token": token, "password": server.logins["demo-manager"], "edited": edited}
        facts |= _stored(api)
        paatra("backup", backup, data_dir=folder).check_returncode()
    lines = (f'"{key}": {json.dumps(fact, ensure_ascii=False)}' for key, fact in facts.items())
    backup.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"Kept {backup}, of {backup.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
