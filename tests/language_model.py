"""A stand-in for an OpenAI-compatible endpoint, on loopback."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from coref.llm.endpoint import Endpoint

KEY = "$ecret-key-0123456789"
LABELS = {"मीरा": "meera:P", "उसने": "meera:P", "गोपाल": "gopal:P", "जयपुर": "jaipur:L"}


def completion(content, finish="stop", prompt_tokens=100):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 10}
    return 200, {"choices": [choice], "usage": usage}, {}


def failure(status, message="", **headers):
    return status, {"error": {"message": f"{message} Your key is {KEY}."}}, headers


def sentences_in(request):
    return dict(re.findall(r"(?m)^(\d+) (.*)", request["messages"][1]["content"]))


def right_answer(request):
    return completion(
        "\n".join(
            f"{number} " + "; ".join(f"{w}={LABELS[w]}" for w in words.split() if w in LABELS)
            for number, words in sentences_in(request).items()
        )
    )


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"path": self.path, "headers": dict(self.headers)})
        reply = self.server.replies.pop(0) if self.server.replies else right_answer
        if not (reply := reply(request) if callable(reply) else reply):
            return
        status, data, headers = reply
        body = data if isinstance(data, bytes) else json.dumps(data).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *said):
        pass


@pytest.fixture
def stand_in():
    """Gives its `replies` in turn, and then right answers. A reply of None hangs up."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.replies = [], []
        server.endpoint = Endpoint(f"http://127.0.0.1:{server.server_port}/v1", "tiny", KEY)
        Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()
