"""Opens every route, adds more of every kind of row, and opens them again."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.accounts.invitations import invite
from annotator.accounts.models import User
from annotator.accounts.services import create_project, set_role
from annotator.accounts.tokens import create_token
from annotator.api.urls import urlpatterns as api_routes
from annotator.corpus.services import store_document
from annotator.curation import adjudications, disputes, fixes
from annotator.curation import reviews as curation
from annotator.layers.assignments import assign
from annotator.layers.services import start_layer
from annotator.pages.urls import urlpatterns as page_routes
from tests.api.queries import taken_by
from tests.cast import (
    AUTHORS,
    TEAMMATES,
    as_reviewer,
    browser_of,
    confirm_all,
    fill,
    hand_in,
    import_gold,
    release,
    tag,
)
from tests.support import marked

pytestmark = pytest.mark.any_database

ROUTES = [f"/{r.pattern}" for r in page_routes] + [f"/api/v1/{r.pattern}" for r in api_routes]
# An export reads each layer at a moment of its own, and these show nothing of a project.
LEFT_OUT = re.compile("export/everything|<str|api/v1/(schema|docs)")
SCORES = dict.fromkeys(("mentions", "links", "bart", "end_to_end"), 0.5)


def add_rows(project, manager, author, document, layer, words):
    """A member, who takes part in work at every stage. `layer` and `document` grow too."""
    member = User.objects.create_user(f"member{User.objects.count()}")
    set_role(project=project, user=manager, username=member.username, role="reviewer")
    create_project(user=manager, name=member.username, language="hi")
    create_token(user=manager, name=member.username)
    invite(project=project, user=manager, role="annotator")
    tag(layer, member.username, words)
    hand_in(document, member, TEAMMATES)

    def text():
        return store_document(project=project, user=manager, value=marked(AUTHORS)).document

    def twice():
        hand_in(both := text(), author, AUTHORS)
        hand_in(both, member, TEAMMATES)
        return both

    def disputed():
        review = curation.start_review(layer=hand_in(text(), author, TEAMMATES), user=member)
        fill(review.layer, AUTHORS)
        confirm_all(review)
        mention = review.layer.mentions.earliest("pk").key
        as_reviewer(fixes.raise_dispute, review, mention=mention, note="मीरा?")
        as_reviewer(curation.approve, review)
        return review

    assign(document=text(), user=manager, usernames=[author.username, member.username])
    start_layer(document=text(), user=author)
    hand_in(text(), member, AUTHORS)
    twice()
    settled, review = disputed(), disputed()
    disputes.accept_all(review=settled, user=author, version=settled.layer.version)
    hard = review.disputes.first()
    disputes.put_to_team(dispute=hard, user=author, version=hard.version)
    return {
        "adjudication": adjudications.start(document=twice(), user=manager),
        "review": review,
        "dispute": hard,
        "release": release(project, manager, version=member.username, formats=["json"]),
        "model": project.trained_models.create(
            number=member.pk,
            file=b"{}",
            scores=SCORES,
            rival_scores=SCORES,
            rival=project.trained_models.first(),
            created_by=member,
        ),
    }


def query_counts(people, objects):
    def address(route):
        def named(match):
            return f"{match[1]}s/{objects.get(match[1], objects['project']).pk}"

        return re.sub(r"(\w+)s/<int:pk>", named, route)

    counts = {}
    for user in people:
        client = browser_of(user)
        for route in (route for route in ROUTES if not LEFT_OUT.search(route)):
            query = taken_by(address(route), {"q": "मीरा"})
            with CaptureQueriesContext(connection) as queries:
                status = client.get(address(route), query).status_code
            if status == 200:
                counts[user.username, route] = len(queries)
    return counts


def test_no_page_or_list_asks_more_for_showing_more(project, manager, author, document, teammate):
    manager.is_staff = True
    manager.save()
    hand_in(document, teammate, AUTHORS)
    import_gold(project, manager, "[मीरा|P] आई।")
    own = store_document(project=project, user=manager, value=marked(AUTHORS)).document
    layer, _ = start_layer(document=own, user=author)
    objects = {"project": project, "document": document, "layer": layer}
    objects |= add_rows(project, manager, author, document, layer, "मीरा")
    before = query_counts([manager, author], objects)

    add_rows(project, manager, author, document, layer, "गोपाल")
    mention = objects["review"].disputes.last()
    disputes.put_to_team(dispute=mention, user=manager, version=mention.version, note="Who?")
    after = query_counts([manager, author], objects)

    assert len(before) > 100
    assert {key: (n, after[key]) for key, n in before.items() if after[key] > n} == {}
