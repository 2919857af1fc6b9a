"""Reads a .ann file and the .txt file beside it."""

from dataclasses import replace

import regex

from coref.annotation import Kind, Speech
from coref.document import Document
from coref.errors import InputError
from coref.formats.brat.standoff import CANONICAL, NOTES, ROLES, SPEECH, Standoff, parse
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.conversion.details import NOTE, take_details
from coref.formats.conversion.labels import (
    Relation,
    names_entity,
    relation_of,
    span_type,
)
from coref.formats.conversion.links import Links
from coref.formats.conversion.names import restored
from coref.formats.conversion.offsets import trimmed
from coref.formats.conversion.words import merged
from coref.formats.io.source import Source, decode
from coref.formats.notes import Notes, on_line
from coref.formats.plain import segmented
from coref.languages.segmentation import as_tokenised
from coref.text import Span
from coref.translation import gettext

_KINDS = {"PROP": Kind.NAME, "NOM": Kind.GENERIC, "PRON": Kind.PRONOUN}
_KIND_AND_TYPE = regex.compile(r"(PROP|NOM|PRON)_([A-Z]+)")


def read(source: Source, notes: Notes) -> list[Document]:
    text_path = source.files.find(source.folder, f"{source.stem}.txt")
    if text_path is None:
        raise InputError(
            gettext(
                "brat keeps the text in %(stem)s.txt, which must come with it.", stem=source.stem
            )
        )
    path = source.path
    if path == text_path:
        path = source.files.find(source.folder, f"{source.stem}.ann") or path
    lines = decode(source.files.read(path))
    try:
        content = decode(source.files.read(text_path))
    except InputError as error:
        raise InputError(
            gettext("%(stem)s.txt: %(error)s", stem=source.stem, error=error)
        ) from None
    standoff, content = parse(lines, content, notes)
    text = as_tokenised(segmented(content, source.language))

    spoken = _take_speech(standoff, content, notes)
    details = {key: _take_details(values) for key, values in standoff.attributes.items()}
    labelled = _entity_labels(standoff)
    links = _links(standoff, labelled, notes)
    found: list[RawMention] = []
    places: dict[tuple[Span, ...], int] = {}
    # A span with a type and the same span with an entity are one mention.
    for key in sorted(standoff.marked, key=lambda key: key not in labelled):
        if key in standoff.events or not (item := _raw_mention(key, standoff, content, notes)):
            continue
        item = replace(item, details=details.get(key, {}))
        if key in labelled:
            places.setdefault(item.spans, len(found))
            found.append(replace(item, type=None, entity=links.entity(key)))
        elif (place := places.pop(item.spans, None)) is not None:
            found[place] = replace(
                item, entity=found[place].entity, details=found[place].details | item.details
            )
        else:
            found.append(replace(item, entity=links.entity(key)))
    speeches = [one.with_entities({k: links.entity(k) for k in one.entity_ids}) for one in spoken]
    annotation = assemble(found, content, source.language, notes, links.members(), speeches)
    return [Document(source.name, text, annotation, source.language)]


def type_of(label: str) -> str | None:
    if (name := restored(label)) != label:
        return name
    both = _KIND_AND_TYPE.fullmatch(label)
    return span_type(both[2] if both else label)


def _take_details(attributes: dict[str, str]) -> dict[str, str]:
    if NOTES in attributes:
        attributes[NOTE] = attributes.pop(NOTES)
    return take_details(attributes)


def _take_speech(standoff: Standoff, content: str, notes: Notes) -> list[Speech]:
    """Takes out the speech, with the ids of spans in place of those of its entities."""
    spoken = {key: marked for key, marked in standoff.marked.items() if marked.label == SPEECH}
    roles: dict[tuple[str, str], str] = {}
    links, standoff.links = standoff.links, []
    for link in links:
        if link.source not in spoken and link.target not in spoken:
            standoff.links.append(link)
        elif (
            link.label not in ROLES
            or link.target in spoken
            or roles.setdefault((link.source, link.label), link.target) != link.target
        ):
            what = gettext("A relation of speech was left out, as it has one speaker and addressee")
            notes.add(what, on_line(link.line, link.label))
    speeches = []
    for key, marked in spoken.items():
        del standoff.marked[key]
        for name in standoff.attributes.pop(key, ()):
            notes.add(gettext("An attribute of speech was left out"), on_line(marked.line, name))
        tight = (trimmed(span, content) for span in marked.spans)
        if spans := merged([span for span in tight if span and span.start < span.end], content):
            speeches.append(Speech(key, spans, *(roles.get((key, role)) for role in ROLES)))
        else:
            notes.add(gettext("Speech was left out, as it has no words"), on_line(marked.line))
    return speeches


def _is_paatras(standoff: Standoff) -> bool:
    """Says whether Paatra wrote the file, so that its relations are all its links."""
    return any(CANONICAL in attributes for attributes in standoff.attributes.values())


def _entity_labels(standoff: Standoff) -> set[str]:
    """Returns the spans whose label is the name of their entity, and not a type."""
    if _is_paatras(standoff):
        return set()
    linked = any(relation_of(link.label) is Relation.IDENTITY for link in standoff.links)
    typed = {m.spans for m in standoff.marked.values() if _KIND_AND_TYPE.fullmatch(m.label)}
    return {
        key
        for key, marked in standoff.marked.items()
        if names_entity(marked.label, linked)
        or (marked.spans in typed and not _KIND_AND_TYPE.fullmatch(marked.label))
    }


def _links(standoff: Standoff, labelled: set[str], notes: Notes) -> Links:
    links = Links(notes)
    for key, marked in standoff.marked.items():
        if key in labelled:
            links.join_by_label(key, marked.label)
    links.join_by_attributes(standoff.attributes, identifiers=not _is_paatras(standoff))
    twins = {standoff.marked[key].spans: key for key in sorted(labelled)}
    for key, marked in standoff.marked.items():
        if key not in labelled and marked.spans in twins:
            links.join(key, twins[marked.spans])
    for link in standoff.links:
        meaning = relation_of(link.label)
        if link.is_equivalence and meaning is Relation.UNKNOWN:
            meaning = Relation.PRESUMED
        # Where labels name the entities, they have already said whether a predicate is in one.
        settled = labelled and meaning is Relation.PREDICATION
        if settled or {link.source, link.target} & standoff.events:
            meaning = Relation.OTHER
        links.add(link.source, link.target, meaning, link.label)
    return links


def _raw_mention(key: str, standoff: Standoff, content: str, notes: Notes) -> RawMention | None:
    marked = standoff.marked[key]
    given = marked.spans
    spans = [tight for span in given if (tight := trimmed(span, content))]
    where = on_line(marked.line, marked.words)
    if not spans:
        notes.add(gettext("A mention was left out, as it has no words"), where)
        return None
    if (spans[0].start, spans[-1].end) != (given[0].start, given[-1].end):
        notes.add(gettext("Space at the edge of a mention was left out of it"), where)
    attributes = standoff.attributes.get(key, {})
    both = _KIND_AND_TYPE.fullmatch(marked.label)
    return RawMention(
        marked.line,
        merged(spans, content),
        entity="",
        type=type_of(marked.label),
        canonical=CANONICAL in attributes,
        fields={k: v for k, v in attributes.items() if k != CANONICAL},
        kind=_KINDS[both[1]] if both else None,
    )
