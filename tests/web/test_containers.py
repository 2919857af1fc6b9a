"""The container files keep up with the commands and the wheel. No test builds an image."""

import json
import re
import tomllib

import yaml
from django.core.management import load_command_class

from annotator.jobs.models import Queue
from annotator.locations import ASSETS


def parsed(name, *arguments):
    parser = load_command_class("annotator.server", name).create_parser("paatra", name)
    return parser.parse_args(arguments)


def test_the_containers_serve_the_network_and_work_on_every_queue():
    services = yaml.safe_load((ASSETS / "compose.yaml").read_text())["services"]
    alone = json.loads(re.search(r"^CMD (.*)", (ASSETS / "Dockerfile").read_text(), re.M)[1])
    assert parsed(*alone).host == parsed(*services.pop("web")["command"]).host == "0.0.0.0"
    workers = [parsed(*one["command"]) for one in services.values() if "build" in one]
    assert sorted(worker.queue for worker in workers) == sorted(Queue.values)


def test_the_image_is_built_from_what_the_wheel_needs_and_nothing_else():
    project = tomllib.loads((ASSETS / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], project["project"]["readme"]}
    rules = (ASSETS / ".dockerignore").read_text().splitlines()
    assert "*" in rules
    allowed = {rule[1:] for rule in rules if rule.startswith("!")}
    assert allowed == needed | {"pyproject.toml", "constraints.txt"}
