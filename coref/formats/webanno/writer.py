"""Writes a document with the coreference chain layer that WebAnno and INCEpTION have built in."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from coref.document import Document
from coref.formats.io.output import File
from coref.formats.notes import Notes
from coref.formats.webanno.escapes import escape_text, escape_value
from coref.text import Span, Text

_HEADER = (
    "#FORMAT=WebAnno TSV 3.3",
    "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink"
    "|referenceRelation|referenceType",
    "",
)

# For each token by its index, the links on it and on its parts, as their two cells.
_Cells = dict[int, dict[Span, list[tuple[str, str]]]]


def write(documents: Iterable[tuple[str, Document]], notes: Notes) -> Iterator[File]:
    for stem, document in documents:
        yield File(f"{stem}.tsv", "".join(f"{line}\n" for line in _lines(document)))


def _lines(document: Document) -> Iterator[str]:
    text, content = document.text, document.text.content
    wide = [at for at, character in enumerate(content) if character > "\uffff"]
    cells = _cells(document)

    def row(address: str, index: int, span: Span) -> str:
        links = cells[index].get(span) or [("_", "_")]
        columns = ("|".join(column) for column in zip(*links, strict=True))
        place = "-".join(str(at + bisect_left(wide, at)) for at in span)
        return "\t".join((address, place, escape_text(span.of(content)), *columns, ""))

    yield from _HEADER
    for number, tokens in enumerate(text.sentence_tokens, start=1):
        yield ""
        sentence = content[text.tokens[tokens[0]].start : text.tokens[tokens[-1]].end]
        yield from (f"#Text={escape_text(line)}" for line in sentence.split("\n"))
        for position, index in enumerate(tokens, start=1):
            token = text.tokens[index]
            yield row(f"{number}-{position}", index, token)
            for part, span in enumerate(sorted(cells[index].keys() - {token}), start=1):
                yield row(f"{number}-{position}.{part}", index, span)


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
