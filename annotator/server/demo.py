"""Creates the demo: stories to tag and to adjudicate, and a finished work to explore."""

import json
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts import services as accounts
from annotator.accounts.models import Project, Role, User
from annotator.corpus.services import store_document
from annotator.jobs.runner import perform
from annotator.jobs.services import queue
from annotator.layers.models import Layer, Operation
from annotator.layers.services import create_filled, submit
from annotator.locations import ASSETS
from annotator.private_files import read_or_create
from annotator.server import demo_work
from annotator.suggestions.models import ResolverRun
from annotator.suggestions.tasks import resolve_layer
from coref.document import Document
from coref.formats.inline import parse

_CAST = {
    "demo-manager": Role.MANAGER,
    "demo-annotator1": Role.ANNOTATOR,
    "demo-annotator2": Role.ANNOTATOR,
    "demo-reviewer": Role.REVIEWER,
}
_SOURCE = "Written for Paatra’s demo by a language model"


class Login(NamedTuple):
    role: str
    username: str
    password: str


def logins() -> list[Login]:
    """Creates the demo if it is not there. Its passwords are kept in the data folder."""
    path = settings.DATA_DIR / "demo-logins.json"
    users = User.objects.filter(username__in=_CAST)
    if not users.exists():
        path.unlink(missing_ok=True)
        read_or_create(path, _create)
    kept = json.loads(path.read_text())["accounts"] if path.exists() else {}
    hashes = dict(users.values_list("username", "password"))

    def password(name: str) -> str:
        current = name in kept and kept[name]["hash"] == hashes.get(name)
        if current:
            return str(kept[name]["password"])
        return _("(reset: paatra changepassword %(name)s)") % {"name": name}

    return [Login(role, name, password(name)) for name, role in _CAST.items() if name in hashes]


@transaction.atomic
def _create() -> str:
    created = [
        accounts.create_user(
            username=name,
            starts_projects=role == Role.MANAGER,
            creates_accounts=role == Role.MANAGER,
        )
        for name, role in _CAST.items()
    ]
    manager, first, second, reviewer = (user for user, _password in created)
    hindi = _project(manager, "Demo: Hindi stories", "hi")
    store_document(project=hindi, user=manager, value=_story("the-ferry", hindi))
    _suggest(*_tagged(hindi, manager, {first: "the-library"}))
    for layer in _tagged(hindi, manager, {first: "the-well-first", second: "the-well-second"}):
        submit(layer=layer, user=layer.owner, version=layer.version)
    bengali = _project(manager, "Demo: Bengali stories", "bn")
    _suggest(*_tagged(bengali, manager, {first: "the-kite"}))
    # Annotators would be blind to all of its gold.
    finished = accounts.create_project(user=manager, name="Demo: Novella in gold", language="hi")
    accounts.set_role(
        project=finished, user=manager, username=reviewer.username, role=Role.REVIEWER
    )
    demo_work.create(finished, manager, _SOURCE)
    kept = {u.username: {"password": password, "hash": u.password} for u, password in created}
    return json.dumps({"version": 1, "accounts": kept})


def _project(manager: User, name: str, language: str) -> Project:
    project = accounts.create_project(user=manager, name=name, language=language)
    for username, role in _CAST.items():
        accounts.set_role(project=project, user=manager, username=username, role=role)
    return project


def _tagged(project: Project, manager: User, files: dict[User, str]) -> list[Layer]:
    """Creates one document, with a layer for each person from their file."""
    stories = [_story(name, project) for name in files.values()]
    revision = store_document(project=project, user=manager, value=stories[0])
    return [
        create_filled(
            revision=revision,
            user=user,
            kind=Layer.Kind.PERSONAL,
            annotation=story.annotation,
            origin=Operation.Origin.IMPORT,
        )
        for user, story in zip(files, stories, strict=True)
    ]


def _suggest(layer: Layer) -> None:
    project = layer.document.project
    run = ResolverRun(
        project=project, requested_by=layer.owner, layer=layer, resolver=project.resolver
    )
    perform(queue(resolve_layer, run).pk)


def _story(name: str, project: Project) -> Document:
    marked = (ASSETS / "fixtures" / "demo" / f"{name}.txt").read_text(encoding="utf-8")
    value = parse(marked, marked.partition("\n")[0], project.language)
    labelled = ". The starting layers are model-labelled." if value.annotation.mentions else ""
    value.metadata.update(source=_SOURCE + labelled, genre="story")
    return value
