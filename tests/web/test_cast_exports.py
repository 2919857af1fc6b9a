"""Characters, works and a project's own scheme in exports, imports and releases."""

import csv
import json
from dataclasses import replace
from functools import partial
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest

from annotator.accounts.services import create_project
from annotator.characters import services
from annotator.characters.table import Description
from annotator.characters.works import arrange
from annotator.exchange.destinations import Destination
from annotator.exchange.imports import import_sources
from annotator.exchange.uploads import Source
from annotator.layers.services import start_layer
from annotator.releases import tasks
from annotator.releases.services import read_parts
from coref import formats
from coref.annotation import Mention, Speech
from coref.annotation.scheme import PAPER, Attribute, Form, Holder, Type
from coref.text import Span
from tests.cast import browser_of, import_gold, release
from tests.formats.reading import readings
from tests.support import marked

FIRST = "[जयपुर|L] में [मीरा|P:a] थी। [वह|P:a] हँसी।"
SECOND = "कल [मीरा देवी|P] ने [गोपाल|P] को देखा।"


@pytest.fixture
def golds(project, manager):
    """Two chapters, in reverse order, with मीरा in both."""
    made = [import_gold(project, manager, markup) for markup in (FIRST, SECOND)]
    documents = [gold.document_id for gold in reversed(made)]
    arrange(project=project, user=manager, title="नाव", documents=documents)
    both = project.characters.filter(name__startswith="मीरा")
    services.merge(project=project, user=manager, characters=[one.pk for one in both])
    return made


def rows(data, *columns):
    table = csv.DictReader(StringIO(data.decode("utf-8-sig")))
    return [tuple(map(row.get, columns)) for row in table]


def unpacked(made):
    zipped = ZipFile(BytesIO(b"".join(read_parts(made))))
    return {name.split("/", 1)[1]: zipped.read(name) for name in zipped.namelist()}


def bring_in(project, manager, documents, name="corefud"):
    target = formats.FORMATS[name]
    source = Source(f"a{target.extensions[0]}", formats.write(documents, target).data)
    to = Destination(gold=True)
    return import_sources(
        project=project, user=manager, sources=[source], described={}, destination=to
    )


def test_the_cast_table_joins_to_other_formats_and_hides_blind_work(project, manager, golds):
    services.describe(project=project, user=manager, name="=राम", identifier="Q1")
    client, url = browser_of(manager), f"/api/v1/projects/{project.pk}/export"
    zipped = ZipFile(BytesIO(client.get(f"{url}/everything/?to=jsonlines").content))
    assert rows(zipped.read("cast.csv"), "name", "other_names", "work", "document", "cluster") == [
        ("मीरा", "मीरा देवी", "नाव", "story", "1"),
        ("मीरा", "मीरा देवी", "नाव", "story-2", "0"),
        ("'=राम", "", "", "", ""),
    ]
    records = {r["doc_key"]: r for r in map(json.loads, zipped.read("gold.jsonl").splitlines())}
    for key, name, cluster in rows(zipped.read("cast.csv"), "key", "document", "cluster")[:2]:
        assert records[name]["mention_details"][int(cluster)][0] == {"entity_character": key}
    start_layer(document=golds[1].document, user=manager)
    seen = rows(client.get(f"{url}/cast/").content, "name", "other_names")
    assert seen == [("जयपुर", ""), ("मीरा", ""), ("'=राम", "")]


def test_characters_and_works_come_back_from_separate_files(project, manager, golds):
    data = browser_of(manager).get(f"/api/v1/projects/{project.pk}/export/").content
    other = create_project(user=manager, name="Other", language="hi")
    for document in formats.read(data, formats.FORMATS["corefud"], "x").documents:
        assert bring_in(other, manager, [document]).problems == []
    [work] = other.works.all()
    found = list(work.documents.values_list("position", "metadata"))
    assert (work.title, found) == ("नाव", [(2, {}), (1, {})])
    meera = other.characters.get(name="मीरा")
    assert (meera.appearances.count(), meera.work) == (2, work)


