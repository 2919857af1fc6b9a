"""No route ignores a field or a query parameter."""

import json
import re
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import resolve
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.test import APIRequestFactory

from annotator.api.base import Endpoint, Input, OpenEndpoint
from annotator.api.field_names import check_names
from annotator.api.reference import openapi
from annotator.api.urls import urlpatterns
from annotator.releases.models import ReleaseRun
from coref.errors import InputError
from tests.access.walking import TABLE, Walker
from tests.cast import browser_of, span

pytestmark = pytest.mark.any_database

LINES = [line for line in TABLE if line.in_api]


def refusal(response):
    assert (response.status_code, response.json()["code"]) == (400, "invalid"), response.text
    return response.json()["detail"]


def names_in(detail):
    return re.findall("“(.*?)”", detail)


def test_every_route_refuses_an_unknown_name_however_it_is_sent(scenes):
    walker = Walker(scenes)
    walked = {resolve(walker.filled(line.address)).func for line in LINES}
    assert walked == {route.callback for route in urlpatterns}
    assert all(issubclass(view.view_class, Endpoint) for view in walked)
    for line in LINES:
        who, address = line.allowed[0], walker.filled(line.address)
        client = Client(headers={"Authorization": f"Token {walker.tokens[who]}"})
        beside_the_rest = walker.send(replace(line, data=f"{line.data}&zzz=1"), who)
        assert beside_the_rest.wrote == [], str(line)
        for response in (
            beside_the_rest,
            client.generic(line.method, f"{address}?zzz"),
            client.generic(line.method, address, '{"zzz": null}', "application/json"),
            client.generic(line.method, address, "zzz=1", "application/x-www-form-urlencoded"),
        ):
            assert names_in(refusal(response))[0] == "zzz", str(line)


def test_every_documented_query_parameter_is_known(scenes):
    walker, tried = Walker(scenes), 0
    for path, operations in openapi()["paths"].items():
        parameters = operations.get("get", {}).get("parameters", ())
        if query := "&".join(f"{one['name']}=1" for one in parameters if one["in"] == "query"):
            route = re.sub(r"\{.+?\}", "[^/]+", path)
            line = next(x for x in LINES if x.method == "GET" and re.fullmatch(route, x.address))
            assert b"not known" not in walker.send(replace(line, data=query), line.allowed[0]).body
            tried += 1
    assert tried > 30


def test_a_handler_that_declares_nothing_takes_nothing():
    class Undeclared(OpenEndpoint):
        def post(self, request):
            return Response(status=204)

    def status(address, body):
        return Undeclared.as_view()(APIRequestFactory().post(address, body, "json")).status_code

    statuses = [status("/", {}), status("/", {"a": 1}), status("/?a=1", {}), status("/", ["a"])]
    assert statuses == [204, 400, 400, 400]


def test_the_nearest_field_is_named_and_nothing_changes(api, gold, project, document, manager):
    lead, revision = api(manager), document.revision.pk
    releases = f"projects/{project.pk}/releases/"
    correction = {"revision": revision, "words": "मीरा", "replacement": "", "At": [0]}
    for response, names in (
        (lead.post(releases, version="1", licence="CC0", pseudonym=True), "pseudonym pseudonyms"),
        (lead.post(f"documents/{document.pk}/correct-spelling/", **correction), "At at"),
        (lead.post("projects/", name="A", language="hi", worklow="x"), "worklow workflow"),
        (lead.get(f"projects/{project.pk}/export/", too="json"), "too to"),
        (lead.get("projects/", ofset=1), "ofset offset"),
    ):
        assert names_in(refusal(response)) == names.split()
    misplaced = lead.post(f"{releases}?pseudonyms=true", version="1", licence="CC0")
    assert refusal(misplaced) == "“pseudonyms” belongs in the request’s body."
    assert "more than once" in refusal(lead.get("projects/", limit=[1, 2]))
    assert (ReleaseRun.objects.count(), document.revisions.count()) == (0, 1)
    assert manager.memberships.count() == 1


ADD = {"op": "add_mention", "spans": [span("मीरा")], "text": "मीरा"}


@pytest.mark.parametrize(
    ("command", "names"),
    [
        (ADD | {"entiti": "e"}, "command.entiti command.entity"),
        ({"Op": "undo"}, "command.Op command.op"),
        ({"op": "undo", "opp": 1}, "command.opp command.op"),
        (
            {"op": "batch", "commands": [ADD, ADD | {"typ": "PERSON"}]},
            "command.commands.1.typ command.commands.1.type",
        ),
    ],
)
def test_a_command_has_only_its_own_fields(api, layer, author, command, names):
    sent = api(author).post(f"layers/{layer.pk}/operations/", key="k", version=0, command=command)
    assert names_in(refusal(sent)) == names.split()


class Name(Input):
    given = serializers.CharField()


class Family(Input):
    head = Name()
    members = Name(many=True)
    by_role = serializers.DictField(child=Name())


@pytest.mark.parametrize(
    ("body", "nearest"),
    [
        ('{"head": {"gven": 1}}', "head.given"),
        ('{"members": [{"given": 1}, {"gven": 1}]}', "members.given"),
        ('{"by_role": {"aunt": {"gven": 1}}}', "by_role.aunt.given"),
        ("head.gven=1", "head.given"),
        ("members[0]gven=1", "members.given"),
        ("head[0]=1", "head"),
    ],
)
def test_names_are_checked_at_every_depth(rf, body, nearest):
    data = json.loads(body) if body.startswith("{") else rf.get(f"/?{body}").GET
    with pytest.raises(InputError, match=f"nearest known field is “{nearest}”"):
        check_names(Family(), data)


def test_a_form_may_number_its_items_and_carry_a_csrf_token(project, document, manager, author):
    form = {"usernames[0]": "author", "csrfmiddlewaretoken": "x"}
    assigned = browser_of(manager).post(f"/api/v1/documents/{document.pk}/assignments/", form)
    assert [one["username"] for one in assigned.json()["results"]] == ["author"]
