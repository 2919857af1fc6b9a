"""Text with mentions in the paper's notation: `[सरदार पटेल]_{A1}`.

Mentions with one label are one entity, and `_{A1,A2}` is a plural with those two as members.
Brackets may nest, and those without a label are part of the text.
"""

from collections.abc import Iterator

import regex

from coref.document import Document
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.conversion.offsets import trimmed
from coref.formats.io import limits
from coref.formats.io.source import Source
from coref.formats.notes import Notes, on_line
from coref.formats.plain import segmented
from coref.text import Span
from coref.translation import gettext

_NUMBERED = regex.compile(r"\]\$?_(?:\{ ?[A-Z]_?\d{1,9}[ ,+}]|[A-Z]\d)")
_MARK = regex.compile(r"[\[\n]|\](?:(\$?)_(?:\{(?<label>[\w ,+-]{1,200})\}|(?<label>[A-Z]\d+))\1)?")
_BROKEN = regex.compile(r"\]\s?_|_\{")
_NAME = regex.compile(r"[^,+]+")


def recognises(content: str) -> bool:
    return bool(_NUMBERED.search(content))


def read(source: Source, notes: Notes) -> list[Document]:
    marked = source.text()
    limits.check_length(len(marked))
    pairs = list(_pairs(marked))
    pieces, places = [], {}
    reached = length = 0
    for cut in sorted(mark for _, opening, closing, _ in pairs for mark in (opening, closing)):
        pieces.append(marked[reached : cut.start])
        places[cut] = length = length + len(pieces[-1])
        reached = cut.end
    content = "".join(pieces) + marked[reached:]
    limits.check_nesting(Span(places[opening], places[closing]) for _, opening, closing, _ in pairs)

    found, members = [], {}
    for line, opening, closing, label in sorted(pairs, key=lambda pair: pair[1]):
        names = sorted(set(_NAME.findall(label.replace(" ", "").replace("_", ""))))
        entity = "+".join(names) or label
        if len(names) > 1:
            members[entity] = names
        span = trimmed(Span(places[opening], places[closing]), content)
        if span and span.start < span.end:
            found.append(RawMention(line, (span,), entity))
        else:
            notes.add(gettext("A mention was left out, as it has no words"), on_line(line, label))
    for number, words in enumerate(content.split("\n"), start=1):
        if broken := _BROKEN.search(words):
            what = gettext("A label was left in the text, as its brackets are not whole")
            notes.add(what, on_line(number, words[broken.start() : broken.end() + 10]))
    annotation = assemble(found, content, source.language, notes, members)
    return [Document(source.name, segmented(content, source.language), annotation, source.language)]


def _pairs(marked: str) -> Iterator[tuple[int, Span, Span, str]]:
    """Yields each mention's line, its opening and closing marks, and its label."""
    opened: list[Span] = []
    line = 1
    for mark in _MARK.finditer(marked):
        if mark[0] == "\n":
            line += 1
        elif mark[0] == "[":
            opened.append(Span(*mark.span()))
        elif opened:
            opening = opened.pop()
            if mark["label"]:
                yield line, opening, Span(*mark.span()), mark["label"]
