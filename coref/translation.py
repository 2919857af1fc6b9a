"""gettext for the library, which answers in English until a program gives it a translator."""

from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


_translator: Translator = NullTranslations()


def use(translator: Translator) -> None:
    """Translates with this from now on. The web app passes Django's per-request translation."""
    global _translator
    _translator = translator


def gettext(message: str, /, **values: object) -> str:
    """Translates a sentence, and fills its named placeholders with any `values`."""
    return _filled(_translator.gettext(message), values)


def ngettext(singular: str, plural: str, number: int, /, **values: object) -> str:
    """Translates a sentence in the plural form for `number`, and fills it as `gettext` does."""
    return _filled(_translator.ngettext(singular, plural, number), values)


def _filled(sentence: str, values: dict[str, object]) -> str:
    return sentence % values if values else sentence


def gettext_noop(message: str) -> str:
    """Marks a string in a table, which is passed to `gettext` where it is shown."""
    return message


def ngettext_lazy(singular: str, plural: str) -> tuple[str, str]:
    """Marks two forms in a table, which are passed to `ngettext` where they are shown."""
    return singular, plural
