"""Fetches a page of Wikipedia or Wikisource through the MediaWiki API, and from nowhere else.

Only the language, the site and the page are taken from an address. The request is built anew.
"""

import json
import time
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import regex

from coref.downloads import is_offline
from coref.errors import InputError
from coref.formats.io import limits
from coref.formats.io.files import InMemory
from coref.formats.io.source import Source
from coref.formats.notes import Notes
from coref.formats.prose import Prose, has_words, markup, prose_of, wikipages
from coref.translation import gettext

API = "https://{host}/w/api.php"

_HOST = regex.compile(
    r"(?:(?<language>[a-z][a-z-]{1,15}?)\.)??(?:www\.|m\.)?(?<site>wikipedia|wikisource)\.org"
)
_AGENT = "Paatra (a tool for annotating corpora; one page at a person's request)"
_NO_PAGE = {"missingtitle", "nosuchrevid", "nosuchpageid", "invalidtitle", "pagecannotexist"}


def fetch(address: str, language: str | None, notes: Notes) -> Prose:
    host, page = _located(address)
    if is_offline():
        raise InputError(
            gettext(
                "Nothing is downloaded while PAATRA_OFFLINE is set. "
                "Save the page in a browser, and add that file."
            )
        )
    deadline = time.monotonic() + limits.FETCH_SECONDS
    parsed = _ask(host, deadline, action="parse", prop="text|revid", redirects="1", **page)
    site = _ask(host, deadline, action="query", meta="siteinfo", siprop="rightsinfo")
    match parsed, site:
        case (
            {"parse": {"title": str(title), "revid": int(revision), "text": str(text)}},
            {"query": {"rightsinfo": {"text": str(licence)}}},
        ) if title.strip():
            content = markup.parse(f"<body>{text}")
        case _:
            raise _unreachable(host)
    blocks = wikipages.blocks_of(content, notes)
    chapters = sum(link.get("title", "").startswith(f"{title}/") for link in content.iter("a"))
    if 2 * chapters > len(blocks) or not any(has_words(block.text) for block in blocks):
        raise InputError(
            gettext(
                "This page has no text of its own. Give the address of one chapter, or download "
                "the whole book as EPUB and add that."
            )
        )
    return prose_of(
        blocks,
        Source(InMemory([]), address, title, language),
        source=f"https://{host}/w/index.php?title={_in_address(title)}&oldid={revision}",
        licence=licence,
        revision=str(revision),
    )


def _in_address(title: str) -> str:
    """Escapes only what would end the title, so that a person can still read the address."""
    return regex.sub(r"[%&#+?]", lambda mark: f"%{ord(mark[0]):02X}", title.replace(" ", "_"))


def _located(address: str) -> tuple[str, dict[str, str]]:
    """Returns the site's own host name, and the API's parameter for the page."""
    try:
        parts = urlsplit("//" + regex.sub(r"(?i)^https?:/+", "", address.strip()))
        named = _HOST.fullmatch(parts.netloc.lower())
    except ValueError:
        named = None
    if not named:
        raise InputError(
            gettext(
                "Paatra fetches only from Wikipedia and Wikisource. "
                "Save any other page in a browser, and add that file."
            )
        )
    host = ".".join(filter(None, (named["language"], named["site"], "org")))
    query = {key: values[0] for key, values in parse_qs(parts.query).items()}
    title = unquote(parts.path.removeprefix("/wiki/")) if parts.path.startswith("/wiki/") else ""
    for given, asked in (("oldid", "oldid"), ("curid", "pageid")):
        if regex.fullmatch("[0-9]{1,12}", query.get(given, "")):
            return host, {asked: query[given]}
    if host == "wikipedia.org" or not (title := title or query.get("title", "")):
        raise InputError(
            gettext("This address names no page. Open the page, and copy its whole address.")
        )
    return host, {"page": title}


def _ask(host: str, deadline: float, **parameters: str) -> Any:
    import requests  # slow to import
    from urllib3.exceptions import HTTPError

    try:
        with requests.get(
            API.format(host=host),
            params=parameters | {"format": "json", "formatversion": "2"},
            headers={"User-Agent": _AGENT},
            timeout=_time_left(host, deadline),
            allow_redirects=False,
            stream=True,
        ) as response:
            if response.is_redirect:
                raise InputError(
                    gettext(
                        "%(host)s sent Paatra to another address, which it does not follow. "
                        "Open the page in a browser, and copy the address that it shows.",
                        host=host,
                    )
                )
            response.raise_for_status()
            answer = json.loads(_body(response.raw, host, deadline))
    except InputError:
        raise
    except (OSError, HTTPError, ValueError, RecursionError):
        _time_left(host, deadline)
        raise _unreachable(host) from None
    match answer:
        case {"error": {"code": str(code)}} if code in _NO_PAGE:
            raise InputError(gettext("%(host)s has no such page. Check the address.", host=host))
        case {"error": _}:
            raise _unreachable(host)
    return answer


def _body(stream: Any, host: str, deadline: float) -> bytearray:
    body = bytearray()
    while piece := stream.read1(1 << 16, decode_content=True):
        body += piece
        _time_left(host, deadline)
        if len(body) > limits.FETCHED_BYTES:
            raise InputError(
                gettext(
                    "The page is larger than %(size)s MiB. Add its chapters one by one.",
                    size=limits.FETCHED_BYTES // limits.MIB,
                )
            )
    return body


def _time_left(host: str, deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise InputError(gettext("%(host)s took too long to answer. Try again later.", host=host))
    return left


def _unreachable(host: str) -> InputError:
    return InputError(
        gettext(
            "The page could not be fetched from %(host)s. Try again later, or save it in a "
            "browser and add that file.",
            host=host,
        )
    )
