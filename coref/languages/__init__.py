"""The language packs. Each is a folder here whose `PACK` is a `Language`, and is listed nowhere."""

from dataclasses import replace
from functools import lru_cache, reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from pkgutil import iter_modules

from coref.languages import english, locales
from coref.languages.orthography import Orthography
from coref.languages.pack import Font, Language, Series, has_ending

__all__ = [
    "ANY_ORTHOGRAPHY",
    "FOLDERS",
    "FONTS",
    "LANGUAGES",
    "Font",
    "Language",
    "Series",
    "has_ending",
    "language_for",
]

_MODULES = [
    import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__) if found.ispkg
]
_PACKS: list[Language] = [module.PACK for module in _MODULES]
FOLDERS: dict[str, Path] = {module.PACK.code: Path(module.__path__[0]) for module in _MODULES}
# Those that Paatra does most for come first.
LANGUAGES = {
    pack.code: pack
    for pack in sorted(_PACKS, key=lambda one: (not one.is_tested, not one.has_parser, one.code))
}
FONTS = list(dict.fromkeys(pack.font for pack in LANGUAGES.values() if pack.font))

# Wikipedia's interface may be in any pack's language, whatever the article's is.
ANY_ORTHOGRAPHY = reduce(or_, (pack.orthography for pack in LANGUAGES.values()))


@lru_cache(maxsize=256)
def language_for(code: str | None) -> Language:
    """Returns the pack for a code. Any other language gets what the packs of its script share."""
    code = code or locales.UNDETERMINED
    if code in LANGUAGES:
        return LANGUAGES[code]
    if not locales.is_named(code):
        return _generic(locales.UNDETERMINED, list(LANGUAGES.values()))
    for pack in LANGUAGES.values():
        if locales.are_compatible(code, pack.code):
            return replace(pack, code=code)
    script = locales.script_of(code)
    return _generic(code, [pack for pack in LANGUAGES.values() if pack.script == script])


def _generic(code: str, related: list[Language]) -> Language:
    spelled = frozenset[str]().union(*(pack.letter_names for pack in related))
    fonts = {pack.font for pack in related}
    return Language(
        code=code,
        has_pack=False,
        examples=english.PACK.examples,
        font=fonts.pop() if len(fonts) == 1 else None,
        orthography=reduce(
            or_, (pack.orthography for pack in related), Orthography(abbreviations=spelled)
        ),
    )
