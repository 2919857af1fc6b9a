"""Reads the layers and rows of a WebAnno file, and lays out its text."""

from collections.abc import Callable
from dataclasses import dataclass, field

import regex

from coref.errors import InputError
from coref.formats.io import limits
from coref.formats.io.source import numbered_lines
from coref.formats.notes import quoted
from coref.formats.webanno.escapes import unescape, unescape_java, units
from coref.text import Span, Text
from coref.translation import gettext, ngettext

_LAYER = regex.compile(r"#T_(SP|CH|RL)=(.+)")
_ROW = regex.compile(r"([0-9]+-[0-9]+(\.[0-9]+)?)\t([0-9]{1,9})-([0-9]{1,9})\t(.*)")


@dataclass(frozen=True)
class Layer:
    """A WebAnno layer. `columns` gives each feature's place among a row's cells."""

    kind: str
    name: str
    columns: dict[str, int]

    @property
    def title(self) -> str:
        return self.name.rpartition(".")[2]


@dataclass
class Row:
    """A token's line.

    `offsets` are the file's own, and `span` is the place in the text once that is laid out.
    """

    line: int
    address: str
    is_part: bool
    offsets: Span
    words: str
    cells: list[str]
    span: Span = field(default=Span(0, 0))


@dataclass
class _Sentence:
    lines: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def parse(content: str) -> tuple[list[Layer], list[Row], Text]:
    if not content.lstrip().startswith("#FORMAT=WebAnno TSV 3"):
        raise InputError.at_line(
            1, gettext("a WebAnno TSV 3 file starts with “#FORMAT=WebAnno TSV 3”.")
        )
    plain = unescape_java if regex.match(r"\s*#FORMAT=WebAnno TSV 3\.1\b", content) else unescape
    layers: list[Layer] = []
    sentences = [_Sentence()]
    width = 0
    for number, line in numbered_lines(content):
        if (not line.strip() or line.startswith("#Text=")) and sentences[-1].rows:
            sentences.append(_Sentence())
        if declared := _LAYER.fullmatch(line.strip()):
            if sentences[0].rows:
                raise InputError.at_line(
                    number, gettext("a second header. Keep one document to a file.")
                )
            name, *features = declared[2].split("|")
            columns = {feature: width + n for n, feature in enumerate(features or [""])}
            layers.append(Layer(declared[1], name, columns))
            width += len(features) or 1
        elif line.startswith("#Text="):
            sentences[-1].lines.append(plain(line.removeprefix("#Text=")))
        elif line.strip() and not line.startswith("#"):
            row = _row(line, number, width, plain)
            if len(sentences) > 1 and _continues(row, *sentences[-2:]):
                sentences.pop()
            sentences[-1].rows.append(row)
    filled = [sentence for sentence in sentences if sentence.rows]
    return layers, [row for sentence in filled for row in sentence.rows], _lay_out(filled)


def _continues(row: Row, earlier: _Sentence, begun: _Sentence) -> bool:
    """Says whether a blank line before the row fell inside a sentence, whose #Text holds it."""
    same_number = row.address.partition("-")[0] == earlier.rows[-1].address.partition("-")[0]
    return same_number and bool(earlier.lines) and not (begun.lines or begun.rows)


def _row(line: str, number: int, width: int, plain: Callable[[str], str]) -> Row:
    found = _ROW.fullmatch(line)
    if not found or (found[3] != found[4] and not found[5].partition("\t")[0]):
        raise InputError.at_line(
            number,
            gettext("a token needs its number, its offsets and its word, with tabs between them."),
        )
    words, *cells = found[5].split("\t")
    cells = [cell.strip(" ") for cell in cells]
    if len(cells) < width or any(cell not in ("", "_") for cell in cells[width:]):
        raise InputError.at_line(
            number,
            ngettext(
                "the header declares %(count)s column of annotation, but this row differs.",
                "the header declares %(count)s columns of annotation, but this row differs.",
                width,
                count=width,
            ),
        )
    offsets = Span(int(found[3]), int(found[4]))
    # INCEpTION leaves a token as it is, and older versions escape it.
    words = words if units(words) == offsets.end - offsets.start else plain(words)
    return Row(number, found[1], bool(found[2]), offsets, words, cells)


def _lay_out(sentences: list[_Sentence]) -> Text:
    """Builds the text.

    Tokens are looked up by their words, as scripts that write this format often miscount.
    """
    pieces, spans = [], []
    length = reached = 0
    for sentence in sentences:
        tokens = [row for row in sentence.rows if not row.is_part]
        if not tokens or sentence.rows[0].is_part:
            raise InputError.at_line(
                sentence.rows[0].line, gettext("a part comes without its token.")
            )
        text = "\n".join(sentence.lines) or " ".join(row.words for row in tokens)
        # The file does not keep what stood between sentences, only how long it was.
        gap = tokens[0].offsets.start - reached
        gap = gap if gap >= 0 else 1
        limits.check_length(length + gap + len(text))
        pieces.append(("\n" * min(gap, 2)).rjust(gap) + text)
        _place(sentence.rows, text, length + gap)
        length += gap + len(text)
        reached = tokens[0].offsets.start + units(text)
        spans.append(tuple(row.span for row in tokens if row.words.strip()))
    if not any(spans):
        raise InputError(gettext("The document has no words."))
    return Text("".join(pieces), tuple(filter(None, spans)))


def _place(rows: list[Row], text: str, origin: int) -> None:
    token, cursor = rows[0], 0
    for row in rows:
        if row.is_part:
            start, end = (offset - token.offsets.start for offset in row.offsets)
            if not 0 <= start <= end <= units(token.words):
                raise InputError.at_line(row.line, gettext("this part lies outside its token."))
            row.span = Span(*(token.span.start + _characters(token.words, n) for n in (start, end)))
        else:
            token, start = row, text.find(row.words, cursor)
            if start < 0:
                raise InputError.at_line(
                    row.line,
                    gettext(
                        "the token %(words)s is not in its sentence's #Text.",
                        words=quoted(row.words),
                    ),
                )
            cursor = start + len(row.words)
            row.span = Span(origin + start, origin + cursor)


def _characters(words: str, count: int) -> int:
    """Returns how many characters the first `count` UTF-16 units make."""
    return len(words.encode("utf-16-le")[: 2 * count].decode("utf-16-le", "ignore"))
