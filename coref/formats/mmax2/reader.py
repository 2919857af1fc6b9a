"""Reads an MMAX2 document: its words, its sentences and its one level of coreference."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from coref.annotation import Speech
from coref.document import Document
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.conversion.details import take_details
from coref.formats.conversion.labels import Relation, entity_type, is_unset, relation_of
from coref.formats.conversion.links import Links
from coref.formats.conversion.names import restored
from coref.formats.conversion.words import Words, merged
from coref.formats.io.source import Source
from coref.formats.mmax2.elements import Element
from coref.formats.mmax2.project import Level, load
from coref.formats.mmax2.scheme import CANONICAL, HEAD, SPEECH, Scheme, scheme_of, stated, targets
from coref.formats.notes import Notes, on_line, quoted
from coref.languages.segmentation import in_sentences
from coref.text import Span
from coref.translation import gettext

_SENTENCE_LEVEL = regex.compile(r"(?i)sent(?!i)|satz|utterance")

_Index = dict[str, int]


def read(source: Source, notes: Notes) -> list[Document]:
    elements, levels = load(source, notes)
    index = {word.attributes.get("id", ""): at for at, word in enumerate(elements)}
    forms = [word.text for word in elements]
    sentences = next((level for level in levels if _SENTENCE_LEVEL.search(level.name)), None)
    if sentences and sentences.markables:
        edges = sorted({0, *_starts(sentences, index), len(forms)})
        words = Words([forms[start:end] for start, end in pairwise(edges)])
    else:
        words = Words(in_sentences(forms))
    kept = [*elements, *(sentences.markables if sentences else ())]
    for name in dict.fromkeys(name for element in kept for name in stated(element.attributes)):
        if name != "orderid":
            notes.add(gettext("An attribute of words or sentences was left out"), quoted(name))

    schemes = (scheme_of(one) for one in levels if one is not sentences and one.name != SPEECH)
    scheme = max((s for s in schemes if any(s.rank)), key=lambda s: s.rank, default=None)
    spoken = next((level for level in levels if level.name == SPEECH), None)
    read = (sentences, scheme.level, spoken) if scheme else (sentences,)
    for level in levels:
        if not any(level is one for one in read):
            notes.add(
                gettext("A level other than the coreference was left out"), quoted(level.name)
            )
    if scheme is None:
        notes.add(gettext("No level of coreference came with the words"))
        return [Document(source.name, words.text, language=source.language)]
    links = _links(scheme, notes)
    found = list(_mentions(scheme, words, index, links, notes))
    speeches = list(_speeches(spoken, scheme, words, index, links, notes)) if spoken else []
    members = links.members()
    annotation = assemble(found, words.text.content, source.language, notes, members, speeches)
    return [Document(source.name, words.text, annotation, source.language)]


def _runs(markable: Element, index: _Index, attribute: str = "span") -> list[tuple[int, int]]:
    """Returns the first and last word of each part."""
    runs = []
    for part in filter(None, "".join(markable.attributes.get(attribute, "").split()).split(",")):
        first, _, last = part.partition("..")
        if last.isdecimal() and last not in index:  # word_14..16
            last = first.rstrip("0123456789") + last
        for key in (first, last or first):
            if key not in index:
                raise markable.error(
                    gettext(
                        "the span names %(key)s, which is not among the words.", key=quoted(key)
                    )
                )
        if index[first] > index[last or first]:
            raise markable.error(
                gettext("the span %(part)s ends before it starts.", part=quoted(part))
            )
        runs.append((index[first], index[last or first]))
    return runs


def _starts(sentences: Level, index: _Index) -> set[int]:
    """Returns the words at which sentences start. Sentences that overlap are joined."""
    extents = (_runs(markable, index) for markable in sentences.markables)
    starts, reached = set(), 0
    for first, last in sorted((min(runs)[0], max(runs)[1]) for runs in extents if runs):
        if first >= reached:
            starts |= {reached, first}
        reached = max(reached, last + 1)
    return starts | {reached}


def _links(scheme: Scheme, notes: Notes) -> Links:
    """Reads the links. A markable's key is its position, as ids are not always unique."""
    links = Links(notes)
    markables = scheme.level.markables
    places = {markable.attributes.get("id"): at for at, markable in enumerate(markables)}
    values = [{k: v for k, v in m.attributes.items() if not is_unset(v)} for m in markables]
    for at, attributes in enumerate(values):
        if scheme.chain in attributes:
            links.join(at, attributes[scheme.chain])
        for name in filter(attributes.__contains__, scheme.sets):
            notes.add(gettext("A relation that is not identity was left out"), quoted(name))
        for name in filter(attributes.__contains__, scheme.pointers):
            keys = targets(attributes[name])
            meaning = _meaning(name, attributes, len(keys))
            own = ("", scheme.level.name, attributes.get("mmax_level"))
            for level, key in keys:
                if key not in places or level not in own:
                    where = on_line(markables[at].line, key)
                    notes.add(gettext("A pointer to no markable of its level was left out"), where)
                elif not scheme.chain or meaning in (Relation.OTHER, Relation.SPLIT_ANTECEDENT):
                    links.add(at, places[key], meaning, name)
                elif values[places[key]].get(scheme.chain, key) != attributes.get(scheme.chain):
                    notes.add(
                        gettext("A pointer that leads out of its set was left out"), quoted(name)
                    )
    return links


