"""Writes each document as a .txt and a .ann file, with the configuration that brat needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise

import regex

from coref.annotation import Mention, Spans
from coref.document import Document
from coref.formats.brat.reader import type_of
from coref.formats.brat.standoff import CANONICAL, NOTES, ROLES, SPEECH, UNTYPED
from coref.formats.conversion.details import CHARACTER, NAME, NOTE, UNSURE, details_of, is_detail
from coref.formats.conversion.labels import names_chain
from coref.formats.conversion.names import restored, stored
from coref.formats.conversion.speech import nearest_mention
from coref.formats.io.output import File
from coref.formats.notes import Notes, quoted
from coref.text import Span
from coref.translation import gettext

_LINE = regex.compile(r"[^\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")
_VALUE = regex.compile(r"[^\s\x1c-\x1f,|<>]+")


@dataclass
class _Used:
    """The types and attribute values that annotation.conf must declare."""

    types: set[str] = field(default_factory=set)
    attributes: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    unsure: bool = False


def write(documents: Iterable[tuple[str, Document]], notes: Notes) -> Iterator[File]:
    used = _Used()
    for stem, document in documents:
        yield File(f"{stem}.ann", "".join(f"{line}\n" for line in _lines(document, used, notes)))
        yield File(f"{stem}.txt", document.text.content)
    yield File("annotation.conf", _configuration(used), shared=True)
    if spelled := sorted(
        name for name in (*used.types, *used.attributes) if restored(name) != name
    ):
        yield File("visual.conf", _appearance(spelled), shared=True)


def _lines(document: Document, used: _Used, notes: Notes) -> Iterator[str]:
    content, annotation = document.text.content, document.annotation
    ids = {mention.id: f"T{n}" for n, mention in enumerate(annotation.mentions, start=1)}
    attribute, relation, comment = count(1), count(1), count(1)
    for mention in annotation.mentions:
        label = _label(annotation.type_of(mention))
        used.types.add(label)
        yield _span(ids[mention.id], label, mention.spans, content)
        for name, value in _attributes(mention, notes):
            used.attributes[name].add(value)
            yield f"A{next(attribute)}\t{name} {ids[mention.id]} {value}"
        for name, value in details_of(mention, annotation).items():
            if name == UNSURE:
                used.unsure = True
                yield f"A{next(attribute)}\t{UNSURE} {ids[mention.id]}"
            elif name not in (NAME, CHARACTER, NOTE) and _VALUE.fullmatch(value):
                used.attributes[stored(name)].add(value)
                yield f"A{next(attribute)}\t{stored(name)} {ids[mention.id]} {value}"
            else:
                kind = NOTES if name == NOTE else stored(name)
                yield f"#{next(comment)}\t{kind} {ids[mention.id]}\t{_one_line(value, notes)}"
    for entity in annotation.entities:
        yield f"A{next(attribute)}\t{CANONICAL} {ids[entity.canonical]}"
        chain = annotation.chains[entity.id]
        pairs = [("Coreference", later, earlier) for earlier, later in pairwise(chain)]
        pairs += [("SplitAntecedent", chain[0], annotation.chains[m][0]) for m in entity.members]
        for label, source, target in pairs:
            yield f"R{next(relation)}\t{label} Arg1:{ids[source.id]} Arg2:{ids[target.id]}"
    for number, speech in enumerate(annotation.speeches, start=len(ids) + 1):
        used.types.add(SPEECH)
        yield _span(f"T{number}", SPEECH, speech.spans, content)
        for role, key in zip(ROLES, (speech.speaker, speech.addressee), strict=True):
            if key:
                target = nearest_mention(annotation.chains[key], speech)
                yield f"R{next(relation)}\t{role} Arg1:T{number} Arg2:{ids[target.id]}"


def _span(key: str, label: str, spans: Spans, content: str) -> str:
    fragments = [part for span in spans for part in _fragments(span, content)]
    offsets = ";".join(f"{start} {end}" for start, end in fragments)
    words = " ".join(_LINE.findall(" ".join(part.of(content) for part in fragments)))
    return f"{key}\t{label} {offsets}\t{words}"


def _one_line(value: str, notes: Notes) -> str:
    line = " ".join(value.split())
    if line != value:
        notes.add(
            gettext("A note or a value was written on one line, as brat has it"), quoted(line)
        )
    return line


def _label(entity_type: str | None) -> str:
    if not entity_type:
        return UNTYPED
    misread = entity_type == SPEECH or type_of(stored(entity_type)) != entity_type
    return stored(entity_type, literally=misread)


def _fragments(span: Span, content: str) -> list[Span]:
    lines = (Span(*line.span()) for line in _LINE.finditer(content, span.start, span.end))
    return [line for line in lines if line.of(content).strip()] or [span]


def _attributes(mention: Mention, notes: Notes) -> Iterator[tuple[str, str]]:
    for name, value in mention.fields.items():
        reserved = name == CANONICAL or names_chain(name) or is_detail(name)
        if name and _VALUE.fullmatch(value) and not reserved:
            yield stored(name), value
        else:
            notes.add(
                gettext("A field was left out, as it cannot be a brat attribute"), quoted(name)
            )


def _configuration(used: _Used) -> str:
    lines = [
        "[entities]",
        *sorted(used.types or {UNTYPED}),
        "[relations]",
        "Coreference\tArg1:<ENTITY>, Arg2:<ENTITY>",
        "SplitAntecedent\tArg1:<ENTITY>, Arg2:<ENTITY>",
        *(f"{role}\tArg1:{SPEECH}, Arg2:<ENTITY>" for role in ROLES if SPEECH in used.types),
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
        "[events]",
        "[attributes]",
        f"{CANONICAL}\tArg:<ENTITY>",
        *([f"{UNSURE}\tArg:<ENTITY>"] if used.unsure else []),
        *(
            f"{name}\tArg:<ENTITY>, Value:{'|'.join(sorted(values))}"
            for name, values in sorted(used.attributes.items())
        ),
    ]
    return "".join(f"{line}\n" for line in lines)


def _appearance(names: list[str]) -> str:
    """Tells brat to show each name as it was before it was spelled in ASCII."""
    shown = (" ".join(restored(name).replace("|", "/").lstrip("! ").split()) for name in names)
    labels = (f"{name} | {label or name}" for name, label in zip(names, shown, strict=True))
    return "".join(f"{line}\n" for line in ("[labels]", *labels, "[drawing]"))
