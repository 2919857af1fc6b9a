"""Word's .docx: the paragraphs of the body and its tables, as they print with changes accepted."""

from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from typing import Any, NamedTuple

from coref.errors import InputError
from coref.formats.io import zips
from coref.formats.io.source import Source
from coref.formats.notes import Notes, quoted
from coref.formats.prose import Block, Prose, prose_of
from coref.languages import damage, language_for
from coref.translation import gettext, gettext_noop

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# python-docx's own lists omit tables, content controls and tracked insertions.
_UNREAD = "ancestor::w:txbxContent or ancestor::*[local-name() = 'Fallback']"
_PARAGRAPHS = f".//w:p[not({_UNREAD} or ancestor::w:tr[w:trPr/w:del])]"
_RUNS = f".//w:r[not({_UNREAD} or ancestor::w:del or ancestor::w:moveFrom or ancestor::w:rt)]"
_PAGE_BREAKS = ".//w:br[@w:type = 'page' or @w:type = 'column']"
_OFF = ("0", "false", "off")
_LEVELS = {str(level): level + 1 for level in range(9)}
_NOTED = {
    ".//w:ins | .//w:del | .//w:moveFrom": gettext_noop("Tracked changes were read as accepted"),
    ".//w:footnoteReference | .//w:endnoteReference": gettext_noop(
        "Footnotes and endnotes were left out"
    ),
    ".//w:commentReference": gettext_noop("Comments were left out"),
    ".//w:txbxContent": gettext_noop("Text boxes were left out"),
    ".//w:headerReference | .//w:footerReference": gettext_noop(
        "Headers and footers were left out"
    ),
}


class _Run(NamedTuple):
    text: str
    hidden: bool
    font: str


class _Styles:
    """Finds a run's formatting: its own, or else its style's, or else its paragraph style's."""

    def __init__(self, styles: Any) -> None:
        self._styles = {style.get(f"{_W}styleId"): style for style in styles.findall(f"{_W}style")}

    def is_hidden(self, properties: Any, paragraph: Any) -> bool:
        found = next(self._settings("vanish", properties, paragraph), None)
        return found is not None and found.get(f"{_W}val") not in _OFF

    def font(self, properties: Any, paragraph: Any) -> str:
        """Returns the font of Latin letters, which is the one that a legacy font takes over."""
        names = (
            found.get(f"{_W}ascii") for found in self._settings("rFonts", properties, paragraph)
        )
        return next(filter(None, names), "")

    def level(self, paragraph: Any) -> int:
        """Returns a heading's level from 1, or 0 for body text."""
        found = paragraph.find(f"{_W}pPr/{_W}outlineLvl")
        named = paragraph.xpath("string(w:pPr/w:pStyle/@w:val)")
        if found is None and (style := self._styles.get(named)) is not None:
            found = style.find(f"{_W}pPr/{_W}outlineLvl")
        return 0 if found is None else _LEVELS.get(found.get(f"{_W}val"), 0)

    def _settings(self, name: str, properties: Any, paragraph: Any) -> Iterator[Any]:
        references = [paragraph.find(f"{_W}pPr/{_W}pStyle")]
        if properties is not None:
            yield from properties.findall(f"{_W}{name}")
            references.insert(0, properties.find(f"{_W}rStyle"))
        seen = set()
        for first in references:
            reference = first
            while reference is not None and (key := reference.get(f"{_W}val")) not in seen:
                seen.add(key)
                if (style := self._styles.get(key)) is None:
                    break
                yield from style.findall(f"{_W}rPr/{_W}{name}")
                reference = style.find(f"{_W}basedOn")


def read(source: Source, notes: Notes) -> Prose:
    body, styles = _opened(source)
    for path, what in _NOTED.items():
        if body.xpath(path):
            notes.add(gettext(what))
    for page_break in body.xpath(_PAGE_BREAKS):  # python-docx reads these as nothing
        page_break.addnext(space := page_break.makeelement(f"{_W}t"))
        space.text = " "
    paragraphs = []
    for runs, level in _paragraphs(body, styles):
        if hidden := "".join(run.text for run in runs if run.hidden).strip():
            notes.add(gettext("Hidden text was left out"), quoted(hidden))
        shown = [run for run in runs if not run.hidden]
        if (paragraph := "".join(run.text for run in shown)).strip():
            paragraphs.append(Block(paragraph, level))
            _note_legacy_fonts(shown, source, notes)
    return prose_of(paragraphs, source)


def _paragraphs(body: Any, styles: _Styles) -> Iterator[tuple[list[_Run], int]]:
    """Yields each paragraph's runs and level. With its mark deleted or hidden, it runs on."""
    runs: list[_Run] = []
    for paragraph in body.xpath(_PARAGRAPHS):
        for run in paragraph.xpath(_RUNS):
            own = run.find(f"{_W}rPr")
            runs.append(
                _Run(run.text, styles.is_hidden(own, paragraph), styles.font(own, paragraph))
            )
        gone = paragraph.xpath("w:pPr/w:rPr[w:del or w:moveFrom]") or styles.is_hidden(
            paragraph.find(f"{_W}pPr/{_W}rPr"), paragraph
        )
        following = next(paragraph.itersiblings(f"{_W}p", f"{_W}tbl", f"{_W}sdt"), None)
        if not gone or following is None or following.tag != f"{_W}p":
            yield runs, styles.level(paragraph)
            runs = []
    yield runs, 0


def _note_legacy_fonts(runs: list[_Run], source: Source, notes: Notes) -> None:
    """Notes the words that only their font gives away. The others are noted as in any text."""
    language = language_for(source.language)
    names = tuple(language.orthography.legacy_fonts)
    for legacy, group in groupby(
        runs, lambda r: "".join(r.font.casefold().split()).startswith(names)
    ):
        words = "".join(run.text for run in group)
        latin = any(letter.isascii() and letter.isalpha() for letter in words)
        if legacy and latin and language.legacy_fonts and not any(damage.legacy_runs(words)):
            notes.add(damage.legacy_font_cause(language), quoted(words))


def _opened(source: Source) -> tuple[Any, _Styles]:
    import docx  # slow to import

    # python-docx would unpack without limits, so it gets a copy that was unpacked within them.
    parts = zips.unpack(source.data(), source.allowance)
    copy = BytesIO()
    zips.pack(((path, parts.read(path)) for path in parts.paths), copy)
    try:
        document = docx.Document(copy)
        body, styles = document.element.body, _Styles(document.styles.element)
    except (KeyError, ValueError, SyntaxError, AttributeError, TypeError, RecursionError):
        body = None
    if body is None:
        raise InputError(
            gettext("The file is not a Word document. Open it in Word and save it as .docx.")
        )
    return body, styles
