"""Reads table.txt, and sends its requests."""

import re
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import resolve
from django.utils import timezone

from annotator.accounts.models import Token, User
from annotator.accounts.tokens import create_token
from tests.cast import browser_of
from tests.scenes import MARKUP

MEMBERS = ("manager", "author", "reviewer", "teammate")
USERS = (*MEMBERS, "outsider", "administrator")
ANYONE = (*USERS, "anonymous")
_GROUPS = {"members": MEMBERS, "users": USERS, "anyone": ANYONE}


@dataclass(frozen=True)
class Line:
    activity: str
    allowed: tuple[str, ...]
    method: str
    address: str
    data: str = ""

    @property
    def in_api(self):
        return self.address.startswith("/api/")

    @property
    def route(self):
        return resolve(re.sub(r"\{.+?\}", "1", self.address.partition("?")[0])).route

    def __str__(self):
        return f"{self.method} {self.address} {self.data}".strip()


def _read(table):
    for activity, who, lines in re.findall(r"^(\w.*): (.+)\n((?: .+\n)+)", table, re.MULTILINE):
        for line in lines.splitlines():
            yield Line(activity, _GROUPS.get(who, tuple(who.split())), *line.split())


TABLE = list(_read(Path(__file__).with_name("table.txt").read_text(encoding="utf-8")))


class Walker:
    """Every request is undone, so each finds the scenes as they were set."""

    def __init__(self, scenes, language="en"):
        self._scenes = scenes
        people = User.objects.filter(username__in=USERS)
        self._cookies = {
            p.username: browser_of(p).cookies.output(attrs=(), header="") for p in people
        }
        self.tokens = {p.username: create_token(user=p, name="Walking")[1] for p in people}
        Token.objects.update(last_used_at=timezone.now())  # or their first use would be a write
        self._client = Client(headers={"Accept-Language": language})

    def send(self, line, who, *, follow=False, by_cookie=False):
        """`by_cookie` is a request that another site has the person's browser make."""
        client = self._client
        client.handler.enforce_csrf_checks = by_cookie
        client.cookies.clear()
        headers = {}
        if who != "anonymous" and line.in_api and not by_cookie:
            headers["Authorization"] = f"Token {self.tokens[who]}"
        elif who != "anonymous":
            client.cookies.load(self._cookies[who])
        address, data = self.filled(line.address), self._data(line)
        wrote = []

        def watch(execute, sql, values, *more):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")):
                wrote.append((sql, values))
            return execute(sql, values, *more)

        with transaction.atomic(), connection.execute_wrapper(watch):
            if line.method == "GET":
                response = client.get(f"{address}?{urlencode(data, True)}", headers=headers)
            else:
                body = encode_multipart(BOUNDARY, data)
                response = client.generic(
                    line.method, address, body, MULTIPART_CONTENT, headers=headers
                )
            if follow and (onward := response.get("Location") or response.get("HX-Redirect")):
                response = client.get(onward, follow=True)
            response.body = response.getvalue()
            transaction.set_rollback(True)
        response.wrote = wrote
        return response

    def filled(self, pattern):
        def value(match):
            name, *path = match[1].split(".")
            found = reduce(getattr, path, self._scenes[name])
            return str(getattr(found, "pk", found))

        return re.sub(r"\{(.+?)\}", value, pattern)

    def _data(self, line):
        data = {}
        for name, value in parse_qsl(line.data):
            data.setdefault(name, []).append(_file(value) if name == "file" else self.filled(value))
        return data


def _file(extension):
    """A name cannot hold a slash."""
    name = MARKUP.rpartition("/")[2] + extension
    return SimpleUploadedFile(name, f"वह {MARKUP} आया।".encode())
