"""The annotations of each kind of WebAnno layer."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

import regex

from coref.errors import InputError
from coref.formats.notes import quoted
from coref.formats.webanno.escapes import stacked, unescape
from coref.formats.webanno.table import Layer, Row
from coref.text import Span
from coref.translation import gettext

SLOT = "ROLE_"
DETAILS_LAYER = "webanno.custom.MentionDetails"
SPEECH_LAYER = "webanno.custom.DirectSpeech"

_NUMBERED = regex.compile(r"((?:\\.|[^\\])*?)\[([0-9]+)\]")
_CHAIN_LINK = regex.compile(r"(.*)->([0-9]{1,9})-([0-9]{1,9})")
_SOURCE = regex.compile(r"([0-9]+-[0-9.]+)(?:\[([0-9]+)_([0-9]+)\])?")


@dataclass
class SpanAnnotation:
    line: int
    span: Span
    features: dict[str, str] = field(default_factory=dict)

    def extend(self, span: Span) -> None:
        self.span = Span(min(self.span.start, span.start), max(self.span.end, span.end))


@dataclass(frozen=True)
class Arc:
    """A relation between two spans. `source` and `target` are keys of the base layer's spans."""

    line: int
    labels: list[str]
    source: str
    target: str


def spans_of(layer: Layer, rows: list[Row]) -> dict[str, SpanAnnotation]:
    """Returns a layer's spans by their number or, if they have none, by their token's."""
    names = list(layer.columns)
    # A slot is two columns, its roles and their targets, and neither is a feature's value.
    slots = {at + n for at, name in enumerate(names) if name.startswith(SLOT) for n in (0, 1)}
    features = [name for at, name in enumerate(names) if at not in slots]
    spans: dict[str, SpanAnnotation] = {}
    for row in rows:
        for name in features:
            for value, number in map(_numbered, stacked(row.cells[layer.columns[name]])):
                marked = spans.setdefault(number or row.address, SpanAnnotation(row.line, row.span))
                marked.extend(row.span)
                if value and name:
                    marked.features.setdefault(name, value)
    return spans


def chains_of(layer: Layer, rows: list[Row]) -> dict[tuple[int, int], SpanAnnotation]:
    """Returns a chain layer's links by their chain and their position in it."""
    if not {"referenceType", "referenceRelation"} <= layer.columns.keys():
        raise InputError(
            gettext(
                "The chain layer %(title)s lacks referenceType or referenceRelation.",
                title=layer.title,
            )
        )
    links: dict[tuple[int, int], SpanAnnotation] = {}
    for row in rows:
        relations = stacked(row.cells[layer.columns["referenceRelation"]])
        types = stacked(row.cells[layer.columns["referenceType"]])
        for relation, given in zip_longest(relations, types, fillvalue=""):
            link = _CHAIN_LINK.fullmatch(relation)
            if not link:
                raise InputError.at_line(
                    row.line,
                    gettext(
                        "%(relation)s is not a link of a chain, such as “*->1-2”.",
                        relation=quoted(relation),
                    ),
                )
            features = {"referenceType": _numbered(given)[0], "referenceRelation": _value(link[1])}
            marked = SpanAnnotation(row.line, row.span, {k: v for k, v in features.items() if v})
            links.setdefault((int(link[2]), int(link[3])), marked).extend(row.span)
    return links


def base_of(layer: Layer) -> str:
    """Returns the name of the span layer that a relation layer connects."""
    return list(layer.columns)[-1].removeprefix("BT_")


def arcs_of(layer: Layer, rows: list[Row]) -> Iterator[Arc]:
    *features, last = layer.columns.values()
    for row in rows:
        columns = [stacked(row.cells[column]) for column in features]
        for index, cell in enumerate(stacked(row.cells[last])):
            found = _SOURCE.fullmatch(cell)
            if not found:
                raise InputError.at_line(
                    row.line,
                    gettext(
                        "%(cell)s is not the source of a relation, such as “2-1[4_3]”.",
                        cell=quoted(cell),
                    ),
                )
            labels = [_numbered(values[index])[0] for values in columns if index < len(values)]
            source = found[1] if found[2] in (None, "0") else found[2]
            target = row.address if found[3] in (None, "0") else found[3]
            yield Arc(row.line, list(filter(None, labels)), source, target)


def _numbered(entry: str) -> tuple[str, str | None]:
    found = _NUMBERED.fullmatch(entry)
    return (_value(found[1]), found[2]) if found else (_value(entry), None)


def _value(entry: str) -> str:
    return "" if entry in ("*", "_") else unescape(entry)
