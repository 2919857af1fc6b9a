import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from annotator.corpus.services import describe_document, store_document
from annotator.curation import approval
from annotator.errors import ConflictError
from annotator.layers import selectors
from annotator.layers.access import layer_for
from annotator.layers.models import Layer
from annotator.layers.services import create_filled, start_layer
from annotator.suggestions import adoption, suggestion_sets
from annotator.suggestions.models import StoredEmbedding, TrainedModel
from annotator.suggestions.services import request_suggestions
from annotator.suggestions.training import request_training
from coref import encoder
from coref.mentions.detector import DETECTOR
from coref.suggesters import PARTS
from coref.suggestions.model import Model
from tests.cast import browser_of
from tests.library.tiny_encoder import build
from tests.support import marked

pytestmark = pytest.mark.any_database

TALE = (
    "[{0}|P:a] [जयपुर|L:c] में रहती है। [उसने|P:a] [{1}|P:b] को बुलाया। [{1}|P:b] [जयपुर|L:c] आया। "
    "[वह|P:b] हँसा। [{0}|P:a] ने [उसे|P:b] चाय दी। "
)
CASTS = [("सीता", "मोहन"), ("गीता", "सोहन"), ("राधा", "रमेश"), ("मीरा", "गोपाल")]


def add_gold(project, manager, cast, times=2):
    value = marked(TALE.format(*cast) * times)
    revision = store_document(project=project, user=manager, value=value)
    layer = create_filled(
        revision=revision,
        user=manager,
        kind="imported",
        annotation=value.annotation,
        origin="import",
    )
    approval.declare(layer=layer, user=manager)
    return revision.document


@pytest.fixture
def corpus(project, manager):
    return [add_gold(project, manager, cast) for cast in CASTS[:3]]


def trained(project, manager, *, adopted=False, **options):
    run = request_training(project=project, user=manager, **options)
    assert (run.state, run.error) == ("done", "")
    model = project.trained_models.first()
    if adopted:
        adoption.adopt(model=model, user=manager)
    return model


def run_on(document, user):
    layer = start_layer(document=document, user=user)[0]
    return request_suggestions(layer=layer, user=user)


def test_a_manager_trains_compares_adopts_downloads_and_goes_back(
    project, corpus, manager, author, document
):
    client, page = browser_of(manager), reverse("training", args=[project.pk])
    assert page in client.get(reverse("releases", args=[project.pk])).text
    shown = client.post(page, follow=True).text
    model = project.trained_models.get()
    assert f"{100 * model.scores['mentions']:.1f}" in shown
    assert model.scores["mentions"] > 0.7
    assert model.rival_scores["bart"] is None
    assert set(model.documents.all()) == set(corpus)
    assert run_on(document, author).model is None

    client.post(reverse("adopt-model", args=[model.pk]))
    layer = run_on(document, author).layer
    found = suggestion_sets.mentions(layer, selectors.current(layer))
    assert {one["model"] for one in found} == {model.pk}
    assert any(one["probability"] for one in found)
    file = client.get(reverse("download-model", args=[model.pk]))
    assert Model.loads(file.content, PARTS).get(DETECTOR)

    client.post(reverse("drop-model", args=[model.pk]))
    assert run_on(document, author).model is None


def test_the_api_does_the_same_for_managers_only(project, corpus, manager, author, outsider):
    api, route = browser_of(manager), f"/api/v1/projects/{project.pk}"
    assert api.post(f"{route}/trainings/").json()["state"] == "done"
    [model] = api.get(f"{route}/models/").json()["results"]
    own = f"/api/v1/models/{model['id']}"
    assert api.post(f"{own}/go-back/").status_code == 409
    assert api.post(f"{own}/adopt/").json()["in_use"]
    assert not api.post(f"{own}/go-back/").json()["in_use"]
    reads = [f"{route}/models/", f"{route}/trainings/", f"{own}/file/"]
    reads += [reverse("training", args=[project.pk]), reverse("download-model", args=[model["id"]])]
    writes = [f"{route}/trainings/", f"{own}/adopt/", reverse("adopt-model", args=[model["id"]])]
    for user, status in [(author, 403), (outsider, 404)]:
        client = browser_of(user)
        answers = [*map(client.get, reads), *map(client.post, writes)]
        assert {answer.status_code for answer in answers} == {status}


def test_too_little_gold_is_said_plainly(project, manager):
    client, page = browser_of(manager), reverse("training", args=[project.pk])
    documents = [add_gold(project, manager, cast, times=1) for cast in CASTS[:3]]
    assert "so far there are 3 and 27" in client.post(page, follow=True).text
    documents[0].archived = True
    documents[0].save()
    assert "this project has 2" in client.get(page).text
    with pytest.raises(ConflictError, match="too little gold"):
        request_training(project=project, user=manager)
    assert not project.trained_models.exists()


