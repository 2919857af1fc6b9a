"""The big pieces of work that `benchmarks.load` runs. Import it once Django is set up.

A scene builds what it needs, unless that is kept from before. It gives a function that does the
work once through the API, and returns the seconds that it took.
"""

import io
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4
from warnings import catch_warnings
from zipfile import ZipFile

from django.db import connection, transaction
from django.test import Client
from django.utils.crypto import get_random_string

import coref
from annotator.accounts import services as accounts
from annotator.accounts.models import Project, Role, User
from annotator.corpus.models import Document as StoredDocument
from annotator.corpus.services import store_document
from annotator.layers import services as layers
from annotator.suggestions.models import StoredEmbedding
from benchmarks import novels
from benchmarks.corpus import corpus, joined
from benchmarks.crowd import Annotator, Command
from benchmarks.team import Team, differing, multiply, tagged
from coref.annotation import Annotation
from coref.document import Document
from coref.text import wording
from tests.calling import Answer, Caller
from tests.support import passage

Work = Callable[[], float]

STORY_WORDS, NOVEL_WORDS, IMPORTED, EXPORTED = 9700, 102_000, 2000, 5000
_BATCH = 10_000  # the most commands that one may have
_WORDS_A_MENTION = 8  # at most, in those stories
_MENTIONS_EACH, _SENTENCES_EACH, _STORED = 120, 6, 50


