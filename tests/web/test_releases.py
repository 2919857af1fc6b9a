import json
from dataclasses import replace
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse
from django.utils.html import escape
from huggingface_hub import DatasetCard

from annotator.accounts import services as accounts
from annotator.accounts.models import User
from annotator.corpus.services import describe_document
from annotator.curation import adjudications, disputes
from annotator.curation import reviews as curation
from annotator.curation.gold import value_of
from annotator.curation.models import Gold
from annotator.jobs import runner
from annotator.jobs.services import cancel
from annotator.layers.services import start_layer
from annotator.releases import tasks
from annotator.releases.huggingface import row_of
from annotator.releases.markdown import Section, Table, as_markdown
from annotator.releases.models import Release
from annotator.releases.services import USUAL, request_release
from coref import formats
from coref.annotation import Speech
from coref.formats.io.files import InMemory
from coref.formats.reader import read_each
from coref.text import Span
from tests.cast import (
    as_reviewer,
    browser_of,
    confirm_all,
    edit,
    import_gold,
    release,
    side_with,
    submit,
    tag,
)
from tests.support import marked

EVERY_FORMAT = [entry.name for entry in formats.WRITABLE]
TALE = "[मीरा|P:a] [जयपुर|L:b] में रहती है। [वह|P:a] हँसी।"


def download(made, user):
    return browser_of(user).get(reverse("download-release", args=[made.pk])).getvalue()


def unpacked(data):
    with ZipFile(BytesIO(data)) as zipped:
        return {name.split("/", 1)[-1]: zipped.read(name) for name in zipped.namelist()}


def files(made):
    return unpacked(download(made, made.run.requested_by))


def splits(made):
    return dict(made.placements.values_list("gold__document", "split"))


def test_a_release_holds_the_gold_in_each_format_with_true_checksums(project, manager, gold):
    made = release(project, manager, formats=EVERY_FORMAT)
    held = files(made)
    sums = dict(line.split("  ")[::-1] for line in held.pop("SHA256SUMS").decode().splitlines())
    assert sums == {path: sha256(data).hexdigest() for path, data in held.items()}
    assert {path.split("/")[0] for path in held} == {
        *EVERY_FORMAT,
        "data",
        "README.md",
        "release.json",
    }
    assert held["json/train.json"] == formats.write([value_of(gold)], formats.FORMATS["json"]).data
    assert made.sha256 == sha256(download(made, manager)).hexdigest()
    assert str(project.audit_entries.first()) == "manager released version 1.0, with 1 document"


@pytest.mark.parametrize(
    ("chosen", "read_as"),
    [(EVERY_FORMAT, "json"), (["brat", "corefud"], "corefud"), (["html"], "jsonlines")],
)
def test_a_whole_release_is_read_as_its_documents_once(project, manager, gold, chosen, read_as):
    zipped = download(release(project, manager, formats=chosen), manager)
    results = list(read_each(InMemory.of([("Stories-1.0.zip", zipped)])))
    assert [result.problem for result in results if result.problem] == []
    assert [
        (result.format.name, len(document.annotation.mentions))
        for result in results
        for document in result.documents
    ] == [(read_as, len(value_of(gold).annotation.mentions))]


def test_the_card_counts_what_is_there_and_says_what_a_format_dropped(project, manager, gold):
    import_gold(project, manager, TALE, genre="Story", licence="CC0", source="wiki", revision="7")
    import_gold(project, manager, TALE, genre="story ")
    card = files(release(project, manager, formats=["conll2012"]))["README.md"].decode()
    for line in (
        "| all | 3 | 8 | 28 | 10 | 7 | 4 |",
        "| story | 2 | 4 | 14 | 6 | 4 | 2 |",
        "| PERSON | 8 |",
        "| story | wiki | 7 | CC0 |",
        "| Pronouns | 3 |",
        "checked every mention | 1 |",
        "without a check in Paatra | 2 |",
        "by author, manager, reviewer.",
        "This release: CC BY 4.0",
        "| CC0 | 1 |",
        "| CoNLL-2012 | This format has no place for ",
    ):
        assert line in card


def section(made, title):
    return files(made)["README.md"].decode().split(f"## {title}\n")[1].split("\n## ")[0]


