"""Tags for the fonts and the direction of a project's words."""

import unicodedata

from django import template
from django.utils.translation import get_language

from annotator.accounts.models import Project
from annotator.pages import fonts
from coref import translation
from coref.languages import FONTS, language_for
from coref.languages.locales import is_named

register = template.Library()

_MARKS = {"L": "\u200e", "R": "\u200f", "AL": "\u200f"}  # by Unicode's bidi class


@register.simple_tag
def font_sheet() -> str:
    return fonts.sheet_url()


@register.simple_tag
def page_fonts(project: Project | str) -> list[str]:
    """Lists the fonts of the interface's language, and of the project's if the page has one."""
    codes = [get_language(), *([project.language] if isinstance(project, Project) else [])]
    needed = dict.fromkeys(language_for(code).font for code in codes)
    return [fonts.url_of(font) for font in needed if font]


@register.simple_tag
def picture_fonts(project: Project) -> list[str]:
    """Lists the fonts to put in a saved picture. An unknown language may need any."""
    return page_fonts(project) if is_named(project.language) else list(map(fonts.url_of, FONTS))


@register.filter
def isolated(words: object) -> object:
    """Keeps a person's words from reordering the sentence that they are put in."""
    return translation.isolated(str(words))


@register.filter
def direction_mark(word: str) -> str:
    """Gives the invisible mark that gives a button the direction of the word in it."""
    classes = map(unicodedata.bidirectional, word)
    return next((_MARKS[one] for one in classes if one in _MARKS), "")
