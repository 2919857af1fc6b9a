"""Finds the line breaks that end a sentence: at paragraphs, headings and list items.

Any other line break is only a space, because many files are hard-wrapped. A heading or an item that
has no mark is known by its room: the next line's first word would have fitted on it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

import regex

from coref.languages import ANY_ORTHOGRAPHY, Language
from coref.languages.tokens import END_MARKS
from coref.text.normalization import normalize

# The last two are the bullets of Word's symbol fonts.
BULLETS = "•◦▪▫‣⁃●○■□◆◇♦❖➢➤►▶▸✓✔·∙\uf0b7\uf0a7"
_LINE = regex.compile(r"[^\s\p{Cc}\p{Cf}][^\n\r\u2028\u2029\x85]*")
_LINE_BREAK = regex.compile(r"\r\n|[\n\r\u2028\x85]")
_BULLET = regex.compile(rf"[{BULLETS}]|\*+(?!\S*\*)")
_HEADING = regex.compile(r"#|=.*=$")
_LAST_BRACKETS = regex.compile(r"(?r)\[([^\[\]]{1,60})\]")
# Wrapping can put one of these at the start of a line, so it takes two to make a list.
_LABEL = regex.compile(r"(?:[-–—+]|\(?\p{Nd}{1,3}[.)]|\(?(?:\p{L}\p{M}?|[ivx]{2,4})\))\s")
_FINISHED = regex.compile(
    rf"""(?r) (?: [{END_MARKS}] | (?<![a-zA-Z]\s?) [Il] )
    (?: [\s’”»」)'"] | \[ [^\[\]]{{1,60}} \] (?: : [\s\p{{Nd}}–-]{{1,12}} )? )*""",
    regex.VERBOSE,
)
_INNER_END = regex.compile(rf"(?![?!.])[{END_MARKS}]|[?!](?!\w)|[\p{{L}}\p{{M}}]{{3}}\.\s")
_UNFINISHED = (",", "،", ";", "؛", ":", "-", "–", "—")
_LONGEST_TITLE = 10  # words
_SHORT_TITLE = 4
_LONE_TITLE = 3  # among wrapped lines
_TITLE_LINES = 2  # a title and its author
_NARROWEST_WRAP, _WIDEST_WRAP = 50, 160
_LABEL_REACH = 4  # lines


@dataclass(frozen=True)
class _Line:
    start: int
    text: str
    indent: int
    after_blank: bool
    finished: bool

    def room_before(self, following: "_Line", width: float) -> bool:
        return len(self.text) + 1 + len(following.text.split(maxsplit=1)[0]) < 0.8 * width


def is_edit_link(inside: str) -> bool:
    parts = normalize(" ".join(inside.split())).split("|")
    return all(part.strip() in ANY_ORTHOGRAPHY.edit_links for part in parts)


def block_starts(content: str, language: Language) -> list[int]:
    """Returns the offsets of the lines that start a sentence, whatever stands before them."""
    page = _Page(list(_lines(content)), language)
    starts = page.marked()
    return page.offsets(starts.union(page.titles(starts)))


def marked_starts(content: str, language: Language) -> list[int]:
    """Returns those of the `block_starts` that a blank line, a bullet or a heading's mark shows."""
    page = _Page(list(_lines(content)), language)
    return page.offsets(page.marked())


def _lines(content: str) -> Iterator[_Line]:
    reached = 0
    for match in _LINE.finditer(content):
        gap, text = content[reached : match.start()], match[0].rstrip()
        *broken, indent = _LINE_BREAK.split(gap)
        blank = not reached or len(broken) > 1 or "\u2029" in gap
        if text:
            yield _Line(match.start(), text, len(indent), blank, bool(_FINISHED.match(text)))
        reached = match.end()


