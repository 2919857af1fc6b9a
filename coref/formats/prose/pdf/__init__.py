"""Reads the text layer of a PDF, and refuses one that does not hold the letters that it shows."""

import regex

from coref.errors import InputError
from coref.formats.io.source import Source
from coref.formats.notes import Notes, quoted
from coref.formats.prose import Prose, has_words, prose_of
from coref.formats.prose.pdf.layout import paragraphs_of, without_running_heads
from coref.formats.prose.pdf.lines import pages_of
from coref.translation import gettext

_INDIC = r"[\p{Devanagari}\p{Bengali}]"
_SIGN = r"[\u093e-\u094c\u09be-\u09cc]"
_DAMAGED = regex.compile(
    rf"""(?x) [\ufffd\p{{Co}}]                                     # a glyph with no letter
    | (?<![\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]) (?=\p{{M}}) {_INDIC}  # a sign before its consonant
    | (?!\u09c7[\u09be\u09d7]|\u093e[\u0945\u0947\u0948]) {_SIGN}{{2}}
    | [\u094d\u09cd] {_SIGN} | {_SIGN} [\u094d\u09cd]
    | {_INDIC} [\u00c0-\u02af\u0370-\u052f] | [\u00c0-\u02af\u0370-\u052f] {_INDIC}
    | (?=\p{{L}}|\p{{M}}) {_INDIC} [!-&*+<=>@A-Z^-z~0-9] (?=\p{{M}}) {_INDIC}"""
)
_MOST_DAMAGE = 0.02  # of the words. Typing and OCR leave less, and a font's lost conjuncts more
_FEWEST_DAMAGED = 2
# In 1,000 letters of different words, the short i and the virama each come many times.
_SHAPED = ("[\u093f\u09bf]", "[\u094d\u09cd]")
_SAMPLE = 1_000


def read(source: Source, notes: Notes) -> Prose:
    pages = pages_of(source.data())
    kept = without_running_heads([page.lines for page in pages], notes)
    scanned = [
        number
        for number, (page, lines) in enumerate(zip(pages, kept, strict=True), start=1)
        if page.is_picture and sum(len(line.text.split()) for line in lines) < 10
    ]
    # Where every line recurs, none is a running head.
    blocks = paragraphs_of(kept) or paragraphs_of([page.lines for page in pages])
    if len(scanned) == len(pages) or not any(has_words(block.text) for block in blocks):
        raise InputError(
            gettext(
                "This PDF is a scan: its pages are pictures, with no text layer. "
                "Read it with an OCR program, and add the text that it gives."
            )
        )
    for number in scanned:
        what = gettext("A page has no text, as it is a scan or a picture")
        notes.add(what, gettext("page %(page)s", page=number))
    _check_letters([word for block in blocks for word in block.text.split()], notes)
    return prose_of(blocks, source)


def _check_letters(words: list[str], notes: Notes) -> None:
    damaged = [word for word in words if _DAMAGED.search(word)]
    letters = "".join(regex.findall(f"{_INDIC}+", " ".join(set(words))))
    lost = any(len(regex.findall(sign, letters)) < len(letters) // _SAMPLE for sign in _SHAPED)
    if lost or len(damaged) >= max(_FEWEST_DAMAGED, _MOST_DAMAGE * len(words)):
        raise InputError(
            gettext(
                "The conjuncts and vowel signs of this PDF come out damaged, as in %(words)s, "
                "because its fonts do not say which letters they draw. Add the file that it was "
                "made from, or read it with an OCR program.",
                words=quoted(" ".join(list(dict.fromkeys(damaged))[:4] or words[:12])),
            )
        )
    for word in damaged:
        notes.add(gettext("A conjunct or a vowel sign may be damaged in the PDF"), quoted(word))