@pytest.mark.parametrize("in_a_release", [False, True])
def test_the_cast_comes_back_as_it_was_described(project, manager, golds, in_a_release):
    by = {"project": project, "user": manager}
    meera, gopal = (project.characters.get(name=name) for name in ("मीरा", "गोपाल"))
    typed = {"name": "मीराबाई", "other_names": ["मीराँ"], "description": "-कवि,\nभक्त"}
    services.describe(**by, character=meera, identifier="Q466330", **typed)
    services.describe(**by, character=gopal, name="गिरधर", work=None)
    services.describe(**by, name="=राम", type="PERSON")
    client = browser_of(manager)

    def cast(of):
        table = client.get(f"/api/v1/projects/{of.pk}/export/cast/").content
        return {row[1:]: row[0] for row in rows(table, *Description._fields, "mention")}

    if in_a_release:
        data = b"".join(read_parts(release(project, manager)))
    else:
        data = client.get(f"/api/v1/projects/{project.pk}/export/everything/").content
    other = create_project(user=manager, name="Other", language="hi")
    again = partial(
        import_sources,
        project=other,
        user=manager,
        sources=[Source("all.zip", data)],
        described={},
        destination=Destination(gold=True),
    )
    assert again().totals["characters"] == 3 - in_a_release
    expected = [row for row in cast(project) if row[-1] or not in_a_release]
    assert sorted(cast(other)) == sorted(expected)
    assert not other.characters.get(name="जयपुर").edited
    assert not any(again().totals.values())
    ours = other.characters.get(key=meera.key)
    services.describe(project=other, user=manager, character=ours, identifier="Q1")
    assert any("A character kept its own description" in note for note in again().notes)
    assert other.characters.get(key=meera.key).identifier == "Q1"


def test_a_cast_table_with_a_bad_row_describes_nobody(project, manager):
    table = Source("x.cast.csv", "key,name,other_names,type\nक#1,क,,\nख#2,,,\n".encode())
    report = import_sources(project=project, user=manager, sources=[table], described={})
    assert report.problems == ["x.cast.csv: Line 3: a character needs a short key and a name."]
    assert not project.characters.exists()


def test_a_release_freezes_the_cast_of_its_own_documents(project, manager, golds, monkeypatch):
    services.describe(project=project, user=manager, name="राम")
    meera = project.characters.get(name="मीरा")
    services.describe(project=project, user=manager, character=meera, description="by manager")
    add_format = tasks._add_format

    def undoing(*given):
        for step in project.cast_steps.filter(undone=False):
            services.undo(project=project, user=manager, step=step.pk)
        return add_format(*given)

    monkeypatch.setattr(tasks, "_add_format", undoing)
    made = release(project, manager, formats=["corefud", "json"], pseudonyms=True, dev=0, test=0)
    held = unpacked(made)
    assert rows(held["cast.csv"], "key") == [(meera.key,)] * 2
    for name, count in {
        "corefud/train.conllu": 3,
        "json/train.json": 2,
        "data/train.jsonl": 2,
    }.items():
        assert held[name].decode().count(meera.key) == count
    assert "The cast has 1 character, with 2 entities." in held["README.md"].decode()
    assert str(made.warnings[0]).endswith("the cast.")
    again = readings({"a.zip": b"".join(read_parts(made))})
    assert all(one.annotation.mentions for reading in again for one in reading.documents)
    assert any("cast.csv" in note for reading in again for note in reading.notes)


def test_the_card_describes_a_scheme_only_where_it_is_used(project, manager):
    import_gold(project, manager, SECOND)
    plain = release(project, manager)
    tongs = Type("OBJECT", "वस्तु", like="PERSON")
    gender = Attribute("gender", Holder.ENTITY, Form.CHOICE, ("f", "m"))
    project.scheme = replace(PAPER, types=(*PAPER.types, tongs), attributes=(gender,))
    project.save()
    story = marked(FIRST)
    (first, *mentions), (jaipur, meera) = story.annotation.mentions, story.annotation.entities
    annotation = story.annotation.updated(
        mentions=[
            replace(first, note="secret", unsure=True, fields={"Gender": "F"}),
            *mentions,
            Mention("zero", (Span(5, 5),), meera.id),
        ],
        entities=[replace(jaipur, type="वस्तु"), replace(meera, name="manager")],
        speeches=[Speech("s", (Span(0, 5),), meera.id)],
    )
    bring_in(project, manager, [replace(story, annotation=annotation)], "json")
    made = release(project, manager, version="2", formats=["json", "brat"], pseudonyms=True)
    held = unpacked(made)
    assert not any(b"secret" in data for data in held.values())
    assert "the description of story" in str(made.warnings[0])
    for words in (
        "वस्तु is a type of this project’s own, which suggestions treat like PERSON.",
        "| gender | entity | a choice | f | 1 |",
        "| With a speaker | 1 |",
        "1 zero mention",
        "1 mention as unsure",
        "notes on 1 mention are private",
    ):
        assert words in held["README.md"].decode()
    sections = {section["title"]: section for section in plain.card}
    assert not {"Attributes", "Speech", "Characters"} & sections.keys()
    assert (len(sections["Mentions"]["paragraphs"]), "cast.csv" in unpacked(plain)) == (1, False)
