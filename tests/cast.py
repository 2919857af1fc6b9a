"""One project, one short text, and the people who run through the web and API tests."""

from dataclasses import replace
from uuid import uuid4

import pytest
from django.test import Client

from annotator.accounts import services as accounts
from annotator.accounts.models import User
from annotator.corpus.services import store_document
from annotator.curation import adjudications
from annotator.curation import reviews as curation
from annotator.curation.approval import declare
from annotator.exchange.destinations import Destination
from annotator.exchange.imports import import_sources
from annotator.exchange.uploads import Source
from annotator.layers import operations, selectors
from annotator.layers import services as layers
from annotator.releases.services import USUAL, request_release
from coref.messages import verbatim
from tests.support import marked

STORY = "मीरा जयपुर में रहती है। उसने गोपाल को बुलाया। गोपाल जयपुर आया। मीरा हँसी।"
AUTHORS = (
    "[मीरा|P:a] [जयपुर|L] में रहती है। [उसने|P:a] [गोपाल|P:b] को बुलाया। [गोपाल|P:b] जयपुर आया। मीरा हँसी।"
)
TEAMMATES = "[मीरा|P:a] जयपुर में रहती है। [उसने|P:a] [गोपाल|P] को बुलाया। [गोपाल|P] जयपुर आया। मीरा हँसी।"


def span(words, nth=0):
    start = -1
    for _ in range(nth + 1):
        start = STORY.index(words, start + 1)
    return [start, start + len(words)]


def edit(layer, op, origin="typed", **fields):
    layer.refresh_from_db()
    return operations.perform(
        layer=layer,
        user=layer.owner,
        key=uuid4().hex,
        version=layer.version,
        command={"op": op, **fields},
        origin=origin,
    )


def tag(layer, key, words, nth=0, **fields):
    fields = fields or {"type": "PERSON"}
    return edit(layer, "add_mention", id=key, spans=[span(words, nth)], text=words, **fields)


def entities(layer):
    return [[m.id for m in chain] for chain in selectors.current(layer).chains.values()]


def submit(layer):
    layer.refresh_from_db()
    layers.submit(layer=layer, user=layer.owner, version=layer.version)


def as_reviewer(service, review, **more):
    review.layer.refresh_from_db()
    service(review=review, user=review.reviewer, version=review.layer.version, **more)
    review.snapshot.layer.refresh_from_db()


def confirm_all(review):
    as_reviewer(curation.set_verdicts, review, mentions=selectors.current(review.layer).mention)


def import_text(*, project, user, title, content, described=None):
    return import_sources(
        project=project,
        user=user,
        sources=[Source(title, content.encode(), pasted=True)],
        described=described or {},
        destination=Destination(separate=True),
    ).documents[0]


def import_gold(project, manager, markup, **metadata):
    value = replace(marked(markup) if isinstance(markup, str) else markup, metadata=metadata)
    revision = store_document(project=project, user=manager, value=value)
    layer = layers.create_filled(
        revision=revision,
        user=manager,
        kind="imported",
        annotation=value.annotation,
        origin="import",
    )
    return declare(layer=layer, user=manager)


def release(project, manager, **options):
    asked = USUAL | {"version": "1.0", "licence": "CC BY 4.0", "description": ""} | options
    return request_release(project=project, user=manager, **asked).release


def hand_in(document, user, markup):
    """The user's own layer, as the markup has it, submitted."""
    layer, _ = layers.start_layer(document=document, user=user)
    fill(layer, markup)
    submit(layer)
    return layer


def fill(layer, markup):
    annotation = marked(markup).annotation
    operations.replace_all(
        layer=layer,
        user=layer.owner,
        annotation=annotation,
        origin="typed",
        summary=verbatim("Tagged."),
    )


def side_with(who, adjudication, most=9):
    for _ in range(most):
        for question in adjudications.standing(adjudication).outcome.open[:1]:
            [option] = [option.key for option in question.options if who in option.by]
            adjudications.answer(
                adjudication=adjudication,
                user=adjudication.started_by,
                question=question.key,
                option=option,
            )


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def manager(db):
    return User.objects.create_user("manager", starts_projects=True, creates_accounts=True)


@pytest.fixture
def outsider(db):
    return User.objects.create_user("outsider", starts_projects=True, creates_accounts=True)


@pytest.fixture
def project(manager):
    return accounts.create_project(user=manager, name="Stories", language="hi")


def _member(project, manager, name, role):
    user = User.objects.create_user(name)
    accounts.set_role(project=project, user=manager, username=name, role=role)
    return user


@pytest.fixture
def author(project, manager):
    return _member(project, manager, "author", "annotator")


@pytest.fixture
def teammate(project, manager):
    return _member(project, manager, "teammate", "annotator")


@pytest.fixture
def reviewer(project, manager):
    return _member(project, manager, "reviewer", "reviewer")


@pytest.fixture
def document(project, manager):
    return import_text(project=project, user=manager, title="कहानी", content=STORY)


@pytest.fixture
def layer(document, author):
    return layers.start_layer(document=document, user=author)[0]


@pytest.fixture
def tagged(layer):
    """मीरा and उसने are linked; the two गोपाल are not."""
    tag(layer, "meera", "मीरा")
    tag(layer, "she", "उसने", entity="emeera")
    tag(layer, "gopal", "गोपाल")
    tag(layer, "gopal2", "गोपाल", 1)
    return layer


@pytest.fixture
def review(tagged, reviewer):
    submit(tagged)
    return curation.start_review(layer=tagged, user=reviewer)


@pytest.fixture
def gold(review):
    confirm_all(review)
    as_reviewer(curation.approve, review)
    return review.golds.get()


@pytest.fixture
def independent(project):
    project.workflow = "independent"
    project.save()
    return project


@pytest.fixture
def doubly(independent, document, author, teammate):
    """They differ about one link and one mention."""
    document.refresh_from_db()
    hand_in(document, author, AUTHORS)
    hand_in(document, teammate, TEAMMATES)
    return document
