"""Seeing the gold: a character, networks, timelines, found mentions and statistics."""

from functools import partial
from html import unescape

import pytest

from annotator.accounts.services import set_role
from annotator.characters import services as cast
from annotator.characters.works import arrange
from annotator.corrections.services import correct_spelling
from annotator.curation.reopenings import reopen
from annotator.exploring.access import Scope
from annotator.exploring.mentions import Mentions
from annotator.exploring.models import Actor, Outline, Wording
from annotator.layers.services import start_layer
from annotator.server import demo_work
from annotator.server.derived import bring_up_to_date
from tests.cast import browser_of, import_gold


@pytest.fixture
def work(project, manager):
    demo_work.create(project, manager, "")
    return project.works.get()


def key(project, name):
    return f"c{project.characters.get(name=name).pk}"


def get(user, address, **query):
    response = browser_of(user).get(f"/api/v1/{address}/", query)
    assert response.status_code == 200, response.content
    return response.json()


def edges(user, address, **query):
    network = get(user, f"{address}/network", **query)
    names = {node["key"]: node["label"] for node in network["nodes"]}
    return {(names[e["source"]], names[e["target"]]): e["weight"] for e in network["edges"]}


def test_a_works_gold_is_followed_across_its_chapters(project, manager, work):
    first, second, third = work.documents.all()
    gauri, bhola = key(project, "गौरी"), key(project, "भोला")
    spoken = edges(manager, f"works/{work.pk}", relation="speech")
    assert (spoken["गौरी", "हरिप्रसाद"], spoken["हरिप्रसाद", "गौरी"]) == (2, 1)
    assert edges(manager, f"documents/{first.pk}", relation="speech")["चौकीदार", "हरिप्रसाद"] == 1
    assert edges(manager, f"works/{work.pk}")["गौरी", "इमरान"] == 3
    assert list(edges(manager, f"works/{work.pk}", type="LOCATION")) == [("सोनपुर", "रामघाट")]

    asked = {"one": gauri, "other": bhola, "relation": "speech"}
    assert [
        one["text"] for one in get(manager, f"projects/{project.pk}/passages", **asked)["results"]
    ] == [
        "गौरी चिल्लाई, “यह तो स्कूल की है!”",
        "गौरी ने पूछा, “फिर क्या हुआ?”",
    ]
    profile = get(manager, f"characters/{bhola[1:]}/profile")
    assert profile["wordings"][0] == {"words": "भोला", "kind": "name", "mentions": 4}
    closest = profile["companions"][0]
    assert [closest[name] for name in ("key", "together", "spoke", "heard")] == [gauri, 1, 2, 2]

    arrange(project=project, user=manager, work=work, documents=[third.pk, second.pk])
    timeline = get(manager, f"works/{work.pk}/timeline")["results"][0]
    assert (timeline["key"], [one["document"] for one in timeline["documents"]]) == (
        bhola,
        [third.pk, second.pk],
    )

    places = project.characters.filter(name="रामघाट").values_list("pk", flat=True)
    cast.merge(project=project, user=manager, characters=list(places))
    labels = [node["label"] for node in get(manager, f"works/{work.pk}/network")["nodes"]]
    assert labels.count("रामघाट") == 1


def test_mentions_are_found_by_all_that_is_given(project, manager, work):
    found = partial(Mentions, Scope(manager, project))

    def words(**asked):
        return " ".join(hit.excerpt.words for hit in found(**asked))

    assert words(actor=key(project, "मुन्नी"), kind="pronoun") == "वह तू"
    assert words(type="LOCATION", q="घाट") == "रामघाट रामघाट रामघाट"
    assert words(attribute="age", value="adult", q="मैं") == "मैंने मैं मैं"
    assert words(attribute="age", q="मैंने") == "मैंने मैंने"
    assert words(attribute="age", value="adul") == words(attribute="ag") == ""
    every = found()
    assert [hit for at in range(0, len(every), 40) for hit in every[at : at + 40]] == list(every)

    asked = {"attribute": "age", "value": "child", "q": "मैंने"}
    [one] = get(manager, f"projects/{project.pk}/mentions", **asked)["results"]
    assert (one["name"], one["attributes"]) == ("इमरान", {"age": "child"})
    page = browser_of(manager).get(f"/projects/{project.pk}/search/", asked).text
    assert page.count("<mark>") == 1
    assert "?start={}&end={}#place".format(*one["spans"][0]) in unescape(page)


def test_nothing_is_shown_of_gold_that_one_is_blind_to(project, manager, reviewer, work):
    hidden, gauri = work.documents.first(), key(project, "गौरी")
    watchman = f"a{Actor.objects.get(entity='watchman').pk}"
    here, hari = f"projects/{project.pk}", key(project, "हरिप्रसाद")
    addresses = [
        *(
            f"{start}/{of}/{end}"
            for of in (f"works/{work.pk}", f"documents/{hidden.pk}")
            for start, end in (
                ("", "network/"),
                ("/api/v1", "network/file/?to=csv"),
                ("/api/v1", "timeline/file/"),
            )
        ),
        *(f"{start}/{here}/passages/?one={watchman}&other={hari}" for start in ("", "/api/v1")),
        f"/{here}/search/?actor={watchman}",
        f"/{here}/search/?type=PERSON&document={hidden.pk}",
        f"/api/v1/{here}/mentions/?type=PERSON",
        f"/characters/{hari[1:]}/",
        f"/api/v1/characters/{hari[1:]}/profile/",
    ]

    def seen():
        client = browser_of(reviewer)
        sizes = get(reviewer, f"{here}/statistics")["tables"][0]["rows"]
        count = get(reviewer, f"{here}/mentions", character=gauri[1:])["count"]
        return {"चौकीदार" in client.get(address).text for address in addresses}, sizes[0][1], count

    assert seen() == ({True}, 3, 14)
    start_layer(document=hidden, user=reviewer)
    assert seen() == ({False}, 2, 6)


def test_outlines_follow_the_gold_and_are_made_for_an_old_database(project, manager):
    document = import_gold(project, manager, "कल [मीरा|P:a] आई। [वह|P:a] हँसी।").document

    def spans():
        return [tuple(hit.spans[0]) for hit in Mentions(Scope(manager, project))]

    change = {"words": "कल", "replacement": "परसों"}
    correct_spelling(document=document, user=manager, revision=document.revision.pk, **change)
    assert spans() == [(6, 10), (15, 17)]
    for model in (Wording, Actor, Outline):
        model.objects.all().delete()
    bring_up_to_date()
    assert spans() == [(6, 10), (15, 17)]
    reopen(document=document, user=manager, username=manager.username, note="Again")
    assert (spans(), Actor.objects.count(), Wording.objects.count()) == ([], 0, 0)


def test_agreement_downloads_have_the_pages_figures_unless_blind(
    project, manager, doubly, reviewer
):
    figures = get(manager, f"projects/{project.pk}/agreement")["figures"]
    row = [f"{100 * figures[name]['value']:.1f}" for name in ("mentions", "shared_conll", "conll")]
    address = f"/api/v1/projects/{project.pk}/agreement/file/"
    file = browser_of(manager).get(address, {"table": "pairs"}).text
    assert file.splitlines()[1:] == [",".join(["author", "teammate", "1", *row])]
    latex = partial(browser_of(reviewer).get, address, {"to": "latex"})
    assert " & ".join(["कहानी", "2", *row]) in latex().text
    set_role(project=project, user=manager, username=reviewer.username, role="annotator")
    assert "कहानी" not in latex().text
