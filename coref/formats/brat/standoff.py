"""The lines of a .ann file, and the text that their offsets fit."""

from collections import defaultdict
from dataclasses import dataclass, field

import regex

from coref.errors import InputError
from coref.formats.io import limits
from coref.formats.io.source import numbered_lines
from coref.formats.notes import Notes, on_line, quoted
from coref.text import Span
from coref.translation import gettext

UNTYPED = "Mention"
CANONICAL = "Canonical"

_SPAN = regex.compile(
    r"(T\S*)\s+(\S+) +([0-9]{1,9} +[0-9]{1,9}(?: *; *[0-9]{1,9} +[0-9]{1,9})*)(?:\s(.*))?"
)


@dataclass(frozen=True)
class TextBound:
    line: int
    label: str
    spans: tuple[Span, ...]
    words: str


@dataclass(frozen=True)
class Link:
    line: int
    label: str
    source: str
    target: str
    is_equivalence: bool = False


@dataclass
class Standoff:
    """The content of a .ann file. Spans and their attributes are listed by the span's id."""

    marked: dict[str, TextBound] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    attributes: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    events: set[str] = field(default_factory=set)


def parse(content: str, notes: Notes) -> Standoff:
    standoff = Standoff()
    for number, line in numbered_lines(content):
        if line.strip():
            _add(standoff, line.lstrip(), number, notes)
    limits.check_nesting(span for marked in standoff.marked.values() for span in marked.spans)
    return standoff


def fitting_text(content: str, standoff: Standoff) -> tuple[str, int]:
    """Returns the text that the offsets count in, and by how much they are too high.

    Each span quotes its words, which shows whether the line endings have been changed since, and
    whether a byte-order mark was counted.
    """
    unix = content.replace("\r\n", "\n")
    for text in dict.fromkeys((content, unix, unix.replace("\n", "\r\n"))):
        for shift in (0, 1):
            shifted = " " * shift + text
            if all(_quotes(marked, shifted) for marked in standoff.marked.values()):
                return text, shift
    misfits = ([m for m in standoff.marked.values() if not _quotes(m, t)] for t in (content, unix))
    wrong = min(misfits, key=len)[0]
    there = " ".join(span.of(content) for span in wrong.spans)
    raise InputError.at_line(
        wrong.line,
        gettext(
            "the span says %(words)s, but the .txt file has %(there)s there. "
            "Was the text edited or normalised after it was annotated?",
            words=quoted(wrong.words),
            there=quoted(there),
        ),
    )


def _quotes(marked: TextBound, content: str) -> bool:
    if any(not span.start <= span.end <= len(content) for span in marked.spans):
        return False
    there = " ".join(span.of(content) for span in marked.spans)
    return not marked.words.strip() or there.split() == marked.words.split()


def _add(standoff: Standoff, line: str, number: int, notes: Notes) -> None:
    key, *words = line.split()
    if key[0] == "T" and (found := _SPAN.fullmatch(line)):
        if key in standoff.marked:
            raise InputError.at_line(number, gettext("the id %(key)s is used twice.", key=key))
        spans = tuple(Span(*map(int, pair.split())) for pair in found[3].split(";"))
        standoff.marked[key] = TextBound(number, found[2], spans, found[4] or "")
    elif key[0] == "R" and len(words) >= 3:
        source, target = (argument.rpartition(":")[2] for argument in words[1:3])
        standoff.links.append(Link(number, words[0], source, target))
    elif key == "*" and len(words) >= 2:
        standoff.links += (Link(number, words[0], other, words[1], True) for other in words[2:])
    elif key[0] in "AMN" and len(words) >= 2 and key[1:2].isdecimal():
        value = words[2:3] if key[0] == "N" else words[2:]
        standoff.attributes[words[1]][words[0]] = " ".join(value) or "true"
    elif key[0] == "#":
        if len(words) >= 3 and words[1].startswith("T"):
            standoff.attributes[words[1]][words[0]] = " ".join(words[2:])
        else:
            notes.add(gettext("A comment that is on no span was left out"), on_line(number))
    elif key[0] == "E" and words and ":" in words[0]:
        standoff.events |= {key, words[0].rpartition(":")[2]}
        notes.add(gettext("An event was left out, with its trigger"), on_line(number))
    else:
        raise InputError.at_line(
            number,
            gettext(
                "%(line)s is not a brat annotation, such as “T1<tab>Person 0 4<tab>Mira”.",
                line=quoted(line),
            ),
        )
