"""Gets the lines of each page from PDFium, in the order in which they are drawn.

PDFium's own page text sorts glyphs from left to right and guesses at spaces, which breaks Indic
words. A browser or a word processor draws in reading order, and gives each shaped cluster its
letters as `ActualText`. So lines are built from the text objects themselves.
"""

import ctypes
import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from threading import Lock
from typing import Any, NamedTuple

import regex

from coref.errors import InputError
from coref.formats.io import limits
from coref.translation import gettext

_PDFIUM = Lock()  # it is not safe in two threads, even on different files
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\ufffe\uffff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_JOINS = regex.compile(r"[\p{M}\u200c\u200d]")
_WIDTHLESS = regex.compile(r"[\p{Mn}\s]")
_CLOSING = regex.compile(r"[।॥৷,.;:?!)’”]")
_INDIC = regex.compile(r"(?=[\p{L}\p{M}])[\p{Devanagari}\p{Bengali}]")
_WORD_GAP, _WIDE_GAP = 0.15, 0.3  # in ems


class Line(NamedTuple):
    """A line, or a piece of one. Its baseline `y` grows upwards, and `size` is its font's."""

    text: str
    left: float
    right: float
    y: float
    size: float


class Page(NamedTuple):
    lines: list[Line]
    is_picture: bool


def count_pages(data: bytes) -> int:
    """Reads none of them. A file that cannot be opened has none."""
    import pypdfium2  # slow to import

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            return len(document)
    except pypdfium2.PdfiumError:
        return 0


def pages_of(data: bytes) -> list[Page]:
    import pypdfium2  # slow to import

    pages, characters = [], 0
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            limits.check_pages(len(document))
            for page in document:
                with closing(page):
                    pages.append(_page(page, pypdfium2.raw))
                characters += sum(len(line.text) for line in pages[-1].lines)
                limits.check_length(characters)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            problem = gettext("The PDF has a password. Save a copy without one.")
        else:
            problem = gettext("The file is damaged, or is not what its ending says.")
        raise InputError(problem) from None
    return pages


def _page(page: Any, raw: Any) -> Page:
    from pypdfium2 import PdfMatrix

    letters, turn = page.get_textpage(), PdfMatrix().rotate(page.get_rotation())
    runs = _runs(letters, raw)
    pieces: list[Line] = []
    picture, previous = 0.0, None
    for item, matrix in _objects(page, turn, raw):
        left, bottom, right, top = matrix.on_rect(*item.get_bounds())
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            picture += (right - left) * (top - bottom)
        elif not _is_clipped(item, raw):
            placed = item.get_matrix().multiply(matrix)
            size = abs(item.get_font_size()) * math.hypot(placed.c, placed.d)
            mark, text = _actual_text(item, raw) or (None, "")
            whole = Line(text, left, right, placed.f, size)
            if mark and mark == previous:  # another glyph of the same cluster
                last = pieces[-1]
                pieces[-1] = last._replace(left=min(left, last.left), right=max(right, last.right))
            elif mark:
                # Cairo states no letters for a glyph whose letters it does not know.
                drawn = {letter for run in runs.get(_address(item.raw), []) for _, letter in run}
                pieces.append(whole._replace(text=text or "\ufffd" * ("\ufffd" in drawn)))
            elif own := list(_pieces(letters, runs.get(_address(item.raw), []), turn, whole)):
                pieces += own
            elif right - left < 0.01:  # PDFium gives no letter for a lone space
                pieces.append(whole._replace(text=" "))
            previous = mark
    return Page(_lines(pieces), 3 * picture > math.prod(page.get_size()))


def _objects(page: Any, turn: Any, raw: Any) -> Iterator[tuple[Any, Any]]:
    """Yields each text and image, with the matrix that puts it on the page as that is shown."""
    matrices = [turn]
    for count, item in enumerate(page.get_objects(max_depth=limits.NESTED_FORMS + 2)):
        limits.check_elements(count)
        limits.check_markup_depth(item.level, limits.NESTED_FORMS)
        if item.type == raw.FPDF_PAGEOBJ_FORM:
            matrices[item.level + 1 :] = [item.get_matrix().multiply(matrices[item.level])]
        elif item.type in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_IMAGE):
            yield item, matrices[item.level]


def _runs(page: Any, raw: Any) -> dict[int | None, list[list[tuple[int, str]]]]:
    """Returns each text object's numbered letters, by its address, cut where PDFium sees gaps."""
    runs: dict[int | None, list[list[tuple[int, str]]]] = defaultdict(lambda: [[]])
    limits.check_length(count := page.count_chars())
    for at in range(count):
        own = runs[_address(raw.FPDFText_GetTextObject(page.raw, at))]
        letter = chr(min(raw.FPDFText_GetUnicode(page.raw, at), 0x10FFFF))
        if letter.isspace() and raw.FPDFText_IsGenerated(page.raw, at):
            own.append([])
        elif raw.FPDFText_HasUnicodeMapError(page.raw, at) == 1:
            own[-1].append((at, "\ufffd"))
        else:
            is_hyphen = letter == "\x02" and raw.FPDFText_IsHyphen(page.raw, at)
            own[-1].append((at, "-" if is_hyphen else letter))
    return runs


