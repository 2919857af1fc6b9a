"""An installation, run as a user runs it."""

import json
import os
import re
import stat
from urllib.parse import urljoin
from urllib.request import Request, urlopen

import pytest

from annotator.corpus.models import Document
from annotator.layers import selectors
from annotator.layers.models import Layer
from annotator.server import demo, static_files
from annotator.suggestions import suggestion_sets
from tests.calling import Caller
from tests.serving import serving
from tests.support import paatra

DEMO_PROJECTS = ["Demo: Bengali stories", "Demo: Hindi stories", "Demo: Novella in gold"]


def test_a_second_start_keeps_the_data_and_the_logins(tmp_path):
    def projects(server, token):
        request = Request(
            f"{server.url}/api/v1/projects/", headers={"Authorization": f"Token {token}"}
        )
        with urlopen(request) as response:
            return [project["name"] for project in json.load(response)["results"]]

    with serving(tmp_path, "--demo") as first:
        token = paatra("token", "demo-manager", data_dir=tmp_path).stdout.split()[-1]
        assert projects(first, token) == DEMO_PROJECTS
        with urlopen(f"{first.url}/healthz") as response:
            assert response.status == 200
    with serving(tmp_path, "--demo") as second:
        assert projects(second, token) == DEMO_PROJECTS
    assert first.logins == second.logins
    assert len(set(first.logins.values())) == 4
    for name in ("secret-key", "demo-logins.json", "paatra.sqlite3"):
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600


def test_adduser_works_on_a_new_installation_and_refuses_a_name_twice(tmp_path):
    assert len(paatra("adduser", "first", data_dir=tmp_path).stdout.splitlines()[-1]) == 16
    again = paatra("adduser", "First", data_dir=tmp_path)
    assert (again.returncode, "already an account" in again.stderr) == (1, True)


def test_the_demo_has_a_story_to_tag_and_one_with_suggestions(db):
    logins = demo.logins()
    assert sorted(login.role for login in logins) == [
        "annotator",
        "annotator",
        "manager",
        "reviewer",
    ]
    begun = Layer.objects.filter(state="open")
    assert [layer.document.project.language for layer in begun] == ["hi", "bn"]
    assert (Document.objects.count(), Document.objects.filter(layers=None).count()) == (7, 1)
    for layer in begun:
        assert "model-labelled" in layer.document.source
        assert len(suggestion_sets.links(layer, selectors.current(layer))) > 5


def test_every_module_of_the_editor_has_a_hashed_address_that_never_expires(site):
    _, api = site.serve("--no-workers")
    manifest = json.loads((site.folder / "static/staticfiles.json").read_text())["paths"]
    waiting, seen = {f"/static/{manifest['js/editor/main.js']}"}, set()
    while waiting := waiting - seen:
        seen.add(address := waiting.pop())
        module = api.get(address)
        assert (module.status, "immutable" in module.headers["Cache-Control"]) == (200, True)
        imported = re.findall(r'^(?:import|export|}).*?"(\.[^"]+)";$', module.text, re.MULTILINE)
        waiting |= {urljoin(address, name) for name in imported}
    assert len(seen) > 30


def test_static_files_are_collected_again_only_if_one_has_changed_or_gone(settings, tmp_path):
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "source"], tmp_path / "static"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = {"staticfiles": {"BACKEND": "annotator.server.static_files.Storage"}}
    (tmp_path / "source").mkdir()

    def collected(content):
        (tmp_path / "source/a.css").write_text(content)
        static_files.collect()
        manifest = json.loads((tmp_path / "static/staticfiles.json").read_text())
        return tmp_path / "static" / manifest["paths"]["a.css"]

    collected("old")
    os.utime(tmp_path / "static/staticfiles.json", (0, 0))
    collected("old")
    assert (tmp_path / "static/staticfiles.json").stat().st_mtime == 0
    collected("new").unlink()
    assert collected("new").read_text() == "new"


def test_one_setting_serves_a_classroom_by_any_name(site):
    server, _ = site.serve("--no-workers", "--host", "0.0.0.0")
    assert Caller(server.url, Host="192.0.2.5:8000").get("/login/").status == 200


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PAATRA_DATABASE_URL", "mysql://user:hidden@host/name"),
        ("PAATRA_REDIS_URL", "hidden"),
        ("PAATRA_URL", "https://example.org/hidden"),
    ],
)
def test_a_setting_that_cannot_work_is_named_in_one_line(tmp_path, name, value):
    [line] = paatra("check", data_dir=tmp_path, **{name: value}).stderr.splitlines()
    assert (name in line, "hidden" in line) == (True, False)
