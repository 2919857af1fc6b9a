"""A sentence as data, for whatever is stored or compared before a person reads it.

Codes and the names of their parameters are stored, so they never change. Their sentences can.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from coref.messages import terms
from coref.messages.catalogue import CATALOGUE
from coref.translation import gettext, isolated, ngettext


@dataclass(frozen=True)
class Message:
    """`str` gives it in the reader's language. The parameter `count` chooses a plural form."""

    code: str
    parameters: "dict[str, int | float | str | Message | list[Message]]" = field(
        default_factory=dict
    )

    def __hash__(self) -> int:
        texts = (value for value in self.parameters.values() if isinstance(value, str))
        return hash((self.code, frozenset(texts)))

    def __str__(self) -> str:
        entry = CATALOGUE[self.code]
        if self.code == "text" and isinstance(text := self.parameters["text"], str):
            return text  # a whole sentence, which has the direction of those around it
        values = {name: self._shown(name) for name in self.parameters}
        sentence = gettext(entry) if isinstance(entry, str) else ngettext(*entry, values["count"])
        return sentence % values

    def _shown(self, name: str) -> Any:
        value = self.parameters[name]
        if isinstance(value, list):
            return " ".join(map(str, value))
        return isolated(terms.shown(self.code, name, value)) if isinstance(value, str) else value


def message(code: str, /, **parameters: "int | float | str | Message | list[Message]") -> Message:
    """Makes a message, and refuses a code that the catalogue lacks."""
    if code not in CATALOGUE:
        raise KeyError(code)
    return Message(code, parameters)


def verbatim(text: str) -> Message:
    """Wraps text that is shown as it is in every language."""
    return message("text", text=text)


def joined(messages: Iterable[Message]) -> Message:
    """Makes one message of several whole sentences."""
    parts = list(messages)
    return parts[0] if len(parts) == 1 else message("text", text=parts)
