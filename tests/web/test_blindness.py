"""Whatever one annotator does in a blind round, every route answers the others as before."""

import io
import re
import zipfile

import pytest
from django.urls import reverse

from annotator.api.urls import urlpatterns as api_routes
from annotator.layers import assignments
from annotator.layers.services import start_layer, withdraw
from annotator.pages.urls import urlpatterns as page_routes
from tests.api.queries import taken_by
from tests.cast import AUTHORS, TEAMMATES, browser_of, fill, hand_in, submit

ROUTES = [f"/{r.pattern}" for r in page_routes] + [f"/api/v1/{r.pattern}" for r in api_routes]
QUERY = {"q": "गोपाल", "words": "गोपाल", "to": "json"}


def everything_seen(client, document, layers):
    targets = {"projects": [document.project_id], "documents": [document.pk], "layers": layers}
    seen = {}
    for route in ROUTES:
        # Any other kind of object is tried by its first ids, in case one has come to exist.
        kind = re.search(r"(\w+)/<int:pk>", route)
        for pk in targets.get(kind[1], [1, 2]) if kind else [None]:
            url = re.sub("<str:.*?>", "author", route.replace("<int:pk>", str(pk)))
            seen[url] = _content(client.get(url, taken_by(url, QUERY)))
    return seen


def _content(response):
    body = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(body)):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(map(archive.read, archive.namelist()))
    return response.status_code, re.sub(rb'csrfmiddlewaretoken" value="\w+', b"", body)


@pytest.fixture
def round_of_three(independent, document, manager, author, teammate, reviewer):
    """Two have submitted, and the manager, who annotates too, has not."""
    document.refresh_from_db()
    assignments.assign(document=document, user=manager, usernames=["author", "teammate", "manager"])
    layers = [hand_in(document, user, TEAMMATES) for user in (author, teammate)]
    return [*layers, start_layer(document=document, user=manager)[0]]


def change(layer):
    withdraw(layer=layer, user=layer.owner)
    fill(layer, AUTHORS)
    submit(layer)


@pytest.mark.any_database
@pytest.mark.parametrize("who", ["teammate", "manager"])
def test_no_route_depends_on_another_annotators_work(round_of_three, document, who, request):
    client, ids = browser_of(request.getfixturevalue(who)), [layer.pk for layer in round_of_three]
    before = everything_seen(client, document, ids)
    change(round_of_three[0])
    after = everything_seen(client, document, ids)
    assert [url for url in before if before[url] != after[url]] == []
    assert sum(status == 200 for status, _ in after.values()) > 30


@pytest.mark.any_database
def test_the_same_walk_does_see_the_work_once_all_have_submitted(
    round_of_three, document, reviewer
):
    client, ids = browser_of(reviewer), [layer.pk for layer in round_of_three]
    before = everything_seen(client, document, ids)
    submit(round_of_three[2])
    after = everything_seen(client, document, ids)
    shown = [reverse("editor", args=[ids[0]]), f"/api/v1/documents/{document.pk}/agreement/"]
    assert all(before[url] != after[url] for url in shown)


@pytest.mark.parametrize("who", ["teammate", "manager"])
def test_nothing_can_be_done_to_a_hidden_layer(round_of_three, who, request):
    client = browser_of(request.getfixturevalue(who))
    for route in (route for route in ROUTES if "layers/<int:pk>" in route):
        url = route.replace("<int:pk>", str(round_of_three[0].pk))
        assert {client.post(url).status_code, client.delete(url).status_code} <= {404, 405}, route