def build_team(people: int, documents: int) -> Team:
    """Gives the project that is exported. It comes first, since all that there is gets copied."""
    if project := Project.objects.filter(name="Benchmark").first():
        manager, reviewer = (User.objects.get(username=name) for name in ("manager", "reviewer"))
        annotators = User.objects.filter(username__startswith="annotator").order_by("pk")
        return Team(project, manager, reviewer, list(annotators))
    with transaction.atomic():
        team = Team.of(people)
        if documents:
            team.add_work(_STORED)
            multiply(documents // _STORED)
    if connection.vendor == "postgresql":  # as autovacuum would have, while the project grew
        connection.cursor().execute("VACUUM ANALYZE")
    return team


@dataclass
class Lab:
    team: Team
    url: str
    share: float  # of the full sizes
    reading_seconds: float

    def caller(self, user: User) -> Caller:
        client, secret = Client(), get_random_string(32)
        client.force_login(user)
        cookie = f"sessionid={client.cookies['sessionid'].value}; csrftoken={secret}"
        return Caller(self.url, timeout=3600, Cookie=cookie, **{"X-CSRFToken": secret})

    @cached_property
    def manager(self) -> Caller:
        return self.caller(self.team.manager)

    @cached_property
    def novel(self) -> Document:
        return novels.novel(self.sized(NOVEL_WORDS))

    def sized(self, full: int) -> int:
        return round(self.share * full)

    def annotators(self) -> list[Annotator]:
        """Gives each a text of their own, in a project where no big work is done."""
        found = []
        for number, user in enumerate(self.team.annotators):
            value = joined("hi", _MENTIONS_EACH, number)
            document = self.document("Saving", user.username, value)
            layer = layers.start_layer(document=document, user=user)[0]
            found.append(Annotator(self.caller(user), f"layers/{layer.pk}/", _additions(value)))
        return found

    @transaction.atomic
    def project(self, name: str) -> Project:
        manager = self.team.manager
        if found := Project.objects.filter(name=name).first():
            return found
        project = accounts.create_project(user=manager, name=name, language="hi")
        for user in self.team.annotators:
            accounts.set_role(
                project=project, user=manager, username=user.username, role=Role.ANNOTATOR
            )
        return project

    @transaction.atomic
    def document(
        self, project: str, title: str, value: Document, *, pair: str = ""
    ) -> StoredDocument:
        """With a `pair` that is "open" or "submitted", two people have layers that differ."""
        home = self.project(project)
        if found := home.documents.filter(title=title).first():
            return found
        revision = store_document(
            project=home, user=self.team.manager, value=replace(value, name=title)
        )
        if pair:
            gold = _plain(value.annotation)
            for user, work in zip(self.team.annotators, (gold, differing(gold)), strict=False):
                layer = tagged(revision, user, work)
                if pair == "submitted":
                    layers.submit(layer=layer, user=user, version=layer.version)
        return revision.document


def alone(lab: Lab) -> Work:
    return lambda: _timed(time.sleep, 2)[0]


def batch(lab: Lab, mentions: int) -> Work:
    """The batches are undone again, which is not timed, though the saves beside it count."""
    value = novels.novel(lab.sized(_WORDS_A_MENTION * mentions))
    commands = _additions(value)[: lab.sized(mentions)]
    assert len(commands) == lab.sized(mentions), "the text has too few mentions"
    size = lab.sized(_BATCH)
    batches = [commands[at : at + size] for at in range(0, len(commands), size)]
    document = lab.document("Batches", uuid4().hex, value)
    layer = _ok(lab.manager.post(f"documents/{document.pk}/layers/")).json

    def send(**command: Any) -> None:
        asked = {"key": uuid4().hex, "version": layer["version"], "command": command}
        _ok(lab.manager.post(f"layers/{layer['id']}/operations/", **asked))
        layer["version"] += 1

    def work() -> float:
        seconds = sum(_timed(send, op="batch", commands=each)[0] for each in batches)
        for _each in batches:
            send(op="undo")
        return seconds

    return work


def correction(lab: Lab) -> Work:
    return partial(_correct, lab, lab.document("Correction", "Novel", lab.novel, pair="open"))


def answers(lab: Lab, words: int, corrections: int) -> Work:
    """The text is corrected after the layers were submitted and the adjudication began."""
    value, name = novels.novel(lab.sized(words)), f"{words} words, {corrections} corrections"
    document = lab.document(name, name, value, pair="submitted")
    listing = f"documents/{document.pk}/adjudications/"
    [started] = _ok(lab.manager.get(listing)).json["results"] or [
        _ok(lab.manager.post(listing)).json
    ]
    while document.revisions.count() <= corrections:
        _correct(lab, document)
    route = f"adjudications/{started['id']}/"
    state = _ok(lab.manager.get(route)).json

    def work() -> float:
        if not state["open"]:
            last = state["answered"][-1]["key"]
            state.update(_ok(lab.manager.post(f"{route}undo/", question=last)).json)
        asked = state["open"][0]
        chosen = {"question": asked["key"], "option": asked["options"][0]["key"]}
        seconds, answer = _timed(lab.manager.post, f"{route}answer/", **chosen)
        state.update(_ok(answer).json)
        return seconds

    return work


def importing(lab: Lab) -> Work:
    count = lab.sized(IMPORTED)
    passages = (replace(one, name=f"p{n}") for n, one in enumerate(islice(_passages(), count)))
    with TemporaryDirectory() as folder, catch_warnings(action="ignore", category=coref.Note):
        coref.write(list(passages), file := Path(folder, "gold.conllu"))
        content = file.read_text(encoding="utf-8")

    def work() -> float:
        project = _ok(lab.manager.post("projects/", name=uuid4().hex, language="hi")).json["id"]
        seconds, answer = _timed(lab.manager.add_text, project, content, file.name, gold=True)
        assert len(_ok(answer).json["layers"]) == count, answer.json["problems"][:3]
        return seconds

    return work


def export(lab: Lab) -> Work:
    """Each time the project has one more text, so that no stored export will do."""
    project = lab.team.project.pk

    def work() -> float:
        _ok(lab.manager.add_text(project, f"कहानी {uuid4().hex}"))
        seconds, answer = _timed(lab.manager.get, f"projects/{project}/export/everything/")
        assert ZipFile(io.BytesIO(_ok(answer).body)).namelist()
        return seconds

    return work


def encoder(lab: Lab) -> Work:
    """It is cancelled after `reading_seconds`, since a whole novel takes minutes."""

    project = lab.project("Encoder")

    def work() -> float:
        text = lab.novel.text.content + uuid4().hex
        [document] = _ok(lab.manager.add_text(project.pk, text)).json["documents"]
        layer = _ok(lab.manager.post(f"documents/{document['id']}/layers/")).json["id"]
        started, run = time.monotonic(), _ok(lab.manager.post(f"layers/{layer}/runs/")).json
        while run["state"] in ("queued", "running"):
            time.sleep(1)
            route = f"runs/{run['id']}/"
            late = time.monotonic() - started > lab.reading_seconds
            run = _ok(lab.manager.post(f"{route}cancel/") if late else lab.manager.get(route)).json
        assert run["state"] != "failed", run
        read = StoredEmbedding.objects.filter(revision__document=document["id"])
        assert read.exists(), "The encoder read nothing. `paatra getencoder` downloads it."
        return time.monotonic() - started

    return work


SCENES: dict[str, Callable[[Lab], Work]] = {
    "alone": alone,
    "batch": partial(batch, mentions=9000),
    "batches": partial(batch, mentions=19_600),
    "correction": correction,
    "answer-1": partial(answers, words=STORY_WORDS, corrections=1),
    "answer-41": partial(answers, words=STORY_WORDS, corrections=41),
    "answer-novel": partial(answers, words=NOVEL_WORDS, corrections=1),
    "import": importing,
    "export": export,
    "encoder": encoder,
}


def _correct(lab: Lab, document: StoredDocument) -> float:
    """Makes the first word longer, so that every mention moves."""
    revisions = document.revisions.order_by("number")
    revision, content = revisions.values_list("pk", "content").last()
    word = content.split(maxsplit=1)[0]
    seconds, answer = _timed(
        lab.manager.post,
        f"documents/{document.pk}/correct-spelling/",
        **{"revision": revision, "words": word, "replacement": f"{word}क", "at": [0]},
    )
    _ok(answer)
    return seconds


def _additions(value: Document) -> list[Command]:
    """Gives the commands that make the gold, in reading order."""
    first: dict[str, str] = {}
    commands = []
    for mention in value.annotation.mentions:
        begun = first.setdefault(mention.entity, mention.id)
        place = {"type": "PERSON"} if begun == mention.id else {"entity": f"e{begun}"}
        spans, text = list(map(list, mention.spans)), wording(value.text.content, mention.spans)
        commands.append(
            {"op": "add_mention", "id": mention.id, "spans": spans, "text": text, **place}
        )
    return commands


def _plain(annotation: Annotation) -> Annotation:
    """Leaves out the attributes, which these projects' schemes lack."""
    return annotation.updated(entities=[replace(e, attributes={}) for e in annotation.entities])


def _passages() -> Iterator[Document]:
    """Yields runs of sentences of the Hindi corpus with their gold, and no run twice."""
    for offset in range(_SENTENCES_EACH):
        for source in (*corpus("hi", "train"), *corpus("hi", "train", "-narrative")):
            for at in range(offset, len(source.text.sentences) - _SENTENCES_EACH, _SENTENCES_EACH):
                if (found := passage(source, at, _SENTENCES_EACH)).annotation.mentions:
                    yield found


def _timed(act: Callable[..., Any], *arguments: Any, **named: Any) -> tuple[float, Any]:
    started = time.monotonic()
    result = act(*arguments, **named)
    return time.monotonic() - started, result


def _ok(answer: Answer) -> Answer:
    assert answer.status < 300, (answer.status, answer.body[:500].decode(errors="replace"))
    return answer
