"""A file as suggestions, and the comparison of suggesters."""

import pytest

from annotator.agreement.summary import for_documents
from annotator.corrections.services import correct_spelling
from annotator.curation import reviews
from annotator.errors import ConflictError
from annotator.exchange.destinations import destination_in
from annotator.exchange.imports import import_sources
from annotator.exchange.uploads import Source
from annotator.layers import selectors
from annotator.layers.links import links_of
from annotator.layers.models import Layer
from annotator.suggestions import suggestion_sets
from annotator.suggestions.comparison import request_comparison
from annotator.suggestions.services import has_fallen_behind, request_suggestions
from coref import formats
from coref.errors import InputError
from tests.cast import AUTHORS, as_reviewer, browser_of, confirm_all, edit, import_gold, submit, tag
from tests.support import marked


def upload(project, manager, markup=AUTHORS, **where):
    data = formats.write([marked(markup)], formats.FORMATS["corefud"]).data
    return import_sources(
        project=project,
        user=manager,
        sources=[Source("theirs.conllu", data)],
        described={},
        destination=destination_in(project, suggestions=True, **where),
    )


def suggested(layer):
    layer = Layer.objects.get(pk=layer.pk)
    request_suggestions(layer=layer, user=layer.owner)
    return suggestion_sets.mentions(layer, selectors.current(layer))


def test_a_file_enters_no_layer_and_is_what_is_suggested(project, manager, layer):
    run = request_suggestions(layer=layer, user=layer.owner)
    assert upload(project, manager).documents == [layer.document]
    assert (Layer.objects.count(), selectors.current(layer).mentions) == (1, ())
    assert has_fallen_behind(type(run).objects.get(pk=run.pk))
    assert [one["base"] for one in suggested(layer)] == ["मीरा", "जयपुर", "उसने", "गोपाल", "गोपाल"]
    with pytest.raises(InputError, match="nobody’s work"):
        upload(project, manager, gold=True)


def test_a_file_follows_a_correction_and_gives_nothing_to_unassisted_work(project, manager, layer):
    upload(project, manager)
    document, change = layer.document, {"words": "मीरा", "replacement": "मीराबाई"}
    correct_spelling(document=document, user=manager, revision=document.revision.pk, **change)
    assert [one["base"] for one in suggested(layer)][:2] == ["मीराबाई", "जयपुर"]
    Layer.objects.update(assisted=False)
    with pytest.raises(ConflictError, match="switched off"):
        suggested(layer)


def test_a_link_that_was_accepted_names_its_suggester(project, manager, layer, reviewer):
    upload(project, manager)
    tag(layer, "meera", "मीरा")
    she = next(one for one in suggested(layer) if one["base"] == "उसने")
    entity = she["candidates"][0]["entity"]
    edit(layer, "add_mention", "suggestion", spans=she["spans"], text="उसने", entity=entity)
    assert [link.suggester for link in links_of(layer)] == ["file: theirs.conllu"]
    submit(layer)
    review = reviews.start_review(layer=layer, user=reviewer)
    confirm_all(review)
    as_reviewer(reviews.approve, review)
    assert for_documents([layer.document]).suggesters == {"file": 1}


def test_suggesters_are_scored_side_by_side_on_the_same_gold(project, manager):
    import_gold(project, manager, AUTHORS)
    import_gold(project, manager, "[राजा|P:a] आया। [वह|P:a] बैठा।")
    upload(project, manager)
    everything, with_file = request_comparison(project=project, user=manager).tables
    assert (everything["documents"], with_file["documents"]) == (2, 1)
    assert {row["suggester"] for row in everything["rows"]} == {"mln", "mln-paper", "b1", "b2"}
    assert (with_file["rows"][0]["suggester"], with_file["rows"][0]["conll"]) == ("file", 1)
    assert "Uploaded files" in browser_of(manager).get(f"/projects/{project.pk}/training/").text
