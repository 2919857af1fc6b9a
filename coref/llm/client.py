"""Asks an OpenAI-compatible endpoint for one chat completion.

Servers echo keys, whole or in part, so what one says of an error is classified and never quoted.
"""

import json
import math
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple, TypedDict
from urllib.parse import urlsplit

import regex

from coref.errors import InputError
from coref.llm.endpoint import PATH, Endpoint
from coref.translation import gettext, ngettext

SECONDS_TO_ANSWER = 300.0
_SECONDS_TO_CONNECT = 10.0
_LONGEST_WAIT = 120
_MOST_TRIES = 6
_MOST_BYTES = 2 << 20
_SHORTEST_SECRET = 8  # servers that need no key are given a word, which an answer may well hold
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Ollama cuts a prompt to its context, or to half of that and two, and says so only in its own log.
_CUT_PROMPTS = {size + more for size in (2048, 4096, 8192) for more in (0, 2)}
_CONTEXT = regex.compile(
    r"context[ _](length|size|window)|maximum model length|max_model_len|prompt is too long"
    r"|max_(completion_)?tokens'? (is too large|must be (at least|less))|request too large"
)
_QUOTA = regex.compile(r"insufficient_quota|credit[ _]balance")
_UNSTORABLE = regex.compile(r"[\x00\p{Cs}]")


class Turn(TypedDict):
    role: str
    content: str


class Answer(NamedTuple):
    """`tokens` are those of the question and the answer together, as the server counts them."""

    content: str
    cut_off: bool = False
    tokens: int = 0


class ContextError(InputError):
    """The request is more than the model takes at once."""

    def __init__(self) -> None:
        super().__init__(
            gettext(
                "The language model’s context is too small for the guidelines and one sentence. "
                "Give it 16,000 tokens or more, or shorten the project’s guidelines."
            )
        )


class SlowError(InputError):
    def __init__(self) -> None:
        super().__init__(
            gettext(
                "The language model timed out: it did not answer within %(seconds)g seconds.",
                seconds=SECONDS_TO_ANSWER,
            )
        )


class _PassingError(InputError):
    """A fault that may be gone after a while, or after the `seconds` that the server names."""

    def __init__(self, sentence: str, seconds: float | None = None) -> None:
        super().__init__(sentence)
        self.seconds = seconds


