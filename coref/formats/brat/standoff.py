"""The lines of a .ann file, and the text that their offsets fit. A bad line gets a note."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

import regex

from coref.errors import InputError
from coref.formats.conversion.names import restored
from coref.formats.conversion.offsets import best_counting, report_misfits
from coref.formats.io import limits
from coref.formats.io.source import numbered_lines
from coref.formats.notes import Notes, on_line, quoted
from coref.text import Span
from coref.translation import gettext

UNTYPED = "Mention"
CANONICAL = "Canonical"
NOTES = "AnnotatorNotes"
SPEECH = "DirectSpeech"
ROLES = ("Speaker", "Addressee")

_RELATION = regex.compile(r"R\S*[0-9]\S*|R")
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


def parse(content: str, text: str, notes: Notes) -> tuple[Standoff, str]:
    """Returns what can be read, with its spans in code points, and the text that they count in.

    Each span quotes its words, which shows how its offsets count.
    """
    standoff = Standoff()
    unread: list[tuple[int, str, str]] = []
    for number, line in numbered_lines(content):
        if line.strip() and not _add(standoff, line.lstrip(), number, notes):
            unread.append((number, line, next(reversed(standoff.marked), "")))
    if len(unread) > 1 and not standoff.marked:
        raise InputError.at_line(
            unread[0][0],
            gettext(
                "%(line)s is not a brat annotation, such as “T1<tab>Person 0 4<tab>Mira”.",
                line=quoted(unread[0][1]),
            ),
        )
    limits.check_length(len(text))
    limits.check_nesting(span for marked in standoff.marked.values() for span in marked.spans)
    text = _fit(standoff, text, notes)
    for number, line, before in unread:
        spans = standoff.marked[before].spans if before in standoff.marked else ()
        # Some tools quote a span over several lines as it stands.
        if not any(line.strip() in span.of(text).partition("\n")[2] for span in spans):
            what = gettext("A line was left out, as it is not a brat annotation")
            notes.add(what, on_line(number, line))
    _drop_loose_ends(standoff, notes)
    return standoff, text


def _fit(standoff: Standoff, text: str, notes: Notes) -> str:
    given = standoff.marked
    counting = best_counting(
        text, lambda way: sum(not way.fits(m.spans, m.words) for m in given.values()), utf16=False
    )
    standoff.marked = {
        key: replace(marked, spans=tuple(filter(None, map(counting.span, marked.spans))))
        for key, marked in given.items()
        if counting.fits(marked.spans, marked.words)
    }
    misfits = (marked for key, marked in given.items() if key not in standoff.marked)
    report_misfits([(m.line, m.words, counting.words(m.spans)) for m in misfits], len(given), notes)
    return counting.content


def _drop_loose_ends(standoff: Standoff, notes: Notes) -> None:
    known = standoff.marked.keys() | standoff.events
    for key in [key for key in standoff.attributes if key not in standoff.marked]:
        for name in standoff.attributes.pop(key):
            notes.add(gettext("An attribute that is on no span was left out"), quoted(name))
    links, standoff.links = standoff.links, []
    first: dict[int, str] = {}
    for link in links:
        if link.is_equivalence and link.source in known:
            link = replace(link, target=first.setdefault(link.line, link.source))
        if {link.source, link.target} - known:
            what = gettext("A relation was left out, as one of its ends is not there")
            notes.add(what, on_line(link.line, link.label))
        elif not (link.is_equivalence and link.source == link.target):
            standoff.links.append(link)


def _add(standoff: Standoff, line: str, number: int, notes: Notes) -> bool:
    """Takes in a line, and says whether it is an annotation."""
    key, *words = line.split()
    if key[0] == "T" and (found := _SPAN.fullmatch(line)):
        spans = tuple(Span(*map(int, pair.split())) for pair in found[3].split(";"))
        marked = TextBound(number, found[2], spans, found[4] or "")
        if standoff.marked.setdefault(key, marked) is not marked:
            notes.add(gettext("A span was left out, as its id is used twice"), on_line(number, key))
    elif key[0] == "R" and len(words) >= 3 and _RELATION.fullmatch(key):
        source, target = (argument.rpartition(":")[2] for argument in words[1:3])
        standoff.links.append(Link(number, words[0], source, target))
    elif key == "*" and len(words) >= 2:
        standoff.links += (Link(number, words[0], other, other, True) for other in words[1:])
    elif key[0] in "AMN" and len(words) >= 2 and key[1:2].isdecimal():
        value = words[2:3] if key[0] == "N" else words[2:]
        _set(standoff.attributes[words[1]], words[0], " ".join(value) or "true", number, notes)
    elif key[0] == "#":
        if len(words) >= 3 and words[1].startswith("T"):
            _set(standoff.attributes[words[1]], words[0], " ".join(words[2:]), number, notes)
        else:
            notes.add(gettext("A comment that is on no span was left out"), on_line(number))
    elif key[0] == "E" and words and ":" in words[0]:
        standoff.events |= {key, words[0].rpartition(":")[2]}
        notes.add(gettext("An event was left out, with its trigger"), on_line(number))
    else:
        return False
    return True


def _set(attributes: dict[str, str], name: str, value: str, number: int, notes: Notes) -> None:
    if attributes.setdefault(restored(name), value) != value:
        what = gettext("A second value of a span’s attribute was left out")
        notes.add(what, on_line(number, restored(name)))
