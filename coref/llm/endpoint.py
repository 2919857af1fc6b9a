"""Where a language model is, which only the environment can say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import regex

from coref.errors import InputError
from coref.translation import gettext

PATH = "/chat/completions"


@dataclass(frozen=True)
class Endpoint:
    """The `address` holds no secret, so it can be shown."""

    address: str
    model: str
    key: str = field(default="", repr=False)


def endpoint_in(variables: Mapping[str, str]) -> Endpoint | None:
    """Reads the three settings as they are. A refusal quotes none, as any may hold the key."""
    address, model, key = (
        variables.get(f"PAATRA_LLM_{name}", "").strip() for name in ("URL", "MODEL", "KEY")
    )
    if not address:
        return None
    if not _is_plain(address):
        raise InputError(
            gettext(
                "PAATRA_LLM_URL must be like https://llm.example.org/v1, with no password or "
                "query. A key goes in PAATRA_LLM_KEY."
            )
        )
    if not model:
        raise InputError(gettext("PAATRA_LLM_URL is set, so PAATRA_LLM_MODEL must name a model."))
    if not (key.isascii() and key.isprintable()):
        raise InputError(gettext("PAATRA_LLM_KEY has a line break or a letter that is not ASCII."))
    return Endpoint(address.rstrip("/").removesuffix(PATH), model, key)


def _is_plain(address: str) -> bool:
    try:
        parts = urlsplit(address)
        is_whole = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return is_whole and "@" not in parts.netloc and not regex.search(r"[\s?#\\]", address)
