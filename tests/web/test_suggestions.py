import json
import zlib
from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from annotator.layers import selectors
from annotator.suggestions import suggestion_sets
from annotator.suggestions.models import SuggestionSet
from annotator.suggestions.services import request_suggestions
from coref.suggesters import SUGGESTERS
from coref.suggesters.pipeline import Pipeline
from tests.cast import browser_of, edit, tag

pytestmark = pytest.mark.any_database


def waiting(layer):
    return [
        (p["mention"], p["antecedent"])
        for p in suggestion_sets.links(layer, selectors.current(layer))
    ]


def suggest(layer):
    return request_suggestions(layer=layer, user=layer.owner)


@pytest.mark.parametrize("resolver", sorted(SUGGESTERS.keys() - {"b2", "bart"}))
def test_the_projects_resolver_proposes_and_leaves_the_layer_alone(tagged, resolver):
    tagged.document.project.resolver = resolver
    before = selectors.state(tagged)
    run = suggest(tagged)
    assert (run.state, run.resolver, run.progress) == ("done", resolver, 1)
    assert ("gopal2", "gopal") in waiting(tagged)
    assert selectors.state(tagged) == before


def test_a_rejection_is_never_proposed_again(tagged):
    suggest(tagged)
    edit(tagged, "reject", mention="gopal2", antecedent="gopal")
    assert ("gopal2", "gopal") not in waiting(tagged)
    suggest(tagged)
    assert ["gopal2", "gopal"] not in [
        row[:2] for row in SuggestionSet.unpack(tagged.suggestion_set.links)
    ]


@pytest.mark.parametrize(
    ("op", "fields"),
    [
        ("link", {"mention": "gopal2", "antecedent": "gopal"}),
        ("remove_mention", {"mention": "gopal"}),
        ("set_type", {"entity": "egopal", "type": "LOCATION"}),
        ("reject", {"mention": "gopal2"}),
    ],
)
def test_an_edit_that_settles_a_suggestion_hides_it_until_undone(tagged, op, fields):
    suggest(tagged)
    edit(tagged, op, **fields)
    assert ("gopal2", "gopal") not in waiting(tagged)
    edit(tagged, "undo")
    assert ("gopal2", "gopal") in waiting(tagged)


def test_a_reviewer_gets_suggestions_in_their_own_copy(review, tagged):
    tag(review.layer, "meera2", "मीरा", 1)
    suggest(review.layer)
    assert ("meera2", "meera") in waiting(review.layer)
    assert waiting(tagged) == []


def test_a_failed_run_says_so_and_keeps_the_earlier_suggestions(tagged, author, monkeypatch):
    first = suggest(tagged)
    monkeypatch.setitem(SUGGESTERS, first.resolver, Pipeline("Broken", lambda *_: 1 / 0))
    assert suggest(tagged).state == "failed"
    page = browser_of(author).get(reverse("suggestions", args=[tagged.pk])).text
    assert "Something went wrong" in page
    assert ("gopal2", "gopal") in waiting(tagged)


def test_reasons_and_notes_that_were_stored_as_english_still_show(tagged):
    run, apps = (
        suggest(tagged),
        MigrationLoader(None).project_state(("assist", "0004_finds_mentions")).apps,
    )
    links = [["gopal2", "gopal", 0.9, ["It is 100% alike."], ["It is far."]]]
    mentions = [[[0, 1], None, None, "It is a name.", [["gopal", 0.5, ["It is far."]]]]]
    apps.get_model("assist", "ResolverRun").objects.update(notes=["No parse."])
    apps.get_model("assist", "SuggestionSet").objects.update(
        links=zlib.compress(json.dumps(links).encode()),
        mentions=zlib.compress(json.dumps(mentions).encode()),
    )
    import_module("annotator.suggestions.migrations.0005_reasons_as_messages").convert(apps, None)
    run.refresh_from_db()
    assert list(map(str, run.notes)) == ["No parse."]
    [link] = suggestion_sets.links(tagged, selectors.current(tagged))
    assert (link["reasons"], link["doubts"]) == (["It is 100% alike."], ["It is far."])
    [mention] = suggestion_sets.mentions(tagged, selectors.current(tagged))
    assert mention["reasons"] == ["It is a name."]
    assert mention["candidates"][0]["reasons"] == ["It is far."]
