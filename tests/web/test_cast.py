"""Characters across documents: how they arise, are suggested, merged and hidden."""

from dataclasses import replace

import pytest

from annotator.characters import services
from annotator.characters.access import characters_for
from annotator.characters.known import cast_for, offered_to
from annotator.characters.matches import matches_for
from annotator.characters.works import arrange
from annotator.corrections.services import correct_spelling
from annotator.curation import reviews
from annotator.curation.checklists import checklist
from annotator.curation.gold import current
from annotator.errors import ConflictError
from annotator.exchange.exports import export_project
from annotator.layers import selectors
from annotator.layers.services import start_layer
from annotator.suggestions import suggestion_sets
from annotator.suggestions.problems import problems_in
from annotator.suggestions.services import request_suggestions
from coref import formats
from coref.errors import InputError
from tests.cast import browser_of, edit, import_gold, import_text, submit, tag
from tests.support import marked

FIRST = "[मीरा|P:a] [जयपुर|L] गई। [वह|P:a] [गोपाल सिंह|P] से मिली।"
SECOND = "कल [मीरा|P] ने [गोपाल|P] को देखा।"


@pytest.fixture
def golds(project, manager):
    return [import_gold(project, manager, markup) for markup in (FIRST, SECOND)]


def names(user, project):
    return sorted(one.name for one in characters_for(user, project))


def asked(user, project):
    return {match.name: match.characters for match in matches_for(user, project)}


def exported(project, user):
    file = export_project(project, user, "json").file
    file.seek(0)
    documents = formats.read(file.read(), formats.FORMATS["json"], "gold", "hi").documents
    return [[entity.character for entity in one.annotation.entities] for one in documents]


def test_named_gold_makes_a_cast_whose_matches_are_merged_and_undone(project, manager, golds):
    assert names(manager, project) == ["गोपाल", "गोपाल सिंह", "जयपुर", "मीरा", "मीरा"]
    assert (set(asked(manager, project)), exported(project, manager)) == (
        {"मीरा", "गोपाल"},
        [[None] * 3, [None] * 2],
    )
    both = asked(manager, project)["मीरा"]
    step = services.merge(project=project, user=manager, characters=both)
    key = project.characters.get(pk=both[0]).key
    assert exported(project, manager) == [[key, None, None], [key, None]]
    services.keep_apart(project=project, user=manager, characters=asked(manager, project)["गोपाल"])
    assert asked(manager, project) == {}
    services.undo(project=project, user=manager, step=step.pk)
    assert (asked(manager, project), exported(project, manager)[1]) == ({"मीरा": both}, [None] * 2)


def test_a_merge_outlives_a_correction_and_a_split_is_a_new_gold(project, manager, golds):
    both, document = asked(manager, project)["मीरा"], golds[1].document
    services.merge(project=project, user=manager, characters=both)
    change = {"words": "कल", "replacement": "परसों"}
    correct_spelling(document=document, user=manager, revision=document.revision.pk, **change)
    meera, before = project.characters.get(pk=both[0]), current(document)
    entity = meera.appearances.get(document=document).entity
    step = services.split(character=meera, user=manager, document=document.pk, entity=entity)
    assert (current(document).corrected_from, meera.appearances.count()) == (before, 1)
    assert "मीरा" not in asked(manager, project)
    with pytest.raises(ConflictError, match="not this character"):
        services.split(character=meera, user=manager, document=document.pk, entity=entity)
    services.undo(project=project, user=manager, step=step.pk)
    assert meera.appearances.count() == 2


@pytest.mark.parametrize("edited", [False, True])
def test_a_character_outlives_corrections_of_its_name(project, manager, golds, edited):
    both = asked(manager, project)["मीरा"]
    services.merge(project=project, user=manager, characters=both)
    project.characters.update(edited=edited)
    for words, replacement in (("मीरा", "सीता"), ("सीता", "राधा")):
        for document in project.documents.all():
            change = {"words": words, "replacement": replacement, "revision": document.revision.pk}
            correct_spelling(document=document, user=manager, **change)
    meera = project.characters.get(pk=both[0])
    assert (meera.name, meera.appearances.count()) == ("मीरा" if edited else "राधा", 2)
    assert project.characters.count() == 5


def test_common_nouns_and_plurals_are_no_characters(project, manager):
    import_gold(project, manager, "एक [तोता|P] आया। [मर्द|P] और [मंगोलों|P] ने [आशा|P] को देखा।")
    assert names(manager, project) == ["आशा"]


def test_a_work_has_a_cast_of_its_own(project, manager, golds, document, reviewer):
    arrange(project=project, user=manager, title="Novel", documents=[golds[0].document_id])
    assert asked(manager, project) == {}
    layer = start_layer(document=document, user=reviewer)[0]
    assert {one.key for one in cast_for(layer).known} == {("मीरा",), ("गोपाल",)}