def test_the_card_gives_agreement_for_its_own_documents_alone(project, manager, doubly):
    import_gold(project, manager, TALE)
    assert "Undefined: no document" in section(release(project, manager), "Agreement")

    adjudication = adjudications.start(document=doubly, user=manager)
    side_with(0, adjudication)
    adjudications.finish(adjudication=adjudication, user=manager)
    made = release(project, manager, version="2")
    agreement = section(made, "Agreement")
    assert (
        "1 document that two or more tagged without being able to read each other’s work or the "
        "gold, 1 of them in a blind round"
    ) in agreement
    assert "| MUC | 66.7 |\n" in agreement
    assert "undefined: the shared mentions have one type" in agreement
    assert "two or more tagged it, and their differences were adjudicated | 1 |" in section(
        made, "Workflow"
    )
    assert "Verification" not in [part["title"] for part in made.card]


def test_the_card_keeps_verification_apart_and_counts_suggested_links(
    project, manager, tagged, reviewer
):
    edit(tagged, "link", "suggestion", mention="gopal2", antecedent="gopal")
    submit(tagged)
    review = curation.start_review(layer=tagged, user=reviewer)
    tag(review.layer, "meera2", "मीरा", 1, entity="emeera")
    edit(review.layer, "remove_mention", mention="she")
    confirm_all(review)
    as_reviewer(curation.approve, review)
    disputes.accept_all(review=review, user=review.author, version=review.layer.version)
    made = release(project, manager)
    verification = section(made, "Verification")
    assert "left 3 of 4 submitted mentions unchanged (75.0%)" in verification
    assert "| added | 1 |\n| removed | 1 |" in verification
    assert "Undefined" in section(made, "Agreement")
    assert "50.0% of the gold’s links were suggested" in section(made, "Machine suggestions")


def test_a_later_download_is_the_same_whatever_was_edited(project, manager, gold, monkeypatch):
    monkeypatch.setattr("annotator.jobs.parts.PART_BYTES", 500)
    made = release(project, manager)
    before = download(made, manager)
    describe_document(document=gold.document, user=manager, title="Renamed", archived=True)
    accounts.configure_project(project=project, user=manager, name="Renamed")
    Gold.objects.update(current=False)
    assert download(made, manager) == before
    assert made.parts.count() > 1
    assert "कहानी" in unpacked(before)["corefud/train.conllu"].decode()


def test_a_document_keeps_its_split_even_after_missing_a_release(project, manager):
    documents = [import_gold(project, manager, TALE).document for _ in range(4)]
    first = release(project, manager, dev=25, test=25)
    describe_document(document=documents[0], user=manager, archived=True)
    assert documents[0].pk not in splits(release(project, manager, version="2", seed=1))
    describe_document(document=documents[0], user=manager, archived=False)
    third = release(project, manager, version="3", seed=2, dev=100, test=0)
    assert splits(third) == splits(first)
    listed = json.loads(files(third)["release.json"])["documents"]
    assert len({document["name"] for document in listed}) == 4


def test_with_pseudonyms_no_username_is_anywhere_in_the_archive(project, manager, gold):
    for user in User.objects.all():
        user.username = f"zanzibar{user.pk}"
        user.save()
    made = release(project, manager, formats=EVERY_FORMAT, pseudonyms=True)
    held = files(made)
    everything = b"".join([*held.values(), *unpacked(held["xlsx/train.xlsx"]).values()])
    assert (b"zanzibar" in everything, made.warnings) == (False, [])

    tagger = project.pseudonyms.get(user=gold.review.author)
    assert f"annotator = {tagger}".encode() in held["corefud/train.conllu"]
    accounts.add_new_member(project=project, user=manager, username="new", role="annotator")
    again = release(project, manager, version="2", pseudonyms=True)
    assert files(again)["corefud/train.conllu"] == held["corefud/train.conllu"]


def test_a_username_that_someone_typed_is_reported_to_managers_alone(project, manager, author):
    import_gold(project, manager, TALE, source="Collected by Author, an authority")
    made = release(project, manager, pseudonyms=True)
    [warning] = map(str, made.warnings)
    assert warning.startswith("“Author” is a username")
    for url in (reverse("release", args=[made.pk]), f"/api/v1/releases/{made.pk}/"):
        for user in (manager, author):
            shown = browser_of(user).get(url).text
            assert (warning in shown, str(project.pseudonyms.get(user=author)) in shown) == (
                user == manager,
                user == manager,
            )