class _Page:
    """A text's lines. It finds the indices of those that start a sentence."""

    def __init__(self, lines: Sequence[_Line], language: Language) -> None:
        self._lines, self._language = lines, language
        self._finished = sum(line.finished for line in lines)
        # These lines show wrapping, since one sentence ends in them and another runs on.
        running = [
            len(line.text)
            for line, following in pairwise(lines)
            if not (line.finished or following.after_blank or _BULLET.match(line.text))
            and len(line.text) <= _WIDEST_WRAP
            and _INNER_END.search(line.text)
        ]
        unwrapped = sum(len(line.text) > _WIDEST_WRAP for line in lines)
        self._wrapped = len(running) > max(self._finished / 4, unwrapped)
        longest = max((len(line.text) for line in lines), default=0)
        self._width = median(running) if self._wrapped else longest

    def offsets(self, indices: set[int]) -> list[int]:
        return [line.start for at, line in enumerate(self._lines) if at in indices]

    def marked(self) -> set[int]:
        starts = {at for at, line in enumerate(self._lines) if line.after_blank}
        starts.update(self._headings())
        return starts.union(self._items(starts))

    def _headings(self) -> Iterator[int]:
        for at, line in enumerate(self._lines):
            brackets = _LAST_BRACKETS.match(line.text)
            if brackets and is_edit_link(brackets[1]):
                # A link on a line of its own belongs to the heading above it.
                yield from (max(0, at - (brackets.start() == 0)), at + 1)
            elif _HEADING.match(line.text):
                yield from (at, at + 1)

    def _items(self, starts: set[int]) -> Iterator[int]:
        lines = self._lines
        labelled = {at for at, line in enumerate(lines) if _LABEL.match(line.text)}
        item = None
        for at, line in enumerate(lines):
            near = range(at - _LABEL_REACH, at + _LABEL_REACH + 1)
            if _BULLET.match(line.text) or (
                at in labelled and len(labelled.intersection(near)) > 1
            ):
                item = line
                yield at
            elif item and (at in starts or not self._item_runs_on(item, at)):
                item = None
                yield at

    def _item_runs_on(self, item: _Line, at: int) -> bool:
        line, following = self._lines[at - 1], self._lines[at]
        if following.indent > item.indent or self._runs_on(at - 1):
            return True
        wraps = self._wrapped or _NARROWEST_WRAP <= len(line.text) <= _WIDEST_WRAP
        return wraps and not line.room_before(following, self._width)

    def titles(self, starts: set[int]) -> Iterator[int]:
        """Finds the headings and items that have no mark. Each stands where a sentence starts."""
        lines, at = self._lines, 0
        while at < len(lines) - 1:
            if at in starts or lines[at - 1].finished or lines[at - 1].text.endswith(":"):
                stop = at
                while self._may_be_title(stop) and stop + 1 not in starts:
                    stop += 1
                count = self._title_count(range(at, stop))
                introduced = at not in starts and not lines[at - 1].finished
                if count > introduced:
                    yield from range(at, at + count + 1)
                at = max(at, stop - 1)
            at += 1

    def _may_be_title(self, at: int) -> bool:
        if at + 1 >= len(self._lines) or self._lines[at].finished or self._runs_on(at):
            return False
        line = self._lines[at]
        if _BULLET.match(line.text) or _LAST_BRACKETS.fullmatch(self._lines[at + 1].text):
            return False
        short = len(line.text.split()) <= _LONGEST_TITLE
        return short or (self._width > _WIDEST_WRAP and not _INNER_END.search(line.text))

    def _title_count(self, run: range) -> int:
        """Says how many of these unpunctuated lines, from the first, are titles."""
        lines, count = self._lines, 0
        by_line = self._finished >= max(3, 0.75 * len(lines))
        roomy = [lines[at].room_before(lines[at + 1], self._width) for at in run]
        listed = len(run) >= 3 and sum(roomy) >= 0.75 * len(run) and roomy[-1]
        if listed and not self._wrapped:
            return len(run)
        for at, room in zip(run, roomy, strict=True):
            line = lines[at]
            nearby = max(len(later.text) for later in lines[at + 1 : at + 4])
            room_nearby = line.room_before(lines[at + 1], nearby)
            size = len(line.text.split())
            if self._wrapped:
                alone = size <= _LONE_TITLE and not self._ragged
                apart = self._falls_short(at) and (alone or (listed and size <= _SHORT_TITLE))
            else:
                apart = room and (size <= _SHORT_TITLE or self._width > _WIDEST_WRAP)
            on_top = at == count < _TITLE_LINES and (room_nearby or by_line)
            if not (apart or on_top or (room_nearby and nearby > _WIDEST_WRAP)):
                break
            count += 1
        return count

    def _falls_short(self, at: int) -> bool:
        """Says whether a line among wrapped ones has far more room than uneven letters leave."""
        return self._lines[at].room_before(self._lines[at + 1], 0.7 * self._width)

    @cached_property
    def _ragged(self) -> bool:
        """Says whether lines that can be no titles fall short too, so that room shows nothing."""
        return any(
            not (line.finished or following.after_blank or _BULLET.match(line.text))
            and len(line.text.split()) > _LONE_TITLE
            and self._falls_short(at)
            for at, (line, following) in enumerate(pairwise(self._lines))
        )

    def _runs_on(self, at: int) -> bool:
        """Says whether the words on either side of a line's end could not stand at a break."""
        language, text = self._language, self._lines[at].text
        last = normalize(text.rsplit(maxsplit=1)[-1])
        first = normalize(self._lines[at + 1].text.split(maxsplit=1)[0].rstrip(f"{END_MARKS},"))
        return (
            text.endswith(_UNFINISHED)
            or any(last in words for words in (language.conjunctions, language.subordinators))
            or any(last in words for words in (language.genitives, language.ergatives))
            or any(first in words for words in (language.case_markers, language.copulas))
        )
