"""Every route, by each method and as each kind of caller, against table.txt."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import groupby

import pytest
from django.urls import get_resolver

from annotator.api.errors import no_such_route
from annotator.curation.departures import remove_member
from annotator.layers.models import Layer, Operation
from tests.access.walking import ANYONE, MEMBERS, TABLE, Line, Walker

METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, f"{prefix}{pattern.pattern}")
        elif pattern.callback is not no_such_route:
            yield f"{prefix}{pattern.pattern}"


def outcome(response):
    if response.get("Location", "").startswith("/login/?next="):
        return 401
    return "allowed" if response.status_code < 400 else response.status_code


def expected(line, who):
    """To someone outside a project, nothing in it exists."""
    if who in line.allowed:
        return {"allowed"}
    if who == "anonymous":
        return {401}
    return {403, 404} if who in MEMBERS or "/accounts/" in line.address else {404}


def test_every_route_is_in_the_table():
    assert set(routes()) - {line.route for line in TABLE} == set()


def test_the_api_does_all_that_the_pages_do():
    activities = groupby(TABLE, lambda line: line.activity)
    lacking = [name for name, lines in activities if not any(line.in_api for line in lines)]
    assert lacking == [
        "Check its health",
        "Log in",
        "Choose the interface's language",
        "Load the fonts",
        "Log out",
    ]


@pytest.mark.any_database
def test_each_caller_may_do_what_the_table_says_and_no_more(scenes):
    """Neither a GET nor a refused request writes anything."""
    walker, wrong = Walker(scenes), []
    for line in TABLE:
        for who in ANYONE:
            response = walker.send(line, who)
            if outcome(response) not in expected(line, who):
                wrong.append(f"{line} as {who}: {outcome(response)} {response.body[:120]}")
            elif line.method == "GET" or who not in line.allowed:
                assert response.wrote == [], f"{line} as {who}"
            if line.in_api and response.status_code >= 400:
                assert response.json().keys() == {"code", "detail"}, line
    assert not wrong, "\n".join(wrong)


@pytest.mark.any_database
def test_a_method_that_is_not_in_the_table_does_nothing(scenes):
    """A page with a form takes any method but POST for a GET."""
    walker, by_route = Walker(scenes), defaultdict(list)
    for line in TABLE:
        by_route[line.route].append(line)
    for first, *others in by_route.values():
        listed = {line.method for line in (first, *others)}
        for method in METHODS - listed:
            line = replace(first, method=method)
            response = walker.send(line, line.allowed[0])
            is_form = not line.in_api and listed == {"GET", "POST"}
            assert (is_form or response.status_code == 405, response.wrote) == (True, []), str(line)


@pytest.mark.any_database
def test_another_site_cannot_use_a_login(scenes):
    walker = Walker(scenes)
    for line in TABLE:
        if line.method != "GET" and not (line.in_api and "anonymous" in line.allowed):
            assert walker.send(line, line.allowed[0], by_cookie=True).status_code == 403, str(line)


@pytest.mark.any_database
def test_removing_members_ends_their_access_and_keeps_their_work(scenes, project, manager):
    walker, work = Walker(scenes), (Layer.objects.count(), Operation.objects.count())
    for who in ("author", "reviewer"):
        remove_member(project=project, user=manager, username=who)
    for line in TABLE:
        if "outsider" not in line.allowed and "/tokens/" not in line.address:
            for who in {"author", "reviewer"} & set(line.allowed):
                assert outcome(walker.send(line, who)) == 404, f"{line} as {who}"
    assert (Layer.objects.count(), Operation.objects.count()) == work
    for address in ("/layers/{open}/", "/reviews/{proposed}/", "/adjudications/{asking}/"):
        assert outcome(walker.send(Line("", (), "GET", address), "manager")) == "allowed"
    for address in ("/api/v1/projects/", "/api/v1/work/"):
        assert walker.send(Line("", (), "GET", address), "author").json()["results"] == []


@pytest.mark.any_database
def test_an_id_from_another_project_reaches_nothing_through_ones_own(scenes):
    walker = Walker(scenes)

    def send(method, route, data):
        return walker.send(Line("", (), method, route, data), "outsider")

    own = "projects/{elsewhere}"
    for root in ("/", "/api/v1/"):
        for route in ("agreement/findings/", "search/", "casebook/"):
            query = "document={twice}" if "findings" in route else "q=मीरा"
            found = send("GET", f"{root}{own}/{route}", query)
            assert (found.status_code, "xss" in found.text) == (200, False), route
        refused = send(
            "POST",
            f"{root}{own}/{'progress' if root == '/' else 'assignments'}/",
            "usernames=author&overlap=0&copies=2",
        )
        assert re.search("not a member|not one of the available", refused.text)
    assert (
        send("GET", f"/api/v1/{own}/agreement/findings/", "document={twice}").json()["count"] == 0
    )
    for data, cause in (("document={fresh}", "no document"), ("annotator=author", "not a member")):
        refused = send("POST", f"/api/v1/{own}/documents/", f"file=.txt&{data}")
        assert (refused.status_code, cause in refused.text) == (400, True), refused.text