def _meaning(pointer: str, attributes: dict[str, str], count: int) -> Relation:
    """Guesses a pointer's relation from its name, and from any attribute that gives its type."""
    kinds = [value for name, value in attributes.items() if regex.search("type$|^rel", name)]
    meaning = relation_of(pointer)
    if meaning in (Relation.OTHER, Relation.SPLIT_ANTECEDENT):
        return meaning
    if any(regex.match(r"(?i)bridg|assoc|part|subset|element", kind) for kind in kinds):
        return Relation.OTHER
    if count > 1:
        return Relation.SPLIT_ANTECEDENT
    if Relation.PREDICATION in map(relation_of, kinds):
        return Relation.PREDICATION
    return Relation.PRESUMED if meaning is Relation.UNKNOWN else meaning


def _mentions(
    scheme: Scheme, words: Words, index: _Index, links: Links, notes: Notes
) -> Iterator[RawMention]:
    understood = {scheme.chain, scheme.type, *scheme.sets, *scheme.pointers, CANONICAL, HEAD}
    for at, markable in enumerate(scheme.level.markables):
        parts = [span for run in _runs(markable, index) if (span := words.span(*run))]
        if not parts:
            notes.add(gettext("A mention was left out, as it has no words"), on_line(markable.line))
            continue
        spans = merged(parts, words.text.content)
        attributes = stated(markable.attributes)
        head = _head(attributes.get(HEAD, ""), spans, words, index)
        if HEAD in attributes and not head:
            what = gettext("A head was left out, as it is not a word of its mention")
            notes.add(what, on_line(markable.line, attributes[HEAD]))
        yield RawMention(
            markable.line,
            spans,
            links.entity(at),
            type=entity_type(attributes.get(scheme.type or "")),
            canonical=attributes.get(CANONICAL) == "yes",
            head=head,
            fields={name: value for name, value in attributes.items() if name not in understood},
            details=take_details({restored(k): v for k, v in markable.attributes.items()}),
        )


def _speeches(
    level: Level, scheme: Scheme, words: Words, index: _Index, links: Links, notes: Notes
) -> Iterator[Speech]:
    places = {one.attributes.get("id"): at for at, one in enumerate(scheme.level.markables)}
    for number, markable in enumerate(level.markables, start=1):
        parts = [span for run in _runs(markable, index) if (span := words.span(*run))]
        if not parts:
            notes.add(gettext("Speech was left out, as it has no words"), on_line(markable.line))
            continue
        roles = {}
        for name, value in stated(markable.attributes).items():
            keys = [key for _, key in targets(value)]
            if name in Speech.entity_fields and len(keys) == 1 and keys[0] in places:
                roles[name] = links.entity(places[keys[0]])
            else:
                what = gettext("An attribute of speech was left out")
                notes.add(what, on_line(markable.line, name))
        yield Speech(f"s{number}", merged(parts, words.text.content), **roles)


def _head(ids: str, spans: tuple[Span, ...], words: Words, index: _Index) -> Span | None:
    """Returns the last word of the minimal span."""
    at = index.get(regex.split(r"\.\.|,", ids)[-1]) if ids else None
    head = None if at is None else words.span(at, at)
    inside = head and any(span.start <= head.start and head.end <= span.end for span in spans)
    return head if inside else None
