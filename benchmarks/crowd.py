"""Annotators who each save an edit a second, as the editor does: logged in, on one connection.

Each tags a text mention by mention, takes the mentions out again, and starts over. Every ten
seconds each reads their suggestions and asks for more. A save is timed from when it was due, so a
slow one also counts against the next.
"""

import json
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from multiprocessing import get_context
from multiprocessing.connection import Connection
from random import Random
from threading import Event
from typing import Any

from tests.calling import Caller

SECONDS_BETWEEN_RUNS = 10

Command = dict[str, Any]


@dataclass
class Saves:
    ms: list[float] = field(default_factory=list)
    errors: int = 0
    lost: int = 0


@dataclass
class Annotator:
    api: Caller
    layer: str
    additions: list[Command]

    def edit(self, version: int) -> dict[str, Any]:
        """Gives the request that follows this version of the layer."""
        before, after = self._tagged(version), self._tagged(version + 1)
        command = (
            after[-1]
            if len(after) > len(before)
            else {"op": "remove_mention", "mention": before[-1]["id"]}
        )
        return {"key": f"k{version}", "version": version, "command": command}

    def work(self, version: int, start: float, enough: Event) -> Saves:
        saves = Saves()
        with closing(self.api.connect()) as line:
            while not enough.wait(max(0, (due := start + len(saves.ms)) - time.monotonic())):
                saved = self.send(line, "POST", "operations/", self.edit(version))
                saves.ms.append(1000 * (time.monotonic() - due))
                version += saved
                saves.errors += not saved
                if (len(saves.ms) + int(1000 * start)) % SECONDS_BETWEEN_RUNS == 0:
                    saves.errors += not self.send(line, "GET", "suggestions/")
                    saves.errors += not self.send(line, "POST", "runs/", {})
        saves.lost = self._lost(version)
        return saves

    def version(self) -> int:
        return self.api.get(self.layer).json["version"]

    def send(self, line: HTTPConnection, method: str, route: str, body: Any = None) -> bool:
        """Says whether the request succeeded."""
        headers = self.api.headers | {"Content-Type": "application/json"}
        content = None if body is None else json.dumps(body).encode()
        try:
            line.request(method, f"/api/v1/{self.layer}{route}", content, headers)
            response = line.getresponse()
            response.read()
        except (OSError, HTTPException):
            line.close()
            return False
        return response.status < 300

    def _tagged(self, version: int) -> list[Command]:
        count = len(self.additions)
        return self.additions[: count - abs(count - version % (2 * count))]

    def _lost(self, version: int) -> int:
        """Counts the acknowledged edits that are not in the layer, or are in another place."""
        state = self.api.get(self.layer).json
        stored = {m["id"]: (m["spans"], m["entity"]) for m in state["mentions"]}
        sent = {
            one["id"]: (one["spans"], one.get("entity", f"e{one['id']}"))
            for one in self._tagged(version)
        }
        wrong = sum(stored.get(key) != sent.get(key) for key in stored.keys() | sent.keys())
        return max(wrong, abs(state["version"] - version))


@contextmanager
def saving(annotators: Sequence[Annotator]) -> Iterator[Saves]:
    """Has them save during the block, and fills in the figures as it ends.

    They have a process of their own, so that what the block computes does not hold them up.
    """
    context, total = get_context("spawn"), Saves()
    here, there = context.Pipe()
    process = context.Process(target=_save_until_told, args=(annotators, there), daemon=True)
    process.start()
    there.close()
    with here:
        here.recv()
        yield total
        here.send("enough")
        for saves in here.recv():
            total.ms += saves.ms
            total.errors += saves.errors
            total.lost += saves.lost
    process.join()


def _save_until_told(annotators: Sequence[Annotator], parent: Connection) -> None:
    random, enough = Random(0), Event()
    versions = [annotator.version() for annotator in annotators]
    with ThreadPoolExecutor(len(annotators)) as pool:
        working = [
            pool.submit(annotator.work, version, time.monotonic() + random.random(), enough)
            for annotator, version in zip(annotators, versions, strict=True)
        ]
        try:
            parent.send("begun")
            parent.recv()
        finally:
            enough.set()
    parent.send([one.result() for one in working])
