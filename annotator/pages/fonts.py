"""Serves the style sheet of the language packs' fonts, so that a new pack needs no CSS."""

from functools import cache
from hashlib import sha256

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from coref.languages import FONTS, LANGUAGES, Font

_YEAR = 365 * 24 * 60 * 60


def url_of(font: Font) -> str:
    return static(f"fonts/{font.file.name}")


@cache
def sheet_url() -> str:
    """Gives an address that changes with the sheet, so that browsers can keep it."""
    return f"{reverse('fonts')}?v={sha256(_sheet().encode()).hexdigest()[:12]}"


@cache
def _sheet() -> str:
    """Scripts share some signs, such as the danda, so a language's own font comes first."""
    faces = (
        f'@font-face {{ font-family: "{_family(font)}"; src: url("{url_of(font)}"); '
        f"font-weight: {font.weights}; size-adjust: {font.size}; "
        f"unicode-range: {font.characters}; }}"
        for font in FONTS
    )
    stack = ", ".join(f'"{_family(font)}"' for font in FONTS)
    own = (
        f'[lang|="{code}"] {{ font-family: "{_family(pack.font)}", var(--fonts); }}'
        for code, pack in LANGUAGES.items()
        if pack.font
    )
    return "\n".join((*faces, f":root {{ --scripts: {stack}; }}", *own, ""))


def _family(font: Font) -> str:
    return f"Paatra {font.family}"


@login_not_required
@require_safe
@cache_control(public=True, max_age=_YEAR)
def sheet(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_sheet(), "text/css; charset=utf-8")


routes = [path("fonts.css", sheet, name="fonts")]
