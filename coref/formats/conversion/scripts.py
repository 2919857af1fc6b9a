"""Notices a text that is not in its language's script, and names the likely cause."""

import regex

from coref.formats.notes import Notes, quoted
from coref.languages import damage, language_for
from coref.languages.locales import name_of, script_name
from coref.text import Text
from coref.translation import gettext

_SAMPLE = 20_000


def script_warning(content: str, language: str | None) -> str | None:
    """Returns a warning without its full stop, or None if the text looks right."""
    pack = language_for(language)
    if not pack.has_pack:  # its script is only the likeliest one
        return None
    name, script, fonts = pack.name(), pack.script, pack.legacy_fonts
    sample = content[:: len(content) // _SAMPLE + 1]
    letters = _count(r"[\p{L}\p{M}?\ufffd]", sample)
    if 2 * _count(rf"\p{{{script}}}", sample) >= letters:
        return None
    if regex.search("à[¤-§]", content):
        cause = gettext("It looks like UTF-8 that was opened as Windows-1252 and saved again")
    elif 2 * _count(r"[?\ufffd]", sample) > letters:
        cause = gettext(
            "Its letters were lost when it was saved as ANSI. Save the original as UTF-8"
        )
    elif fonts and 2 * _count(r"\p{Latin}", sample) > letters:
        cause = gettext(
            "If it is %(name)s, it was probably typed in a legacy font such as %(fonts)s, "
            "and must be converted to Unicode",
            name=name,
            fonts=fonts,
        )
    else:
        cause = gettext("It seems to be in another language")
    return gettext(
        "The text is mostly not in the %(script)s script of %(language)s. %(cause)s",
        script=name if script_name(script) == name_of(pack.code) else script_name(script),
        language=name,
        cause=cause,
    )


def note_damage(text: Text, language: str | None, notes: Notes) -> None:
    """Notes each damaged place of a text, with its sentence."""
    for span, cause in damage.find(text.content, language_for(language)):
        for token in text.tokens_in(span)[:1]:
            words, number = quoted(span.of(text.content)), text.sentence_of[token] + 1
            notes.add(
                cause, gettext("%(words)s in sentence %(number)s", words=words, number=number)
            )


def _count(pattern: str, text: str) -> int:
    return len(regex.findall(pattern, text))
