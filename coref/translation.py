"""gettext for the library, which answers in English until a program gives it a translator."""

from collections.abc import Callable
from gettext import NullTranslations
from typing import Protocol

import regex

_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}]")


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


_translator: Translator = NullTranslations()
_language: Callable[[], str | None] = lambda: None  # noqa: E731


def use(translator: Translator, language: Callable[[], str | None] = _language) -> None:
    """Translates with this from now on. The web app passes Django's per-request translation."""
    global _translator, _language
    _translator, _language = translator, language


def reader_language() -> str:
    """Gives the code of the language that sentences are translated into."""
    return _language() or "en"


def isolated(value: object) -> object:
    """Keeps words that run right to left from reordering the sentence that they are put in."""
    return f"\u2068{value}\u2069" if type(value) is str and _RIGHT_TO_LEFT.search(value) else value


def gettext(message: str, /, **values: object) -> str:
    """Translates a sentence, and fills its named placeholders with any `values`."""
    return _filled(_translator.gettext(message), values)


def ngettext(singular: str, plural: str, number: int, /, **values: object) -> str:
    """Translates a sentence in the plural form for `number`, and fills it as `gettext` does."""
    return _filled(_translator.ngettext(singular, plural, number), values)


def _filled(sentence: str, values: dict[str, object]) -> str:
    return sentence % {name: isolated(one) for name, one in values.items()} if values else sentence


def gettext_noop(message: str) -> str:
    """Marks a string in a table, which is passed to `gettext` where it is shown."""
    return message


def ngettext_lazy(singular: str, plural: str) -> tuple[str, str]:
    """Marks two forms in a table, which are passed to `ngettext` where they are shown."""
    return singular, plural
