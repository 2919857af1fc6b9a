"""The writes that `benchmarks.writes` measures. Import it once Django is set up."""

import cProfile
import pstats
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any
from unittest.mock import patch
from uuid import uuid4

from django.db import connection
from django.test import Client

from annotator.accounts import services as accounts
from annotator.accounts.models import User
from annotator.accounts.tokens import create_token
from annotator.characters import services as cast
from annotator.characters.works import arrange
from annotator.corpus.services import store_document
from annotator.corrections.services import correct_spelling
from annotator.curation import adjudications, disputes, reopenings, reviews
from annotator.curation.fixes import raise_dispute
from annotator.layers import operations, selectors
from annotator.layers import services as layers
from annotator.layers.models import Layer
from annotator.schemes.types import retire
from benchmarks import novels
from coref.annotation import Annotation, Mention
from coref.document import Document
from coref.editing.speech_changes import checkable
from coref.messages import verbatim

_SAVES = 200


class Meter:
    def __init__(self, profiled: str) -> None:
        self._profiled = profiled

    @contextmanager
    def __call__(self, name: str, times: int = 1) -> Iterator[None]:
        """Prints the figures of the block, which does the same thing so many `times`."""
        queries, marks, set_autocommit = [], [], connection.set_autocommit

        def count(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            queries.append(sql)
            return execute(sql, *rest)

        def mark(autocommit: bool, **options: Any) -> None:
            set_autocommit(autocommit, **options)
            marks.append((time.thread_time(), time.perf_counter()))

        profile = cProfile.Profile(time.thread_time if times > 1 else time.perf_counter)
        if profiling := self._profiled and self._profiled in name:
            profile.enable()
        with connection.execute_wrapper(count), patch.object(connection, "set_autocommit", mark):
            started = time.thread_time()
            yield
            cpu = time.thread_time() - started
        profile.disable()
        spells = [(c - a, d - b) for (a, b), (c, d) in zip(marks[::2], marks[1::2], strict=True)]
        by = max if times == 1 else lambda values: sum(values) / times
        locked, held = map(by, zip((0, 0), *spells, strict=True))
        figures = " ".join(f"{value:7.4f}" for value in (cpu / times, locked, held))
        print(f"{name:52} {figures} {len(queries) / times:7.0f}", flush=True)
        if profiling:
            pstats.Stats(profile).sort_stats("cumulative").print_stats(60)


class Lab:
    """A project with a manager and two annotators."""

    def __init__(self, name: str, meter: Meter) -> None:
        self.meter = meter
        self.manager = User.objects.create_user(f"{name}0", is_staff=True)
        self.project = accounts.create_project(user=self.manager, name=name, language="hi")
        self.annotators = [User.objects.create_user(f"{name}{n}") for n in (1, 2)]
        for one in self.annotators:
            accounts.set_role(
                project=self.project, user=self.manager, username=one.username, role="annotator"
            )

    def store(self, words: int) -> None:
        self.value = _novel(words)
        revision = store_document(project=self.project, user=self.manager, value=self.value)
        self.document = revision.document
        first = self.value.text.tokens[0]
        self.word, self.at = first.of(self.value.text.content), first.start

    def layer(self, who: int, annotation: Annotation) -> Layer:
        user = self.annotators[who]
        layer = layers.start_layer(document=self.document, user=user)[0]
        operations.replace_all(
            layer=layer, user=user, annotation=annotation, origin="typed", summary=verbatim("")
        )
        return layer

    def correct(self) -> None:
        """Changes the length of the first word, so that every mention moves."""
        longer = self.word + "क"
        correct_spelling(
            document=self.document,
            user=self.manager,
            revision=self.document.revisions.values_list("pk", flat=True).latest("number"),
            words=self.word,
            replacement=longer,
            at=[self.at],
        )
        self.word = longer


def _novel(words: int) -> Document:
    chapters = []
    for story in novels._stories():
        chapters.append(story)
        words -= sum(word[0].isalnum() for word in story.text.words)
        if words <= 0:
            break
    return novels._joined(chapters)


def _differing(annotation: Annotation) -> Annotation:
    """Leaves out one mention in 20, and puts one in 20 in the entity of the mention before it."""
    mentions = annotation.mentions
    return annotation.with_mentions(
        replace(one, entity=mentions[at - 1].entity) if at % 20 == 10 else one
        for at, one in enumerate(mentions)
        if at % 20 != 19
    )


def _client(user: User, *, token: bool = False) -> Client:
    if token:
        secret = create_token(user=user, name="benchmark")[1]
        return Client(headers={"Host": "localhost", "Authorization": f"Token {secret}"})
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    return client


def _post(client: Client, path: str, **body: Any) -> Any:
    answer = client.post(f"/api/v1/{path}/", body, content_type="application/json")
    assert answer.status_code == 200, answer.content
    return answer


def _send(client: Client, layer: Layer, command: dict[str, Any]) -> None:
    body = {"key": uuid4().hex, "version": layer.version, "command": command}
    _post(client, f"layers/{layer.pk}/operations", **body)
    layer.version += 1


def _additions(value: Document) -> Iterator[dict[str, Any]]:
    def addition(mention: Mention) -> dict[str, Any]:
        first = value.annotation.chains[mention.entity][0]
        text = " ".join(span.of(value.text.content) for span in mention.spans)
        home = {"type": "PERSON"} if mention is first else {"entity": f"e{first.id}"}
        return {"op": "add_mention", "id": mention.id, "spans": mention.spans, "text": text} | home

    return map(addition, value.annotation.mentions)


def _submit(layer: Layer) -> None:
    layer.refresh_from_db()
    layers.submit(layer=layer, user=layer.owner, version=layer.version)


def save(lab: Lab) -> None:
    for way in ("login, in a new process", "token", "login"):
        lab.store(3000)
        layer = lab.layer(0, Annotation())
        client, commands = _client(layer.owner, token=way == "token"), _additions(lab.value)
        _send(client, layer, next(commands))
        with lab.meter(f"A save, with a {way}", _SAVES):
            for command in islice(commands, _SAVES):
                _send(client, layer, command)


def batch(lab: Lab) -> None:
    for count in (900, 9000, 19_600):
        lab.store(7 * count)
        layer, commands = lab.layer(0, Annotation()), list(islice(_additions(lab.value), count))
        client = _client(layer.owner)
        _send(client, layer, {"op": "batch", "commands": []})
        with lab.meter(f"{len(commands):,} mentions, in batches of up to 10,000"):
            for at in range(0, count, 10_000):
                _send(client, layer, {"op": "batch", "commands": commands[at : at + 10_000]})
    last, hero = commands[-1]["id"], max(selectors.current(layer).chains.items(), key=_size)
    with lab.meter(f"A save in an entity of {_size(hero):,} mentions"):
        _send(client, layer, {"op": "move_mentions", "mentions": [last], "entity": hero[0]})
    _send(client, layer, {"op": "undo"})
    with lab.meter("Undoing the second batch"):
        _send(client, layer, {"op": "undo"})


def _size(chain: tuple[str, list[Mention]]) -> int:
    return len(chain[1])


def _answer(lab: Lab, adjudication: Any, when: str) -> None:
    client, path = _client(lab.manager), f"adjudications/{adjudication.pk}"
    with lab.meter(f"The questions, {when}"):
        first, second, *_ = client.get(f"/api/v1/{path}/").json()["open"]
    with lab.meter(f"An answer by the API, {when}"):
        _post(client, f"{path}/answer", question=first["key"], option=first["options"][0]["key"])
    client.get(f"/{path}/")
    with lab.meter(f"An answer and the next page, {when}"):
        given = {"question": second["key"], "option": second["options"][0]["key"]}
        assert client.post(f"/{path}/answer/", given, follow=True).status_code == 200


def story(lab: Lab) -> None:
    lab.store(9700)
    for who, annotation in enumerate((lab.value.annotation, _differing(lab.value.annotation))):
        _submit(lab.layer(who, annotation))
    started = adjudications.start(document=lab.document, user=lab.manager)
    for more, when in ((1, "1 correction"), (40, "41 corrections")):
        for _ in range(more):
            lab.correct()
        _answer(lab, started, f"after {when}")


def adjudication(lab: Lab) -> None:
    lab.store(novels.WORDS)
    both = [lab.layer(0, lab.value.annotation), lab.layer(1, _differing(lab.value.annotation))]
    with lab.meter("A corrected word, with two open layers"):
        lab.correct()
    _submit(both[0])
    with lab.meter("Submitting the second layer"):
        _submit(both[1])
    started = adjudications.start(document=lab.document, user=lab.manager)
    with lab.meter("A corrected word, with two submitted layers"):
        lab.correct()
    _answer(lab, started, "in the novel")
    asked: dict[str, Any] = {"adjudication": started, "user": lab.manager}
    with lab.meter("Siding with one annotator"):
        adjudications.side_with(**asked, annotator=both[0].owner.username)
    _answer(lab, started, "about links")


def finish(lab: Lab) -> None:
    lab.store(novels.WORDS)
    for who in (0, 1):
        _submit(lab.layer(who, lab.value.annotation))
    started = adjudications.start(document=lab.document, user=lab.manager)
    with lab.meter("Finishing an adjudication, as gold"):
        adjudications.finish(adjudication=started, user=lab.manager)


def review(lab: Lab) -> None:
    lab.store(novels.WORDS)
    layer, manager, document = lab.layer(0, lab.value.annotation), lab.manager, lab.document
    _submit(layer)
    with lab.meter("Starting a review"):
        started = reviews.start_review(layer=layer, user=manager)
    copy, keys = started.layer, list(lab.value.annotation.mention)
    removals = [{"op": "remove_mention", "mention": key} for key in keys[50::100]]
    _send(_client(manager), copy, {"op": "batch", "commands": removals})
    asked: dict[str, Any] = {"review": started, "user": manager, "version": copy.version}
    with lab.meter("Confirming every mention"):
        kept = selectors.current(copy)
        reviews.set_verdicts(**asked, mentions=checkable(kept))
    with lab.meter("Raising a doubt"):
        raise_dispute(**asked, mention=keys[1], note="?")
    with lab.meter(f"Approving a review with {len(removals)} fixes"):
        reviews.approve(**asked)
    with lab.meter("Accepting the fixes, which makes gold"):
        disputes.accept_all(review=started, user=layer.owner, version=copy.version)
    with lab.meter("A corrected word, with a review and gold"):
        lab.correct()
    with lab.meter("Putting the gold in a work"):
        arrange(project=lab.project, user=manager, title="Work", documents=[document.pk])
    first, second = document.appearances.order_by("-mentions")[:2]
    with lab.meter("Merging two characters"):
        pair = [first.character_id, second.character_id]
        cast.merge(project=lab.project, user=manager, characters=pair)
    with lab.meter("Splitting a character"):
        cast.split(
            character=first.character, user=manager, document=document.pk, entity=second.entity
        )
    with lab.meter("Replacing a type"):
        retire(project=lab.project, user=manager, name="LOCATION", entities="untype")
    with lab.meter("Reopening the gold"):
        reopenings.reopen(document=document, user=manager)
    with lab.meter("Handing the reopened gold on"):
        reopenings.hand_over(document=document, user=manager, username=manager.username)
    with lab.meter("Cancelling the reopening"):
        reopenings.cancel(document=document, user=manager)


SCENES = {scene.__name__: scene for scene in (save, batch, story, adjudication, finish, review)}
