"""Writes a document with the coreference chain layer that WebAnno and INCEpTION have built in."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from coref.document import Document
from coref.formats.conversion.details import details_of
from coref.formats.conversion.names import identifier
from coref.formats.conversion.speakers import labels_of
from coref.formats.io.output import File
from coref.formats.notes import Notes
from coref.formats.webanno.escapes import escape_text, escape_value
from coref.formats.webanno.layers import DETAILS_LAYER, SPEECH_LAYER
from coref.text import Span, Text

_CHAINS = (
    "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink"
    "|referenceRelation|referenceType"
)

# For each token by its index, the annotations on it and on its parts, as their cells.
_Cells = dict[int, dict[Span, list[tuple[str, ...]]]]


class _Layer(NamedTuple):
    declaration: str
    width: int
    cells: _Cells


def write(documents: Iterable[tuple[str, Document]], notes: Notes) -> Iterator[File]:
    for stem, document in documents:
        yield File(f"{stem}.tsv", "".join(f"{line}\n" for line in _lines(document)))


def _lines(document: Document) -> Iterator[str]:
    text, content = document.text, document.text.content
    wide = [at for at, character in enumerate(content) if character > "\uffff"]
    layers = [*_span_layers(document), _Layer(_CHAINS, 2, _cells(document))]

    def row(address: str, index: int, span: Span) -> str:
        stacks = (one.cells[index].get(span) or [("_",) * one.width] for one in layers)
        columns = ("|".join(column) for stack in stacks for column in zip(*stack, strict=True))
        place = "-".join(str(at + bisect_left(wide, at)) for at in span)
        return "\t".join((address, place, escape_text(span.of(content)), *columns, ""))

    yield from ("#FORMAT=WebAnno TSV 3.3", *(layer.declaration for layer in layers), "")
    for number, tokens in enumerate(text.sentence_tokens, start=1):
        yield ""
        sentence = content[text.tokens[tokens[0]].start : text.tokens[tokens[-1]].end]
        yield from (f"#Text={escape_text(line)}" for line in sentence.split("\n"))
        for position, index in enumerate(tokens, start=1):
            token = text.tokens[index]
            yield row(f"{number}-{position}", index, token)
            spans = {span for layer in layers for span in layer.cells[index]}
            for part, span in enumerate(sorted(spans - {token}), start=1):
                yield row(f"{number}-{position}.{part}", index, span)


def _span_layers(document: Document) -> Iterator[_Layer]:
    annotation, text = document.annotation, document.text
    chains = {key: number for number, key in enumerate(annotation.chains, start=1)}
    labels = labels_of(annotation, text.content, chains)
    spoken = [
        (span, {role: labels.get(getattr(speech, role), "") for role in speech.entity_fields})
        for speech in annotation.speeches
        for span in speech.spans
    ]
    detailed = [(m.spans[0], d) for m in annotation.mentions if (d := details_of(m, annotation))]
    numbers = count(1)
    for name, marked in ((SPEECH_LAYER, spoken), (DETAILS_LAYER, detailed)):
        features = sorted({feature for _, values in marked for feature in values})
        cells: _Cells = defaultdict(lambda: defaultdict(list))
        for (span, values), number in zip(marked, numbers, strict=False):
            own = tuple(f"{escape_value(values.get(f, '')) or '*'}[{number}]" for f in features)
            for index, part in _parts(span, text):
                cells[index][part].append(own)
        if marked:
            declaration = "|".join((f"#T_SP={name}", *map(identifier, features)))
            yield _Layer(declaration, len(features), cells)


def _cells(document: Document) -> _Cells:
    cells: _Cells = defaultdict(lambda: defaultdict(list))
    for chain, (key, mentions) in enumerate(document.annotation.chains.items(), start=1):
        entity_type = escape_value(document.annotation.entity[key].type or "") or "*"
        for link, mention in enumerate(mentions, start=1):
            for index, part in _parts(mention.spans[0], document.text):
                cells[index][part].append((f"*->{chain}-{link}", f"{entity_type}[{chain}]"))
    return cells


def _parts(span: Span, text: Text) -> Iterator[tuple[int, Span]]:
    if span.start == span.end:
        yield bisect_left(text.tokens, span.start, key=lambda token: token.end), span
    for index in text.tokens_in(span):
        token = text.tokens[index]
        yield index, Span(max(span.start, token.start), min(span.end, token.end))
