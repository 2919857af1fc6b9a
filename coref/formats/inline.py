"""Mentions written into running text, for the demo and for examples: `[मीरा|P:meera]`.

After the bar come the type's initial (P, L or O, or none) and, after a colon, a label that the
mentions of one entity share. Brackets may nest.
"""

import regex

from coref.annotation.entity_types import ENTITY_TYPES
from coref.document import Document
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.notes import Notes
from coref.languages import language_for
from coref.languages.segmentation import segment
from coref.text import Span

_TYPES = {row.initial: row.name for row in ENTITY_TYPES}
_MARK = regex.compile(rf"\[|\|([{''.join(_TYPES)}]?)(?::(\w+))?\]")


def parse(marked: str, name: str, language: str) -> Document:
    content = _MARK.sub("", marked)
    starts, found, removed = [], [], 0
    for mark in _MARK.finditer(marked):
        offset = mark.start() - removed
        removed += len(mark[0])
        if mark[0] == "[":
            starts.append(offset)
        else:
            span = Span(starts.pop(), offset)
            entity = mark[2] or f"at{span.start}to{span.end}"
            found.append(RawMention(0, (span,), entity, _TYPES.get(mark[1])))
    found.sort(key=lambda item: (item.spans[0].start, -item.spans[0].end))
    annotation = assemble(found, content, language, Notes())
    return Document(name, segment(content, language_for(language)), annotation, language)
