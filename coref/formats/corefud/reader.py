"""Reads documents and their mentions from CoNLL-U."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from urllib.parse import unquote

import regex

from coref.document import Document
from coref.errors import InputError
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.corefud import brackets, chains, clusters
from coref.formats.corefud.blocks import is_made_up
from coref.formats.corefud.lines import Lines, lay_out, sentences
from coref.formats.corefud.marks import Marked, Marks, Node
from coref.formats.corefud.other import take_character, take_items
from coref.formats.corefud.speech import with_speech
from coref.formats.corefud.unread import note_unread
from coref.formats.corefud.vocabulary import CANONICAL, ETYPES, META, NEWDOC, TITLE
from coref.formats.io.source import Source
from coref.formats.notes import Notes
from coref.text import Span
from coref.text.treebank import Block
from coref.translation import gettext

_GLOBAL = regex.compile(r"global\.Entity\s*=\s*(.*)")
_METADATA = regex.compile(META + r"(\S+?)\s*=\s*(.*)")
_TITLE = regex.compile(TITLE + r"\s*=\s*(.+)")
_ESCAPE = regex.compile("%(?:20|28|29|2D|7C)")  # those that the writer makes again
_TYPES = {etype: name for name, etype in ETYPES.items()}


def read(source: Source, notes: Notes) -> list[Document]:
    documents = []
    declared = None
    content = source.text()
    for group in _by_document(sentences(content), f"{chains.KEY}=" in content):
        for sentence in group:
            for found in filter(None, map(_GLOBAL.match, sentence.comments)):
                declared = found[1]
            sentence.comments = [c for c in sentence.comments if not _GLOBAL.match(c)]
        key, title, metadata = _take_header(group[0], source.name)
        code = metadata.pop("language", None) or source.language
        text, blocks = lay_out(group)
        nodes = _nodes(group, blocks)
        marks = _marks(nodes, declared, notes)
        spans = [node.row.span for node in nodes if node.row.span]
        mentions = (_raw_mention(mention, spans) for mention in marks.mentions)
        annotation = assemble(mentions, text.content, code, notes, marks.members)
        document = Document(title, text, annotation, code, metadata, _without(marks, blocks))
        documents.append(_with_own_rows(with_speech(document), key))
    note_unread(documents, notes)
    return documents


def _by_document(found: Iterable[Lines], from_stanza: bool) -> Iterator[list[Lines]]:
    """Groups the sentences. Stanza marks no documents, but counts characters and chains anew."""
    group: list[Lines] = []
    for sentence in found:
        anew = from_stanza and (
            "sent_id = 0" in sentence.comments
            or any("start_char=0" in columns[-1].split("|") for _, columns in sentence.rows)
        )
        if group and (anew or any(map(NEWDOC.match, sentence.comments))):
            yield group
            group = []
        group.append(sentence)
    if group:
        yield group


def _take_header(first: Lines, name: str) -> tuple[str, str, dict[str, str]]:
    """Takes the document's id, its title and its metadata out of its first sentence's comments."""
    key, title, others = name, None, []
    metadata: dict[str, str] = {}
    for comment in first.comments:
        if found := NEWDOC.match(comment):
            key = found[1] or name
        elif found := _TITLE.match(comment):
            title = found[1]
        elif (found := _METADATA.match(comment)) and found[1] not in metadata:
            metadata[found[1]] = found[2]
        else:
            others.append(comment)
    first.comments = others
    return key, title or key, metadata


def _with_own_rows(document: Document, key: str) -> Document:
    """Drops rows that Paatra made up. Other rows keep the id that the scorer knows them by."""
    if is_made_up(document, key):
        return replace(document, treebank=())
    if key == document.name:
        return document
    first, *rest = document.treebank
    first = replace(first, comments=(f"newdoc id = {key}", *first.comments))
    return replace(document, treebank=(first, *rest))


def _nodes(group: list[Lines], blocks: tuple[Block, ...]) -> list[Node]:
    nodes = []
    for index, (sentence, block) in enumerate(zip(group, blocks, strict=True)):
        for (line, _), row in zip(sentence.rows, block.rows, strict=True):
            misc = [item.partition("=")[::2] for item in row.misc]
            if row.span:
                nodes.append(Node(line, index, row, misc))
            elif any(key == "Entity" for key, _ in misc):
                raise InputError.at_line(line, gettext("a multiword token cannot carry a mention."))
    return nodes


def _marks(nodes: list[Node], declared: str | None, notes: Notes) -> Marks:
    """Reads the first notation that the document has. Any other stays in its rows."""
    marks = brackets.read(nodes, declared, notes)
    if not marks.mentions:
        marks = clusters.read(nodes)
    return marks if marks.mentions else chains.read(nodes)


def _raw_mention(mention: Marked, nodes: list[Span]) -> RawMention:
    values = dict(mention.values)
    indices = sorted({index for part in mention.parts for index in part})
    head = values.pop("head", "")
    if head and not (head.isdecimal() and len(head) < 10 and 1 <= int(head) <= len(indices)):
        raise InputError.at_line(
            mention.line, gettext("head %(head)s is not a word of its mention.", head=head)
        )
    etype = unquote(values.pop("etype", "").replace("%00", ""))
    other = values.get("other", "").split(",")
    details = take_items(other)
    values["other"] = ",".join(item for item in other if item != CANONICAL)
    fields = {key: _ESCAPE.sub(_unescaped, value) for key, value in values.items() if value}
    details |= take_character(fields)
    return RawMention(
        mention.line,
        _spans(indices, nodes),
        mention.entity,
        type=_TYPES.get(etype, etype) or None,
        canonical=CANONICAL in other,
        head=nodes[indices[int(head) - 1]] if head else None,
        fields=fields,
        details=details,
    )


def _unescaped(escape: regex.Match[str]) -> str:
    return unquote(escape[0])


def _spans(indices: list[int], nodes: list[Span]) -> tuple[Span, ...]:
    """Returns a span for each run of nodes.

    An empty node at the edge of a run needs one of its own.
    """
    runs: list[list[Span]] = []
    for position, index in enumerate(indices):
        if position == 0 or indices[position - 1] != index - 1:
            runs.append([])
        runs[-1].append(nodes[index])
    spans: list[Span] = []
    for run in runs:
        words = [n for n, node in enumerate(run) if node.start < node.end]
        if words:
            first, last = words[0], words[-1]
            run[first : last + 1] = [Span(run[first].start, run[last].end)]
        spans += run
    return tuple(spans)


def _without(marks: Marks, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """Takes the items that were read out of the rows, and leaves bridging links in one notation."""
    node = count()
    kept = []
    for block in blocks:
        rows = []
        for row in block.rows:
            if row.span:
                links = marks.bridges.get(next(node))
                misc = _misc(row.misc, marks.keys, links)
                row = row if misc == row.misc else replace(row, misc=misc)
            rows.append(row)
        kept.append(replace(block, rows=tuple(rows)))
    return tuple(kept)


def _misc(items: tuple[str, ...], read: set[str], links: list[str] | None) -> tuple[str, ...]:
    kept = [item for item in items if item.partition("=")[0] not in read]
    if links:
        bridge = "Bridge=" + ",".join(links)
        kept.insert(next((n for n, item in enumerate(kept) if item > bridge), len(kept)), bridge)
    return tuple(kept)
