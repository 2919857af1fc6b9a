"""The schema describes every handler, and the handlers keep to it.

PAATRA_FUZZ_EXAMPLES sets how many requests schemathesis makes of each, for a long run.
"""

import os
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
import requests
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from annotator.api.base import Endpoint
from annotator.api.reference import openapi
from annotator.api.reference import routes as reference
from annotator.api.urls import urlpatterns
from tests.access.walking import TABLE, Walker

EXAMPLES = int(os.environ.get("PAATRA_FUZZ_EXAMPLES", 2))
IN_COMMANDS = {
    **dict.fromkeys(("mention", "antecedent"), ("meera", "marked")),
    "entity": ("emeera", "emarked"),
    "mentions": (["meera"], ["marked", "meera", "meera"]),
    "members": (["emeera"], ["emarked", "emeera"]),
}
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


def test_every_handler_is_described():
    views = [route.callback.view_class for route in urlpatterns if route not in reference]
    methods = ("get", "post", "put", "patch", "delete")
    operations = [one for path in openapi()["paths"].values() for one in path.values()]
    assert len(operations) == sum(hasattr(view, method) for view in views for method in methods)
    assert [one["operationId"] for one in operations if not one.get("summary")] == []


def test_the_schema_is_valid_and_gives_no_warning(client):
    GENERATOR_STATS.reset()
    openapi.cache_clear()
    validate_schema(client.get("/api/v1/schema/").json())
    assert not GENERATOR_STATS


def test_the_schema_and_the_docs_have_the_same_commands():
    named = openapi()["components"]["schemas"].values()
    fields = [one["properties"] for one in named if "op" in one.get("properties", ())]
    manual = Path(__file__).parents[2].joinpath("docs/api.md").read_text()
    manual = manual.split("\n## The library\n")[0]
    listed = {
        op: set(re.findall(r"`(\w+)`", given))
        for op, given in re.findall(r"^\| `([a-z_]+)` \|(.*?)\|", manual, re.MULTILINE)
    }
    assert listed.pop("op") == set()
    named = [(one["op"].get("enum") or [one["op"]["const"]], one) for one in fields]
    assert listed == {op: one.keys() - {"op"} for ops, one in named for op in ops}


@pytest.fixture
def fuzzed():
    """The app in this process, and so in the test's transaction, which it must leave open."""
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    return [operation.ok() for operation in schema.get_all_operations()]


@pytest.fixture(autouse=True)
def connection_kept():
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def lines_for(operation):
    route, method = re.sub(r"\{.+?\}", "[^/]+", operation.path), operation.method.upper()
    return [line for line in TABLE if line.method == method and re.fullmatch(route, line.address)]


def test_every_success_is_as_described_and_every_list_has_an_order(scenes, fuzzed, monkeypatch):
    """Pages of an unordered list could repeat one item and miss another."""
    walker, page = Walker(scenes), Endpoint.paginate

    def ordered_page(view, items):
        assert getattr(items, "ordered", True), type(view)
        return page(view, items)

    monkeypatch.setattr(Endpoint, "paginate", ordered_page)
    for operation in fuzzed:
        for line in lines_for(operation):
            got = walker.send(line, line.allowed[0])
            assert str(got.status_code) in operation.definition.raw["responses"], str(line)
            headers = {name: [value] for name, value in got.items()}
            request = requests.Request(line.method, "http://testserver/").prepare()
            answer = schemathesis.Response(got.status_code, headers, got.body, request, 0, False)
            operation.validate_response(answer)


def test_no_request_gives_a_server_error_or_an_undescribed_answer(scenes, fuzzed, subtests):
    """Most requests borrow from the access table, or they would seldom get past a 404 or a 409."""
    walker = Walker(scenes)

    def fuzz(operation):
        cases = st.one_of(operation.as_strategy(mode) for mode in GenerationMode)

        @settings(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(cases, st.sampled_from(lines_for(operation)), st.randoms())
        def send(case, line, chance):
            who = chance.choice([name for name in line.allowed if name in walker.tokens])
            if chance.random() < 0.9:
                address = walker.filled(line.address).split("/")
                for part, true in zip(operation.path.split("/"), address, strict=True):
                    if part.startswith("{"):
                        case.path_parameters[part.strip("{}")] = true
            for name, true in parse_qsl(line.data):
                body = case.body if isinstance(case.body, dict) else {}
                if isinstance(body.get(name), str | int) and chance.random() < 0.7:
                    body[name] = walker.filled(true)
            command = case.body.get("command") if isinstance(case.body, dict) else None
            for name, values in IN_COMMANDS.items() if isinstance(command, dict) else ():
                if name in command and chance.random() < 0.8:
                    command[name] = chance.choice(values)
            with transaction.atomic():
                response = case.call(headers={"Authorization": f"Token {walker.tokens[who]}"})
                transaction.set_rollback(True)
            case.validate_response(response, checks=CHECKS)

        send()

    for operation in fuzzed:
        with subtests.test(operation.label):
            fuzz(operation)