def test_a_release_is_withheld_from_someone_blind_to_its_document(project, manager, gold, teammate):
    accounts.set_role(project=project, user=manager, username="teammate", role="reviewer")
    made, client = release(project, manager), browser_of(teammate)
    own, _ = start_layer(document=gold.document, user=teammate)
    for root, ends in (("", ("", "file/")), ("/api/v1", ("", "file/", "documents/"))):
        for end in ends:
            assert client.get(f"{root}/releases/{made.pk}/{end}").status_code == 409
    assert "1 train" not in client.get(reverse("releases", args=[project.pk])).text
    assert client.get(f"/api/v1/projects/{project.pk}/releases/").json()["results"][0]["withheld"]
    submit(own)
    assert "1 train" in client.get(reverse("releases", args=[project.pk])).text
    assert download(made, teammate) == download(made, manager)


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"version": "1.0"}, "Version 1.0 is released"),
        ({"version": "../2"}, "A version is like"),
        ({"dev": 60, "test": 50}, "110%"),
        ({"formats": []}, "at least one format"),
    ],
)
def test_a_refused_release_names_the_cause(project, manager, changed, cause):
    import_gold(project, manager, TALE)
    release(project, manager)
    client, url = browser_of(manager), reverse("releases", args=[project.pk])
    offered = client.get(url).context["form"].initial
    assert (offered["version"], offered["licence"]) == ("1.1", "CC BY 4.0")
    assert cause in client.post(url, offered | changed).text
    assert Release.objects.count() == 1


def test_a_release_cancelled_midway_leaves_nothing(project, manager, jobs_waiting, monkeypatch):
    import_gold(project, manager, TALE)
    asked = USUAL | {"version": "1", "licence": "CC0", "description": ""}
    run = request_release(project=project, user=manager, **asked)
    monkeypatch.setattr(tasks, "_manifest", lambda *given: cancel(run=run) or "")
    runner.perform(run.pk)
    assert (run.state, Release.objects.exists()) == ("cancelled", False)
    assert request_release(project=project, user=manager, **asked).active


BIBTEX = "@misc{rao_2026,\n  title = {{Stories} \\& <Songs>},\n\n  url = {https://x.org/~a_},\n}"


def test_a_release_loads_with_datasets_and_keeps_its_citation(
    project, manager, tmp_path, monkeypatch
):
    import datasets  # slow to import

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    import_gold(project, manager, TALE, genre="story")
    import_gold(project, manager, "एक दिन बहुत तेज़ बारिश हुई।")
    typed = f"See https://x.org/~a_b_?c&d.\n```bibtex\n{BIBTEX}\n```\nThanks."
    made = release(project, manager, dev=0, test=0, description=typed.replace("\n", "\r\n"))
    import_gold(project, manager, "कल फिर धूप निकलेगी।")
    made = release(project, manager, version="2", dev=100, test=0, description=made.run.description)
    ZipFile(BytesIO(download(made, manager))).extractall(tmp_path)
    [folder] = tmp_path.iterdir()

    loaded = datasets.load_dataset(str(folder), cache_dir=tmp_path / "cache")
    assert loaded.num_rows == {"train": 2, "validation": 1}
    row = loaded["train"][0]
    assert (row["genre"], row["clusters"]) == ("story", [[[0, 0], [6, 6]], [[1, 1]]])
    assert list(row["mentions"][2].values()) == ["वह", [[24, 26]], "pronoun", 0, [], False]
    assert list(row["entities"][1].values()) == ["जयपुर", "LOCATION", 1, [], [], ""]
    card = DatasetCard.load(folder / "README.md")
    assert (card.data.license, card.data.language) == ("cc-by-4.0", ["hi"])
    assert loaded["train"].info.citation == BIBTEX
    assert f"<https://x.org/~a_b_?c&d>.\n\nThanks.\n\n## Citation\n\n```bibtex\n{BIBTEX}\n```" in (
        card.text
    )
    assert escape(BIBTEX) in browser_of(manager).get(reverse("release", args=[made.pk])).text


def test_a_row_for_datasets_has_names_attributes_and_speech():
    story = marked(TALE)
    meera, jaipur = story.annotation.entities
    annotation = story.annotation.updated(
        entities=[replace(meera, name="मीराबाई", attributes={"gender": "f"}), jaipur],
        speeches=[Speech("s", (Span(0, 4),), meera.id)],
    )
    row = json.loads(row_of(replace(story, annotation=annotation)))
    assert row["entities"][0]["name"] == "मीराबाई"
    assert row["entities"][0]["attributes"] == [{"name": "gender", "value": "f"}]
    assert row["speeches"] == [{"spans": [[0, 4]], "speaker": 0, "addressee": None}]


def test_markup_in_a_card_stays_text():
    table = Table(["Name", "Words"], [["a|b\n<i>snake_case _x_", "1"]])
    assert as_markdown([Section("[x](y)", ["# 1"], [table])]).splitlines()[::2] == [
        r"# \[x\](y)",
        r"\# 1",
        "| Name | Words |",
        r"| a\|b \<i\>snake_case \_x\_ | 1 |",
    ]
