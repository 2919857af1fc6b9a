"""Makes a document of labelled regions and arrows between them, as web tools export them."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import regex

from coref.document import Document
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.conversion.labels import (
    Relation,
    meaning_of,
    names_entity,
    relation_of,
    span_type,
)
from coref.formats.conversion.links import Links
from coref.formats.conversion.offsets import Counting, best_counting, report_misfits, trimmed
from coref.formats.io import limits
from coref.formats.notes import Notes, on_line, quoted
from coref.formats.plain import segmented
from coref.text import Span
from coref.translation import gettext

_DESCRIPTION = ("source", "genre", "licence", "license")
_LETTERS = regex.compile(r"\w\w")


@dataclass
class Region:
    """A span by the file's own offsets. `words` are those that the file quotes, if it does."""

    span: Span
    words: str = ""
    labels: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Arrow:
    source: Hashable
    target: Hashable
    labels: list[str]


@dataclass(frozen=True)
class Labelled:
    """One person's work on the text of one record. Regions are listed by their ids."""

    line: int
    content: str
    regions: dict[Hashable, Region]
    arrows: list[Arrow]


def described(extra: Mapping[str, Any], name: str, notes: Notes) -> tuple[str, dict[str, str]]:
    """Returns the title and the description among a record's other keys, and notes the rest."""
    metadata = {}
    for key, value in extra.items():
        if isinstance(value, str) and value.strip() and key in ("title", *_DESCRIPTION):
            metadata[key] = " ".join(value.split())
        elif value:
            notes.add(gettext("A key that Paatra has no place for was left out"), quoted(key))
    return metadata.pop("title", name), metadata


def has_words(content: str, line: int, notes: Notes) -> bool:
    if not (found := any(map(str.isalnum, content))):
        notes.add(gettext("A text was left out, as it has no words"), on_line(line))
    return found


def document_of(
    work: Labelled, name: str, language: str | None, notes: Notes, *, utf16: bool
) -> Document:
    """Makes the document. `utf16` says how the tool counts, where the spans do not show it."""
    limits.check_length(len(work.content))
    limits.check_nesting(region.span for region in work.regions.values())
    counting = _counting(work, utf16)
    places = _places(work, counting, notes)
    links = Links(notes)
    links.join_by_attributes({key: work.regions[key].attributes for key in places})
    for arrow in work.arrows:
        if arrow.source in places and arrow.target in places:
            meaning = meaning_of(arrow.labels, Relation.PRESUMED)
            links.add(arrow.source, arrow.target, meaning, " ".join(arrow.labels) or "→")
        else:
            what = gettext("A relation was left out, as one of its ends is not there")
            notes.add(what, on_line(work.line, f"{arrow.source} → {arrow.target}"))
    linked = any(relation_of(x) is Relation.IDENTITY for one in work.arrows for x in one.labels)
    types = {key: _type(key, work.regions[key], links, linked, notes) for key in places}
    found = [
        RawMention(
            work.line, (span,), links.entity(key), types[key], fields=work.regions[key].attributes
        )
        for key, span in sorted(places.items(), key=lambda item: item[1])
    ]
    text = segmented(counting.content, language)
    annotation = assemble(found, text.content, language, notes, links.members())
    return Document(name, text, annotation, language)


def _counting(work: Labelled, utf16: bool) -> Counting:
    """Goes by the quoted words or, without any, by whether the spans end where words do."""

    def faults(counting: Counting) -> int:
        count = 0
        for region in work.regions.values():
            span = counting.span(region.span)
            if not (span and counting.fits([region.span], region.words)):
                count += 3
            elif not region.words:
                count += sum(bool(at and _LETTERS.match(counting.content, at - 1)) for at in span)
                count += trimmed(span, counting.content) != span
                # A name may well end inside its word, which is no reason to move every span.
                count += 3 * (counting.shift or len(counting.content) > len(work.content))
        return count

    return best_counting(work.content, faults, utf16=utf16)


def _places(work: Labelled, counting: Counting, notes: Notes) -> dict[Hashable, Span]:
    places, misfits = {}, []
    for key, region in work.regions.items():
        span, words = counting.span(region.span), region.words or str(list(region.span))
        if not (span and counting.fits([region.span], region.words)):
            misfits.append((work.line, words, counting.words([region.span])))
        elif span.start < span.end and (tight := trimmed(span, counting.content)):
            places[key] = tight
            if tight != span:
                what = gettext("Space at the edge of a mention was left out of it")
                notes.add(what, on_line(work.line, tight.of(counting.content)))
        else:
            what = gettext("A mention was left out, as it has no words")
            notes.add(what, on_line(work.line, words))
    report_misfits(misfits, len(work.regions), notes)
    return places


def _type(key: Hashable, region: Region, links: Links, linked: bool, notes: Notes) -> str | None:
    """Returns the region's type, and joins it to any entity that one of its labels names."""
    types = []
    for label in region.labels:
        if names_entity(label, linked):
            links.join_by_label(key, label)
        elif given := span_type(label):
            types.append(given)
    for extra in types[1:]:
        notes.add(gettext("A span’s second label was left out"), quoted(extra))
    return types[0] if types else None
