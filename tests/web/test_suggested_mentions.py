import json

import pytest
from django.urls import reverse

from annotator.errors import ConflictError
from annotator.layers import selectors
from annotator.layers.models import Layer
from annotator.layers.services import start_layer
from annotator.suggestions import suggestion_sets
from annotator.suggestions.models import SuggestionSet
from annotator.suggestions.services import request_suggestions
from coref.errors import InputError
from coref.suggesters import prepared
from tests.cast import STORY, browser_of, edit, span, tag

pytestmark = pytest.mark.any_database


def suggest(layer, **options):
    return request_suggestions(layer=layer, user=layer.owner, **options)


def proposed(layer):
    found = suggestion_sets.mentions(layer, selectors.current(layer))
    return {tuple(one["spans"][0]): one for one in found}


def at(words, nth=0):
    return tuple(span(words, nth))


def test_an_untagged_text_gets_typed_mentions_with_links_among_them(layer):
    suggest(layer)
    found = proposed(layer)
    assert (found[at("जयपुर")]["type"], found[at("उसने")]["type"]) == ("LOCATION", "PERSON")
    [best, *_] = found[at("जयपुर", 1)]["candidates"]
    assert (best["mention"], best["spans"]) == (None, [at("जयपुर")])
    assert selectors.current(layer).mentions == ()


def test_a_candidate_that_is_tagged_since_is_named_by_its_entity(layer):
    suggest(layer)
    tag(layer, "city", "जयपुर", type="LOCATION")
    found = proposed(layer)
    assert at("जयपुर") not in found
    assert found[at("जयपुर", 1)]["candidates"][0]["entity"] == "ecity"


def test_a_name_is_offered_its_entity_even_before_its_first_tag(layer):
    tag(layer, "gopal", "गोपाल", 1)
    suggest(layer)
    assert proposed(layer)[at("गोपाल")]["candidates"][0]["entity"] == "egopal"
    assert suggestion_sets.links(layer, selectors.current(layer)) == []


def test_a_refused_span_outlives_reruns_until_it_is_undone(layer):
    suggest(layer)
    edit(layer, "dismiss", origin="suggestion", check="not_a_mention", spans=[span("जयपुर")])
    for _ in range(2):
        assert at("जयपुर") not in proposed(layer)
        candidates = proposed(layer)[at("जयपुर", 1)]["candidates"]
        assert [at("जयपुर")] not in [candidate["spans"] for candidate in candidates]
        suggest(layer)
    edit(layer, "undo")
    suggest(layer)
    assert at("जयपुर") in proposed(layer)


def test_in_a_long_text_mentions_are_proposed_around_the_reader(layer, monkeypatch):
    monkeypatch.setattr(prepared, "MOST_AT_ONCE", 2)
    monkeypatch.setattr(prepared, "_STEP", 1)
    assert "this part of the text" in str(suggest(layer).notes[-1])
    first = proposed(layer)
    suggest(layer, near=len(STORY))
    assert len(first) == len(proposed(layer)) == 2
    assert min(first) == at("जयपुर")
    assert max(proposed(layer)) == at("जयपुर", 1) > max(first)


def test_a_run_can_look_for_links_only(tagged, author):
    api = browser_of(author)
    route = f"/api/v1/layers/{tagged.pk}"
    for body, expected in [({}, True), ({"mentions": False}, False)]:
        api.post(f"{route}/runs/", body, content_type="application/json")
        assert bool(api.get(f"{route}/proposed-mentions/").json()["results"]) == expected
        assert api.get(f"{route}/suggestions/").json()["results"][0]["model"] is None


def test_offsets_into_an_earlier_revision_are_not_served(layer, document):
    suggest(layer)
    corrected = document.revision
    corrected.pk, corrected.number, corrected.content = None, 2, f" {STORY}"
    corrected.save()
    Layer.objects.filter(pk=layer.pk).update(revision=corrected)
    assert proposed(layer) == {}


def test_suggestions_owe_nothing_to_anyone_elses_layer(document, teammate, author):
    def found(user):
        layer = start_layer(document=document, user=user)[0]
        suggest(layer)
        return proposed(layer)

    alone = found(teammate)
    other = start_layer(document=document, user=author)[0]
    tag(other, "odd", "रहती", type="ORGANIZATION")
    tag(other, "gopal", "गोपाल", type="LOCATION")
    assert found(author) != alone
    assert found(teammate) == alone


def test_an_unassisted_layer_gets_no_suggestion_in_any_way(tagged, author):
    suggest(tagged)
    Layer.objects.filter(pk=tagged.pk).update(assisted=False)
    tagged.refresh_from_db()
    with pytest.raises(ConflictError, match="switched off"):
        suggest(tagged)
    for origin in ("suggestion", "sentence"):
        with pytest.raises(InputError, match="switched off"):
            edit(tagged, "link", origin=origin, mention="gopal2", antecedent="gopal")
    client = browser_of(author)
    assert SuggestionSet.objects.exists()
    for route in ("suggestions", "proposed-mentions"):
        assert client.get(f"/api/v1/layers/{tagged.pk}/{route}/").json()["results"] == []
    assert client.get(reverse("suggestion-parts", args=[tagged.pk])).json() == []
    assert (
        "switched off for this assignment" in client.get(reverse("editor", args=[tagged.pk])).text
    )


def test_the_editor_is_sent_only_the_parts_of_a_list_that_changed(layer, author):
    client, route = browser_of(author), reverse("problem-parts", args=[layer.pk])
    tag(layer, "gopal", "गोपाल")
    before = dict(client.get(route).json())
    tag(layer, "meera", "मीरा")
    after = client.get(route, {"have": ",".join(before)}).json()
    [[new]] = [items for _, items in after if items]
    assert new["spans"] == [span("मीरा", 1)]
    whole = [item for digest, items in after for item in items or before[digest]]
    assert whole == json.loads(client.get(f"/api/v1/layers/{layer.pk}/problems/").text)["results"]