class Client:
    """`wait` passes the seconds between two tries, and may raise to end them."""

    def __init__(self, endpoint: Endpoint, wait: Callable[[float], None]) -> None:
        self._endpoint, self._wait = endpoint, wait
        self._limit_name, self._sampling = "max_tokens", {"temperature": 0}

    def ask(self, turns: Sequence[Turn], most_tokens: int) -> Answer:
        tries = 0
        while True:
            try:
                if answer := self._try(turns, most_tokens):
                    return answer
            except _PassingError as error:
                tries += 1
                if tries == _MOST_TRIES:
                    raise InputError(str(error)) from None
                seconds = error.seconds or 2**tries * random.uniform(1, 1.25)
                if seconds > _LONGEST_WAIT:
                    raise InputError(f"{error} {_describe_wait(seconds)}") from None
                self._wait(seconds)

    def _try(self, turns: Sequence[Turn], most_tokens: int) -> Answer | None:
        """Gives None once it has left out a parameter that the model refuses."""
        asked = {"model": self._endpoint.model, "messages": turns, self._limit_name: most_tokens}
        status, retry_after, body = self._post(asked | self._sampling)
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            data = None
        match status, data:
            case 200, {"choices": [{"message": dict(said)} as choice, *_]}:
                return self._answer(said.get("content"), choice.get("finish_reason"), data)
            case 200, {"error": {"code": int(code)}}:  # a gateway that has already sent its status
                status = code
        error = body.decode(errors="replace").casefold()
        if status in (400, 422) and not _CONTEXT.search(error):
            if "content_filter" in error:
                return Answer("")
            # OpenAI's reasoning models refuse both, and Ollama knows only `max_tokens`.
            if self._limit_name == "max_tokens" and "max_completion_tokens" in error:
                self._limit_name = "max_completion_tokens"
                return None
            if self._sampling and "temperature" in error:
                self._sampling = {}
                return None
        raise self._fault(status, error, _seconds_in(retry_after))

    def _post(self, asked: dict[str, Any]) -> tuple[int, str, bytes]:
        import requests  # slow to import
        from urllib3.exceptions import HTTPError

        def authorise(request: requests.PreparedRequest) -> requests.PreparedRequest:
            if self._endpoint.key:  # as a plain header, an entry of .netrc would replace it
                request.headers["Authorization"] = f"Bearer {self._endpoint.key}"
            return request

        address, deadline = self._endpoint.address, time.monotonic() + SECONDS_TO_ANSWER
        host = urlsplit(address).hostname or ""
        try:
            with requests.post(
                address + PATH,
                json=asked,
                auth=authorise,
                proxies={"no_proxy": host} if host in _LOOPBACK else None,
                timeout=(_SECONDS_TO_CONNECT, SECONDS_TO_ANSWER),
                hooks={"response": _refuse_redirect},
                allow_redirects=False,
                stream=True,
            ) as response:
                body = _body(response.raw, deadline)
                return response.status_code, response.headers.get("Retry-After", ""), body
        except InputError:
            raise
        except requests.exceptions.SSLError:
            raise InputError(
                gettext(
                    "There is no secure connection to %(address)s. Its certificate is not "
                    "trusted, or it does not speak HTTPS.",
                    address=address,
                )
            ) from None
        except (OSError, HTTPError, ValueError) as error:
            if isinstance(error, requests.ReadTimeout) or time.monotonic() >= deadline:
                raise SlowError from None
            raise _PassingError(
                gettext("The language model at %(address)s cannot be reached.", address=address)
            ) from None

    def _answer(self, content: object, finish: object, data: dict[str, Any]) -> Answer:
        match data.get("usage"):
            case {"prompt_tokens": int(read), "completion_tokens": int(written)}:
                if read in _CUT_PROMPTS:
                    raise ContextError
                tokens = min(max(read + written, 0), _MOST_BYTES)
            case _:
                tokens = 0
        if isinstance(content, list):
            parts = (part.get("text") for part in content if isinstance(part, dict))
            content = "".join(part for part in parts if isinstance(part, str))
        text = _UNSTORABLE.sub("", content) if isinstance(content, str) else ""
        if len(key := self._endpoint.key) >= _SHORTEST_SECRET:
            text = text.replace(key, "…")
        return Answer(text, finish == "length", tokens)

    def _fault(self, status: int, error: str, seconds: float | None) -> InputError:
        address, model = self._endpoint.address, self._endpoint.model
        if status == 401 or (status == 400 and regex.search("api[ _]key", error)):
            return InputError(gettext("The language model refused the key. Check PAATRA_LLM_KEY."))
        if status == 402 or _QUOTA.search(error):
            return InputError(gettext("The language model’s quota or credit is used up."))
        if status == 403:
            return InputError(
                gettext(
                    "The language model refused access. The key in PAATRA_LLM_KEY may be wrong, "
                    "or not be allowed for this model or from this place."
                )
            )
        if status == 413 or _CONTEXT.search(error):
            return ContextError()
        if status == 429:
            return _PassingError(gettext("The language model’s rate limit is reached."), seconds)
        if status in (400, 404) and regex.search(
            r"model.{0,200}(not.found|not exist)|invalid.model|not a valid model", error
        ):
            return InputError(
                gettext(
                    "%(address)s has no model “%(model)s”. Check PAATRA_LLM_MODEL.",
                    address=address,
                    model=model,
                )
            )
        if status in (200, 404, 405):
            return InputError(
                gettext(
                    "%(address)s does not answer like an OpenAI-compatible endpoint. Check "
                    "PAATRA_LLM_URL, which usually ends in /v1.",
                    address=address,
                )
            )
        if status in (408, 409) or 500 <= status < 600:
            sentence = gettext(
                "The language model’s server is overloaded or failing (HTTP %(status)d).",
                status=status,
            )
            return _PassingError(sentence, seconds)
        return InputError(
            gettext(
                "The language model refused the request (HTTP %(status)d). Its own log says why.",
                status=status,
            )
        )


def _refuse_redirect(response: Any, **sending: object) -> None:
    """Stops before `requests` reads a redirect's body, which it does without a bound."""
    if 300 <= response.status_code < 400:
        response.close()
        raise InputError(
            gettext(
                "The language model redirects to another address, which Paatra does not follow. "
                "Check PAATRA_LLM_URL."
            )
        )


def _body(stream: Any, deadline: float) -> bytes:
    body = bytearray()
    while piece := stream.read1(1 << 16, decode_content=True):
        body += piece
        if len(body) > _MOST_BYTES:
            raise InputError(gettext("The language model’s answer is too large to be one."))
        if time.monotonic() > deadline:
            raise SlowError
    return bytes(body)


def _seconds_in(retry_after: str) -> float | None:
    """Reads the header as seconds, or as a date."""
    if regex.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", retry_after):
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)
    return None


def _describe_wait(seconds: float) -> str:
    return ngettext(
        "It asks for a wait of %(count)d minute.",
        "It asks for a wait of %(count)d minutes.",
        count := math.ceil(seconds / 60),
        count=count,
    )
