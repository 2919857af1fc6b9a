"""A project's own types and attributes, wherever a mention goes."""

import pytest

from annotator.curation import adjudications, reviews
from annotator.curation.checklists import checklist
from annotator.curation.gold import corpus_of, current, loaded, value_of
from annotator.errors import ConflictError
from annotator.exchange.destinations import Destination
from annotator.exchange.imports import import_sources
from annotator.exchange.uploads import Source
from annotator.layers import selectors
from annotator.layers.models import Layer
from annotator.schemes import attributes, types
from coref import formats
from coref.errors import InputError
from tests.cast import as_reviewer, browser_of, edit, side_with, submit, tag


def types_in(annotation):
    return [entity.type for entity in annotation.entities]


def fresh(layer):
    return Layer.objects.get(pk=layer.pk)


def test_a_new_type_gets_a_free_key_and_can_be_tagged(project, manager, layer):
    made = types.add(project=project, user=manager, label=" Thing ", like="PERSON")
    assert (made.name, made.key) == ("Thing", "Shift+T")
    tag(fresh(layer), "city", "जयपुर", type="Thing")
    annotation = selectors.current(layer)
    assert types_in(annotation) == ["Thing"]
    assert types_in(project.scheme.as_in_the_paper(annotation)) == ["PERSON"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"label": "person"}, "already a type"),
        ({"label": "Place"}, "Files use “Place” for the type Location"),
        ({"label": "वस्तु", "key": "P"}, "is that of Person"),
        ({"label": "a|b"}, "cannot be used"),
        ({"label": "Thing", "name": "thing"}, "waiting to be adopted"),
    ],
)
def test_a_type_that_could_be_taken_for_another_is_refused(project, manager, fields, cause):
    with pytest.raises(InputError, match=cause):
        types.add(project=project, user=manager, **fields)
    project.refresh_from_db()
    assert project.types == ["PERSON", "LOCATION", "ORGANIZATION"]


def test_a_renamed_type_is_exported_and_imported_by_its_label(project, manager, gold):
    types.change(project=project, user=manager, name="PERSON", label="पात्र")
    value = value_of(*loaded(corpus_of(project)))
    assert types_in(value.annotation) == ["पात्र"] * 3
    data = formats.write([value], formats.FORMATS["json"]).data
    again = Destination(separate=True)
    report = import_sources(
        project=project,
        user=manager,
        sources=[Source("a.json", data)],
        described={},
        destination=again,
    )
    assert types_in(selectors.current(report.documents[0].layers.get())) == ["PERSON"] * 3


def test_retiring_a_type_in_use_asks_and_changes_gold_on_record(project, manager, gold):
    client, before = browser_of(manager), gold.snapshot.annotation
    address = f"/projects/{project.pk}/scheme/type/retire/?name=PERSON"
    assert "1 document, 1 with gold" in client.get(address).text
    with pytest.raises(ConflictError, match="what becomes of its entities"):
        types.retire(project=project, user=manager, name="PERSON")
    client.post(address, {"fate": "replace ORGANIZATION"})
    now = current(gold.document)
    assert types_in(now.snapshot.annotation) == ["ORGANIZATION"] * 3
    assert (now.corrected_from, now.corrected_from.snapshot.annotation) == (gold, before)
    assert [str(entry) for entry in project.audit_entries.all()[:2]] == [
        "manager updated the types in the gold of “कहानी”",
        "manager replaced the type Person with Organization",
    ]
    project.refresh_from_db()
    assert project.scheme.standing_for("PERSON") == "ORGANIZATION"


def test_a_type_replaced_during_a_review_is_nobodys_fix(project, manager, review):
    types.retire(project=project, user=manager, name="PERSON", entities="untype")
    review = type(review).objects.get()
    assert (checklist(review).changes, types_in(checklist(review).annotation)) == ([], [None] * 3)
    as_reviewer(reviews.return_to_author, review, note="Again.")
    assert reviews.fixes_can_be_taken(review)


def test_a_type_replaced_during_an_adjudication_stays_replaced(project, manager, doubly, reviewer):
    adjudication = adjudications.start(document=doubly, user=reviewer)
    fate = {"entities": "replace", "successor": "LOCATION"}
    types.retire(project=project, user=manager, name="PERSON", **fate)
    adjudication = type(adjudication).objects.get()
    side_with(0, adjudication)
    adjudications.finish(adjudication=adjudication, user=reviewer)
    assert set(types_in(current(doubly).snapshot.annotation)) == {"LOCATION"}


def test_an_editor_that_was_open_while_a_type_was_replaced_loses_no_edit(project, manager, layer):
    fate = {"entities": "replace", "successor": "PERSON"}
    types.retire(project=project, user=manager, name="ORGANIZATION", **fate)
    tag(fresh(layer), "meera", "मीरा", type="ORGANIZATION")
    assert types_in(selectors.current(layer)) == ["PERSON"]


def test_a_kept_type_stays_on_its_entities_and_cannot_be_chosen(project, manager, tagged):
    types.retire(project=project, user=manager, name="PERSON", entities="keep")
    tag(fresh(tagged), "again", "मीरा", 1, entity="emeera")
    assert types_in(selectors.current(tagged)) == ["PERSON"] * 3
    with pytest.raises(InputError, match="not a type here"):
        tag(fresh(tagged), "city", "जयपुर")


def test_types_that_came_by_import_are_adopted_or_mapped(project, manager):
    text, ann = "बकरी और चिमटा".encode(), "T1\tanimal 0 4\tबकरी\nT2\tobject 8 13\tचिमटा\n".encode()
    sources = [Source("a.txt", text), Source("a.ann", ann)]
    import_sources(
        project=project, user=manager, sources=sources, described={}, destination=Destination()
    )
    client, address = browser_of(manager), f"/projects/{project.pk}/scheme/"
    goat, tongs = types_in(selectors.current(Layer.objects.get()))
    assert f"?name={goat}" in client.get(address).text
    client.post(f"{address}type/?name={goat}", {"label": "पशु", "key": "F", "like": "PERSON"})
    client.post(f"{address}type/retire/?name={tongs}", {"fate": "replace PERSON"})
    project.refresh_from_db()
    labelled = project.scheme.with_labels(selectors.current(Layer.objects.get()))
    assert types_in(labelled) == ["पशु", "PERSON"]
    assert "came by import" not in client.get(address).text


def test_a_retired_attribute_keeps_its_values_and_takes_no_more(project, manager, tagged):
    attributes.define(project=project, user=manager, name="polite", of="mention", form="yes_no")
    edit(fresh(tagged), "set_attribute", mention="she", attribute="polite", value="no")
    with pytest.raises(InputError, match="already an attribute"):
        attributes.define(project=project, user=manager, name="polite", of="entity", form="text")
    attributes.retire(project=project, user=manager, name="polite")
    with pytest.raises(InputError, match="no attribute"):
        edit(fresh(tagged), "set_attribute", mention="meera", attribute="polite", value="no")
    assert selectors.current(tagged).mention["she"].attributes == {"polite": "no"}


def test_a_verifier_sees_notes_and_doubts_first(tagged, reviewer):
    edit(tagged, "set_note", mention="gopal2", note="The same Gopal?", unsure=True)
    submit(tagged)
    review = reviews.start_review(layer=tagged, user=reviewer)
    panel = browser_of(reviewer).get(f"/reviews/{review.pk}/panel/")
    assert [mention.id for mention, _ in panel.context["mentions"]] == ["gopal2"]
    assert "The same Gopal?" in panel.text