@pytest.fixture
def chapter(project, manager, document, author):
    """The author's layer of a chapter, after one that is gold."""
    first = import_gold(project, manager, FIRST).document
    arrange(project=project, user=manager, title="Novel", documents=[first.pk, document.pk])
    document.refresh_from_db()
    return start_layer(document=document, user=author)[0]


def test_a_later_chapter_is_offered_known_names_with_type_and_identity(chapter, author):
    request_suggestions(layer=chapter, user=author)
    found = suggestion_sets.mentions(chapter, selectors.current(chapter))
    offered = {one["key"]: one["name"] for one in offered_to(chapter)}
    assert {
        (one["base"], one["type"], offered[one["character"]]) for one in found if one["sure"]
    } == {
        ("मीरा", "PERSON", "मीरा"),
        ("जयपुर", "LOCATION", "जयपुर"),
        ("गोपाल", "PERSON", "गोपाल सिंह"),
    }


def test_a_tie_is_offered_by_a_check_and_changing_it_is_a_fix(chapter, reviewer):
    tag(chapter, "meera", "मीरा")
    [fix] = (problem["fix"] for problem in problems_in(chapter) if problem["check"] == "untied")
    with pytest.raises(InputError, match="no character"):
        edit(chapter, **fix | {"character": "nobody"})
    edit(chapter, **fix)
    submit(chapter)
    review = reviews.start_review(layer=chapter, user=reviewer)
    edit(review.layer, "set_character", entity="emeera", character=None)
    assert [str(one.description) for one in checklist(review).fixes] == [
        "It is no longer a character of other documents."
    ]


def test_the_cast_shows_nothing_of_a_document_that_the_viewer_is_blind_to(
    project, manager, golds, author, layer
):
    client, hidden = browser_of(author), project.characters.first()
    assert (names(author, project), cast_for(layer).known, offered_to(layer)) == ([], (), [])
    assert client.get(f"/characters/{hidden.pk}/edit/").status_code == 404
    assert "मीरा" not in client.get(f"/projects/{project.pk}/cast/").text
    services.describe(project=project, user=manager, name="राम", other_names=["रघुवीर"])
    assert names(author, project) == ["राम"]


def test_no_name_comes_from_what_the_owner_has_yet_to_tag_or_from_a_copy(project, manager, author):
    source = import_gold(project, manager, FIRST).document
    copy = import_text(project=project, user=manager, title="Copy", content=source.revision.content)
    other = import_text(project=project, user=manager, title="Other", content="मीरा घर आई।")
    arrange(project=project, user=manager, title="Novel", documents=[source.pk, copy.pk, other.pk])
    source, copy, other = project.documents.all()
    on_copy, on_other = (start_layer(document=one, user=author)[0] for one in (copy, other))
    assert (len(cast_for(on_copy).known), len(cast_for(on_other).known)) == (0, 1)
    start_layer(document=source, user=author)
    assert cast_for(on_other).known == ()


def novel_of(project, manager, *chapters):
    documents = [import_gold(project, manager, markup).document_id for markup in chapters]
    return arrange(project=project, user=manager, title="Novel", documents=documents)


@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_keeps_the_proper_name_of_the_most_mentioned(project, manager, order):
    girl = "[लड़की|P:a] आई। " * 6
    novel_of(project, manager, girl, "[मीरा|P:a] आई। [वह|P:a] हँसी।", "कल [गीता|P] गई।")
    ids = sorted(one.pk for one in characters_for(manager, project))[::order]
    assert len(ids) == 3
    services.merge(project=project, user=manager, characters=ids)
    assert names(manager, project) == ["मीरा"]


def test_a_character_goes_by_the_noun_that_was_made_canonical_and_is_used_most(project, manager):
    story = marked("[डाकिया|P:a] आया। " * 3 + "[गोपाल|P:a] गया।")
    [entity], first = story.annotation.entities, story.annotation.mentions[0]
    chosen = story.annotation.updated(entities=[replace(entity, canonical=first.id)])
    import_gold(project, manager, replace(story, annotation=chosen))
    assert names(manager, project) == ["डाकिया"]


def test_a_network_points_to_likely_matches_only_while_there_are_any(project, manager):
    work = novel_of(project, manager, FIRST, SECOND)
    route, hint = f"/works/{work.pk}/network/", "Some have the same name"
    assert hint in browser_of(manager).get(route).text
    for characters in asked(manager, project).values():
        services.keep_apart(project=project, user=manager, characters=characters)
    assert hint not in browser_of(manager).get(route).text
