"""Details in a mention's fields: the character is its `identity`, and the rest are in `other`.

One entity id may not stand in two documents, so `identity` is what joins them. UD's validator
wants it on every mention of the entity.
"""

from collections.abc import Mapping
from urllib.parse import quote, unquote

import regex

from coref.formats.conversion.details import CHARACTER, is_detail
from coref.formats.conversion.labels import is_unset

IDENTITY = "identity"

_OWN_KEY = regex.compile(r".*#[0-9a-z]{6}")


def items_of(details: Mapping[str, str]) -> list[str]:
    return [":".join(map(_quoted, pair)) for pair in details.items() if pair[0] != CHARACTER]


def take_items(items: list[str]) -> dict[str, str]:
    """Takes the details out of the items of `other`."""
    pairs = {item: item.partition(":")[::2] for item in items}
    taken = {item: pair for item, pair in pairs.items() if is_detail(pair[0]) and pair[1]}
    items[:] = [item for item in items if item not in taken]
    return {unquote(name): unquote(value.replace("%00", "")) for name, value in taken.values()}


def take_character(fields: dict[str, str]) -> dict[str, str]:
    """Reads the identity. Another corpus's stays a field too, as it says more than a key does."""
    identity = fields.get(IDENTITY, "")
    if _OWN_KEY.fullmatch(identity):
        del fields[IDENTITY]
    return {} if is_unset(identity) else {CHARACTER: identity}


def _quoted(value: str) -> str:
    return regex.sub("[%,:=]", lambda found: quote(found[0]), value)