def _pieces(page: Any, runs: list[list[tuple[int, str]]], turn: Any, whole: Line) -> Iterator[Line]:
    """Yields the runs of one object. A sign above or below a letter adds nothing to its width."""
    for run in filter(None, runs):
        text = "".join(letter for _, letter in run)
        solid = [at for at, letter in run if not _WIDTHLESS.match(letter)]
        if solid:
            left = turn.on_rect(*page.get_charbox(solid[0]))[0]
            right = max(turn.on_rect(*page.get_charbox(at))[2] for at in solid[-2:])
            yield whole._replace(text=text, left=left, right=right)
        elif text.strip():
            left = turn.on_rect(*page.get_charbox(run[0][0]))[0]
            yield whole._replace(text=text, left=left, right=left)


def _actual_text(item: Any, raw: Any) -> tuple[int | None, str] | None:
    """Returns the letters that the file states for an object's cluster, and which one that is."""
    for at in range(raw.FPDFPageObj_CountMarks(item.raw)):
        mark, size = raw.FPDFPageObj_GetMark(item.raw, at), ctypes.c_ulong()
        if raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", None, 0, size):
            buffer = (ctypes.c_ubyte * size.value)()
            raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", buffer, size.value, size)
            data = bytes(buffer)
            encoding = {b"\xfe\xff": "utf-16", b"\xff\xfe": "utf-16", b"\xef\xbb": "utf-8-sig"}
            return _address(mark), data.decode(encoding.get(data[:2], "latin-1"), "replace")
    return None


def _is_clipped(item: Any, raw: Any) -> bool:
    """Says whether its baseline is cut off, as where a browser draws the next page's first line."""
    clip = raw.FPDFPageObj_GetClipPath(item.raw)
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        heights = []
        if (count := raw.FPDFClipPath_CountPathSegments(clip, path)) in (4, 5):  # a rectangle
            for at in range(count):
                raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, at), x, y)
                heights.append(y.value)
            if not min(heights) - 1 <= item.get_matrix().f <= max(heights) + 1:
                return True
    return False


def _address(handle: Any) -> int | None:
    return ctypes.cast(handle, ctypes.c_void_p).value


def _lines(pieces: list[Line]) -> list[Line]:
    rows: list[list[Line]] = []
    for piece in pieces:
        if rows and abs(piece.y - rows[-1][0].y) <= 0.6 * max(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [_joined(row) for row in rows if any(piece.text.strip() for piece in row)]


def _in_order(pieces: list[Line]) -> list[Line]:
    """Sorts runs of touching pieces, as a word processor may draw a line one font at a time."""
    runs: list[list[Line]] = []
    for piece in pieces:
        last = runs[-1][-1] if runs else None
        if last and (
            _JOINS.match(piece.text)
            or last.left - piece.size < piece.left < last.right + _WORD_GAP * piece.size
        ):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return [piece for run in sorted(runs, key=lambda run: run[0].left) for piece in run]


def _joined(row: list[Line]) -> Line:
    inked = _in_order([piece for piece in row if piece.text.strip()])
    # Spaces may be drawn apart from their words, in another font, or not at all.
    spaces = sorted(piece.left for piece in row if not piece.text.strip())
    texts, right = [inked[0].text], inked[0].right
    for last, piece in pairwise(inked):
        gap = (piece.left - right) / (piece.size or 1)
        if _CLOSING.match(piece.text) or (last.text[-1] + piece.text[0]).isdigit():
            narrowest = 2 * _WIDE_GAP
        else:
            between_letters = _INDIC.match(piece.text) and _INDIC.match(last.text[-1])
            narrowest = _WORD_GAP if between_letters else _WIDE_GAP
        wide = gap > narrowest
        first = bisect_left(spaces, max(last.left, right - piece.size / 2) - 0.01)
        spaced = first < len(spaces) and spaces[first] < piece.left + 0.01 and gap > 0.02
        if (spaced or wide) and not _JOINS.match(piece.text):
            texts.append(" ")
        texts.append(piece.text)
        right = max(right, piece.right)
    sizes = Counter[tuple[float, float]]()
    for piece in inked:
        sizes[round(piece.y, 1), round(piece.size, 1)] += len(piece.text)
    [((y, size), _)] = sizes.most_common(1)
    text = _CONTROL.sub("\ufffd", " ".join("".join(texts).split())).translate(_LIGATURES)
    return Line(text, min(p.left for p in inked), max(p.right for p in inked), y, size)