def test_nobody_annotates_with_a_model_that_has_learnt_the_same_text(
    project, corpus, manager, author
):
    first = trained(project, manager, adopted=True)
    later = add_gold(project, manager, CASTS[3])
    second = trained(project, manager, adopted=True)
    assert (second.rival, second.rival_scores) == (first, first.scores)
    assert (first.rival_rescored, second.rival_rescored) == (True, False)
    run = run_on(later, author)
    assert run.model == first
    assert (
        "come from model 1"
        in browser_of(author).get(reverse("suggestions", args=[run.layer_id])).text
    )
    copy = store_document(project=project, user=manager, value=marked(TALE.format(*CASTS[3]) * 2))
    assert run_on(copy.document, author).model == first
    project.resolver = "bart"
    project.save()
    run = run_on(corpus[0], author)
    assert (run.model, run.resolver, run.state) == (None, "mln", "done")
    assert "the shipped model, with mln" in str(run.notes[0])


@pytest.mark.parametrize(
    ("kind", "blind"), [("practice", True), ("review", False), ("adjudicated", False)]
)
def test_only_those_who_work_blind_are_kept_from_the_model(project, corpus, manager, kind, blind):
    model = TrainedModel.objects.create(
        project=project, number=1, scores={}, rival_scores={}, created_by=manager
    )
    model.documents.set(corpus)
    adoption.adopt(model=model, user=manager)
    choice = adoption.choose_for(Layer(document=corpus[0], owner=manager, kind=kind))
    assert choice.model == (None if blind else model)


def test_a_text_imported_again_is_not_held_against_the_new_model(project, corpus, manager):
    first = trained(project, manager, adopted=True)
    for document, cast in zip(corpus, CASTS, strict=False):
        describe_document(document=document, user=manager, archived=True)
        add_gold(project, manager, cast, times=3)
    second = trained(project, manager)
    assert (second.rival_rescored, second.rival_scores) == (False, first.scores)
    assert first.shipped_scores == first.rival_scores
    assert second.shipped_scores["bart"] is None
    shown = browser_of(manager).get(reverse("training", args=[project.pk])).text
    assert shown.count(">Shipped</th>") == 2
    assert f"{100 * second.shipped_scores['end_to_end']:.1f}" in shown


def test_a_model_that_scores_lower_is_not_urged_on_the_manager(project, corpus, manager):
    model = trained(project, manager)
    for own, warned in ((0.4, True), (0.6, False)):
        model.scores["end_to_end"], model.rival_scores["end_to_end"] = own, 0.5
        model.shipped_scores = model.rival_scores
        model.save()
        shown = browser_of(manager).get(reverse("training", args=[project.pk])).text
        assert ("scores lower than the shipped model" in shown) == warned
        assert ('primary">Adopt' in shown) != warned

    model.shipped_scores, model.rival_scores["end_to_end"] = None, 0.777
    model.save()
    shown = browser_of(manager).get(reverse("training", args=[project.pk])).text
    assert (">Paatra 0.1</th>" in shown, "77.7" in shown) == (True, True)
    assert "scores lower" not in shown


def test_bart_needs_an_adopted_model(project, corpus, manager, tagged, author):
    project.resolver = "bart"
    project.save()
    tagged = layer_for(author, tagged.pk)
    with pytest.raises(ConflictError, match="train and adopt"):
        request_suggestions(layer=tagged, user=author)
    model = trained(project, manager, adopted=True)
    assert request_suggestions(layer=tagged, user=author).resolver == "bart"
    links = suggestion_sets.links(tagged, selectors.current(tagged))
    assert ("gopal2", "egopal") in [(link["mention"], link["entity"]) for link in links]
    with pytest.raises(ConflictError, match="Choose another"):
        adoption.go_back(model=model, user=manager)
    model.project.resolver = "mln"
    adoption.go_back(model=model, user=manager)
    assert [str(entry) for entry in project.audit_entries.all()[:4]] == [
        "manager went back from model 1",
        "manager adopted model 1",
        "manager trained model 1",
        "manager started training a model",
    ]


@pytest.mark.parametrize("folder", ["/srv/encoder", "../encoder", "~/encoder", "static/js"])
def test_only_an_administrator_names_a_folder(project, manager, folder):
    with pytest.raises(PermissionDenied, match="administrator"):
        request_training(project=project, user=manager, encoder=folder)


def test_an_encoder_embeds_each_text_once(
    project, corpus, manager, author, document, tmp_path, monkeypatch
):
    manager.is_staff = True
    manager.save()
    embedded, embed = [], encoder.embed_windows
    monkeypatch.setattr(
        encoder, "embed_windows", lambda *given: embedded.append(given[0]) or embed(*given)
    )
    model = trained(project, manager, adopted=True, encoder=build(tmp_path))
    assert model.encoder == str(tmp_path)
    runs = [run_on(document, author), run_on(document, author)]
    assert [(run.state, run.queue, run.notes) for run in runs] == [
        ("done", "slow", []),
        ("done", "default", []),
    ]
    assert len(embedded) == StoredEmbedding.objects.filter(stop=None).count() == 4
