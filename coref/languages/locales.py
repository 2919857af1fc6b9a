"""Codes, names and scripts of all languages, from Unicode's CLDR. A code is a BCP 47 tag."""

import pickle
from functools import cache, lru_cache
from typing import Any, Literal

import regex
from babel import localedata
from babel.core import get_global

from coref.errors import InputError
from coref.translation import gettext, reader_language

UNDETERMINED = "und"

# Unicode's first two planes, which have all its sentence terminals and right-to-left letters.
CHARACTERS = "".join(map(chr, range(0x20000)))

_TAG = regex.compile(r"(?ai)([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?")
_NO_LANGUAGES = (UNDETERMINED, "mul", "zxx")

Direction = Literal["ltr", "rtl", "auto"]


def parts_of(code: str | None) -> tuple[str, str, str]:
    """Splits a code into its language, script and region. What is no code is undetermined."""
    found = _TAG.fullmatch(code or "")
    language, script, region = found.groups("") if found else (UNDETERMINED, "", "")
    return language.lower(), script.title(), region.upper()


def canonical(code: str) -> str:
    """Gives a code as BCP 47 writes it, such as "pa-Arab" for "PAN-arab", or refuses it."""
    if not _TAG.fullmatch(code):
        raise InputError(
            gettext("“%(language)s” is not a language code, such as hi or bn.", language=code)
        )
    language, script, region = parts_of(code)
    alias = str(get_global("language_aliases").get(language, ""))
    shortest = alias if 0 < len(alias) < len(language) else language
    return "-".join(filter(None, (shortest, script, region)))


def is_named(code: str | None) -> bool:
    return parts_of(code)[0] != UNDETERMINED


def are_compatible(one: str | None, other: str | None) -> bool:
    """Says whether two codes may be for one language: their regions differ, or one names none."""
    same = parts_of(one)[0] == parts_of(other)[0] and script_of(one) == script_of(other)
    return same or not (is_named(one) and is_named(other))


def script_of(code: str | None) -> str:
    """Gives the ISO 15924 code of the script that a code names or implies, or nothing."""
    language, script, region = parts_of(code)
    if script or language == UNDETERMINED:
        return script
    likely = get_global("likely_subtags")
    full = likely.get(f"{language}_{region}") or likely.get(language, "_")
    return str(full).split("_")[1]


@cache
def direction_of(script: str) -> Direction:
    """Gives the direction of a script's letters. With no script, each text shows its own."""
    if not script:
        return "auto"
    try:
        return "rtl" if regex.search(rf"\p{{sc={script}}}", _right_to_left()) else "ltr"
    except regex.error:  # a code for several scripts or for a style, such as Jpan or Aran
        return "auto"


def name_of(code: str, reader: str | None = None) -> str:
    """Names a language in the reader's language, or else in English, or else by its code."""
    language, script, region = parts_of(code)
    details = ", ".join(
        _word(table, key, reader)
        for table, key in (("scripts", script), ("territories", region))
        if key
    )
    name = _word("languages", language, reader)
    return f"{name} ({details})" if details else name


def script_name(script: str) -> str:
    return _word("scripts", script, None)


@cache
def own_names() -> dict[str, str]:
    """Lists the languages that have names, in each of their usual scripts, with any own name."""
    named = {code for code in _data("en")["languages"] if code.isalpha()}.difference(_NO_LANGUAGES)
    written = (one.replace("_", "-") for one in localedata.locale_identifiers())
    in_other_scripts = {
        code
        for code in written
        for language, script, region in [parts_of(code)]
        if language in named and not region and script not in ("", script_of(language))
    }
    return {code: _own_name(code) for code in named | in_other_scripts}


def _own_name(code: str) -> str:
    identifier = code.replace("-", "_")
    if not localedata.exists(identifier):
        return ""
    # Babel's own loader would keep the whole of every locale in memory, which takes 150 MB.
    with open(localedata.resolve_locale_filename(identifier), "rb") as file:  # noqa: PTH123
        return str(pickle.load(file).get("languages", {}).get(parts_of(code)[0], ""))


def _word(table: str, key: str, reader: str | None) -> str:
    own = _data(parts_of(reader or reader_language())[0])[table]
    return str(own.get(key) or _data("en")[table].get(key, key))


@lru_cache(maxsize=32)
def _data(language: str) -> dict[str, Any]:
    return localedata.load(language if localedata.exists(language) else "en")


@cache
def _right_to_left() -> str:
    return "".join(regex.findall(r"(?=\p{L})[\p{bc=R}\p{bc=AL}]", CHARACTERS))
