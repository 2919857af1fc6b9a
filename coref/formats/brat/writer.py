"""Writes each document as a .txt and a .ann file, with the configuration that brat needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise

import regex

from coref.annotation import Mention
from coref.document import Document
from coref.formats.brat.names import restored, stored
from coref.formats.brat.reader import type_of
from coref.formats.brat.standoff import CANONICAL, UNTYPED
from coref.formats.conversion.labels import names_chain
from coref.formats.io.output import File
from coref.formats.notes import Notes, quoted
from coref.text import Span
from coref.translation import gettext

_LINE = regex.compile(r"[^\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")
_VALUE = regex.compile(r"[^\s\x1c-\x1f,|]+")


@dataclass
class _Used:
    """The types and attribute values that annotation.conf must declare."""

    types: set[str] = field(default_factory=set)
    attributes: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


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
    attribute, relation = count(1), count(1)
    for mention in annotation.mentions:
        label = _label(annotation.type_of(mention))
        used.types.add(label)
        fragments = [part for span in mention.spans for part in _fragments(span, content)]
        offsets = ";".join(f"{start} {end}" for start, end in fragments)
        words = " ".join(_LINE.findall(" ".join(part.of(content) for part in fragments)))
        yield f"{ids[mention.id]}\t{label} {offsets}\t{words}"
        for name, value in _attributes(mention, notes):
            used.attributes[name].add(value)
            yield f"A{next(attribute)}\t{name} {ids[mention.id]} {value}"
    for entity in annotation.entities:
        yield f"A{next(attribute)}\t{CANONICAL} {ids[entity.canonical]}"
        chain = annotation.chains[entity.id]
        pairs = [("Coreference", later, earlier) for earlier, later in pairwise(chain)]
        pairs += [("SplitAntecedent", chain[0], annotation.chains[m][0]) for m in entity.members]
        for label, source, target in pairs:
            yield f"R{next(relation)}\t{label} Arg1:{ids[source.id]} Arg2:{ids[target.id]}"


def _label(entity_type: str | None) -> str:
    if not entity_type:
        return UNTYPED
    return stored(entity_type, literally=type_of(stored(entity_type)) != entity_type)


def _fragments(span: Span, content: str) -> list[Span]:
    lines = (Span(*line.span()) for line in _LINE.finditer(content, span.start, span.end))
    return [line for line in lines if line.of(content).strip()] or [span]


def _attributes(mention: Mention, notes: Notes) -> Iterator[tuple[str, str]]:
    for name, value in mention.fields.items():
        reserved = name == CANONICAL or names_chain(name)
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
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
        "[events]",
        "[attributes]",
        f"{CANONICAL}\tArg:<ENTITY>",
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
