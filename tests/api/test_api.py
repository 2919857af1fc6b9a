import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.corpus.models import Document
from annotator.layers import selectors
from tests.cast import STORY, span


def add(words, nth=0, **more):
    return {
        "op": "add_mention",
        "spans": [span(words, nth)],
        "text": words,
        "type": "PERSON",
    } | more


def test_the_whole_job(api, manager, outsider):
    lead, second = api(manager), api(outsider)
    project = lead.post("projects/", name="Stories", language="hi").json()["id"]
    lead.post(f"projects/{project}/members/", username="outsider", role="reviewer")
    file = SimpleUploadedFile("story.txt", STORY.encode())
    report = lead.post(f"projects/{project}/documents/", file=file).json()
    assert report["problems"] == []
    document = report["documents"][0]["id"]
    assert lead.get(f"documents/{document}/").json()["text"] == STORY

    started = lead.post(f"documents/{document}/layers/").json()
    assert lead.post(f"documents/{document}/layers/").json() == started
    layer = f"layers/{started['id']}"
    for nth in (0, 1):
        reply = lead.post(
            f"{layer}/operations/", key=f"k{nth}", version=nth, command=add("मीरा", nth)
        )
        assert reply.json()["version"] == nth + 1
    first, later = lead.get(f"{layer}/").json()["mentions"]

    assert lead.post(f"{layer}/runs/").json()["state"] == "done"
    [suggestion] = lead.get(f"{layer}/suggestions/").json()["results"]
    assert (suggestion["mention"], suggestion["entity"]) == (later["id"], first["entity"])
    assert suggestion["probability"] > 0.5
    link = {"op": "link", "mention": later["id"], "antecedent": suggestion["antecedent"]}
    lead.post(f"{layer}/operations/", key="k2", version=2, command=link, origin="suggestion")
    lead.post(f"{layer}/submit/", version=3)

    review = second.post(f"{layer}/reviews/").json()
    path, version = f"reviews/{review['id']}", review["version"]
    second.post(f"{path}/verdicts/", version=version, mentions=review["unchecked"])
    assert second.post(f"{path}/approve/", version=version).json()["state"] == "approved"
    gold = lead.get(f"projects/{project}/export/", to="json").json()["documents"][0]
    assert gold["annotation"]["entities"] == [
        {"id": first["entity"], "canonical": first["id"], "type": "PERSON"}
    ]


def test_an_operation_sent_twice_is_applied_once(api, layer, author):
    def send(command):
        return api(author).post(
            f"layers/{layer.pk}/operations/", key="k", version=0, command=command
        )

    assert send(add("मीरा")).json() == send(add("मीरा")).json()
    assert send(add("गोपाल")).status_code == 409
    assert layer.mentions.count() == 1


def test_a_stale_version_gets_409_and_the_current_state(api, tagged, author):
    before = api(author).get(f"layers/{tagged.pk}/").json()
    reply = api(author).post(
        f"layers/{tagged.pk}/operations/", key="k", version=2, command=add("जयपुर")
    )
    assert reply.status_code == 409
    assert "meant for version 2" in reply.json()["detail"]
    assert reply.json().items() > before.items()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (add("जयपुर", spans=[[0, 999]]), "outside the text"),
        (add("जयपुर", spans=[[0, 10**30]]), "outside the text"),
        (add("जयपुर", spans=[["0", "4"]]), "spans.0.0"),
        (add("जयपुर", text="दिल्ली"), "not “दिल्ली”"),
        (add("जयपुर", entiy="e1"), "entiy"),
        (add("जयपुर", entity="\0"), "NUL"),
        ({"op": "explode"}, "explode"),
        ({"op": ["add_mention"]}, "not valid"),
        ({}, "op"),
        ("undo", "command: Expected a dictionary"),
    ],
)
def test_a_bad_command_names_the_cause_and_changes_nothing(api, tagged, author, command, cause):
    before = selectors.state(tagged)
    reply = api(author).post(f"layers/{tagged.pk}/operations/", key="k", version=4, command=command)
    assert (reply.status_code, reply.json()["code"]) == (400, "invalid")
    assert cause in reply.json()["detail"]
    assert selectors.state(tagged) == before


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"\xe0\xa4", "UTF-8")])
def test_a_bad_upload_names_the_cause_and_adds_nothing(api, project, manager, data, cause):
    reply = api(manager).post(
        f"projects/{project.pk}/documents/", file=SimpleUploadedFile("a.txt", data)
    )
    assert reply.status_code == 400
    assert cause in reply.json()["problems"][0]
    assert not Document.objects.exists()


def test_an_unknown_format_or_language_is_named(api, tagged, author, manager):
    assert (
        "no format “doc”"
        in api(author).get(f"layers/{tagged.pk}/export/", to="doc").json()["detail"]
    )
    assert (
        "language code"
        in api(manager).post("projects/", name="x", language="Hindi").json()["detail"]
    )


def test_a_problems_fix_can_be_sent_back_as_a_command(api, tagged, author):
    client, path = api(author), f"layers/{tagged.pk}"
    [problem] = client.get(f"{path}/problems/").json()["results"]
    assert (problem["check"], problem["spans"]) == ("untagged_name", [span("मीरा", 1)])
    client.post(f"{path}/operations/", key="k", version=4, command=problem["fix"])
    assert client.get(f"{path}/problems/").json()["results"] == []


def test_a_wrong_route_is_answered_in_json(api, author):
    assert api(author).get("projects").json()["detail"].endswith("Routes end with a slash.")
