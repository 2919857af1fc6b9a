from unittest.mock import ANY

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.cast import STORY


@pytest.mark.parametrize(
    ("flag", "text"),
    [
        ({}, "मीरा[1] आई।"),
        ({"clean": "bullet"}, "मीरा[1] आई।"),
        ({"clean": ["bullet", "reference"]}, "मीरा आई।"),
    ],
)
def test_an_upload_is_cleaned_only_on_request(api, project, manager, flag, text):
    file = SimpleUploadedFile("a.txt", "मीरा[1] आई।".encode())
    api(manager).post(f"projects/{project.pk}/documents/", file=file, **flag)
    assert project.documents.get().revision.content == text


def test_a_preview_shows_what_an_upload_would_store_and_stores_nothing(api, document, manager):
    texts = {"a.txt": "मीरा[1] आई। वह हँसी।".encode(), "b.txt": STORY.encode(), "c.txt": b"\xff"}
    files = [SimpleUploadedFile(name, data) for name, data in texts.items()]
    route = f"projects/{document.project_id}/documents/preview/"
    new, known, bad = api(manager).post(route, file=files, clean="reference").json()["results"]
    [shown] = new["documents"]
    assert (shown["text"], len(shown["sentences"])) == ("मीरा आई। वह हँसी।", 2)
    assert new["debris"] == [{"sort": "reference", "before": "मीरा", "words": "[1]", "after": ANY}]
    assert (shown["twin"], known["documents"][0]["twin"]) == (None, document.pk)
    assert ("UTF-8" in bad["problem"], bad["documents"]) == (True, [])
    assert document.project.documents.count() == 1


def test_a_text_is_corrected_and_searched(api, project, tagged, manager, author):
    lead, own, at = api(manager), api(author), f"documents/{tagged.document_id}"

    def revise(action, **body):
        return lead.post(f"{at}/{action}/", revision=lead.get(f"{at}/").json()["revision"], **body)

    made = revise("correct-spelling", words="मीरा", replacement="मिरा", at=[0]).json()
    assert made["edits"] == [{"start": 0, "old": "मीरा", "new": "मिरा"}]
    [group] = lead.get(f"{at}/variants/").json()["results"]
    spellings = [variant["spelling"] for variant in group["variants"]]
    assert revise("unify-variants", variants=spellings, spelling="मीरा").status_code == 201
    actions = ("split-sentence", "join-sentences", "join-sentences")
    assert [revise(action, at=5).status_code for action in actions] == [201, 201, 400]
    assert lead.post(f"{at}/split-sentence/", revision=made["id"], at=5).status_code == 409
    assert own.post(f"{at}/split-sentence/", revision=made["id"], at=5).status_code == 403

    refused = revise("correct-spelling", words="उसने", replacement="").json()
    assert (refused["code"], refused["stranded"][0]["words"]) == ("would_strand", "उसने")
    done = revise("correct-spelling", words="उसने", replacement="", confirm=True)
    assert done.json()["stranded"] == 1
    stranded = f"layers/{tagged.pk}/stranded/"
    [lost] = own.get(stranded).json()["results"]
    assert (lost["mention"], lost["reason"], lost["entity"]) == ("she", "deleted", "मीरा")
    assert own.post(stranded, ids=[lost["id"]]).status_code == 204
    assert own.get(stranded).json()["results"] == []
    assert own.get(f"{at}/revisions/").json()["count"] == 6

    [found] = own.get(f"projects/{project.pk}/search/", q="हंसी").json()["results"]
    assert [(hit["words"], hit["sentence"]) for hit in found["hits"]] == [("हँसी", 3)]
    assert own.get(f"projects/{project.pk}/search/").status_code == 400
