"""The field in which a project's language is chosen by name."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from coref.languages import LANGUAGES
from coref.languages.locales import UNDETERMINED, name_of, own_names
from coref.translation import isolated


class LanguageSelect(forms.Select):
    """Has a box in which a language is found by its name, its own name or its English one."""

    template_name = "projects/language.html"

    def create_option(self, name: str, value: Any, *more: Any, **named: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *more, **named)
        english = LANGUAGES[value].name("en") if value in LANGUAGES else name_of(value, "en")
        if english not in option["label"] and value != UNDETERMINED:
            option["attrs"]["data-english"] = english
        return option


class LanguageField(forms.ChoiceField):
    widget = LanguageSelect

    def __init__(self, **options: Any) -> None:
        super().__init__(label=gettext_lazy("Language"), choices=_choices, **options)


def _choices() -> list[tuple[str, Any]]:
    packs = [(code, _label(code, pack.name())) for code, pack in LANGUAGES.items()]
    others = [(code, _label(code, name_of(code))) for code in own_names() if code not in LANGUAGES]
    others.sort(key=lambda choice: choice[1].casefold())
    return [
        (_("With their own word lists"), packs),
        (_("Other languages"), [*others, (UNDETERMINED, _("Another"))]),
    ]


def _label(code: str, name: str) -> str:
    own = own_names().get(code, "")
    return name if own.casefold() in name.casefold() else f"{name} · {isolated(own)}"
