"""A client for a real server, for tests and benchmarks."""

import json
import time
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from urllib.parse import urlsplit


@dataclass
class Answer:
    status: int
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.text)


class Caller:
    """A route with no slash in front is the API's."""

    def __init__(self, url, timeout=120, **headers):
        self.url, self.timeout, self.headers = url, timeout, headers

    def connect(self):
        return HTTPConnection(urlsplit(self.url).netloc, timeout=self.timeout)

    def send(self, method, route, body=None, **headers):
        path = route if route.startswith("/") else f"/api/v1/{route}"
        connection = self.connect()
        try:
            connection.request(method, path, body, self.headers | headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, route):
        return self.send("GET", route)

    def post(self, route, **data):
        return self.send("POST", route, json.dumps(data), **{"Content-Type": "application/json"})

    def add_text(self, project, text, name="text.txt", **fields):
        parts = [f'name="{key}"\r\n\r\n{value}' for key, value in fields.items()]
        parts.append(f'name="file"; filename="{name}"\r\n\r\n{text}')
        each = (f"--BOUNDARY\r\nContent-Disposition: form-data; {part}\r\n" for part in parts)
        body = f"{''.join(each)}--BOUNDARY--\r\n".encode()
        headers = {"Content-Type": "multipart/form-data; boundary=BOUNDARY"}
        return self.send("POST", f"projects/{project}/documents/", body, **headers)


def eventually(condition, seconds=90):
    """The condition's value, once it is true."""
    patience = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < patience, "it never happened"
        time.sleep(0.1)
    return value
