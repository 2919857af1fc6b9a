"""Reads documents and their mentions from CorefUD."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

import regex

from coref.document import Document
from coref.errors import InputError
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.corefud.lines import Lines, lay_out, sentences
from coref.formats.corefud.vocabulary import CANONICAL, ETYPES, FIELDS, META
from coref.formats.io import limits
from coref.formats.io.source import Source
from coref.formats.notes import Notes
from coref.text import Span
from coref.text.treebank import Block
from coref.translation import gettext

_NEWDOC = regex.compile(r"newdoc\b\s*(?:id\s*=\s*(.*))?")
_GLOBAL = regex.compile(r"global\.Entity\s*=\s*(.*)")
_METADATA = regex.compile(META + r"(\S+?)\s*=\s*(.*)")
_BRACKET = regex.compile(r"(\()?([^()]+)(\))?")
_PART = regex.compile(r"(.+?)(?:\[([0-9]{1,4})/([0-9]{1,4})\])?")
_ESCAPE = regex.compile("%(?:20|28|29|2D|7C)")  # those that the writer makes again
_OLDER_FIELD_NAMES = {"GRP": "eid", "entity": "etype"}
_TYPES = {etype: name for name, etype in ETYPES.items()}


@dataclass
class _Opened:
    """A mention whose brackets are being read. Each part is a run of nodes, by their index."""

    line: int
    entity: str
    values: dict[str, str]
    part_count: int
    parts: list[range] = field(default_factory=list)


def read(source: Source, notes: Notes) -> list[Document]:
    documents = []
    fields = list(FIELDS)
    for group in _by_document(sentences(source.text())):
        title, metadata, others = source.name, {}, []
        for comment in group[0].comments:
            if found := _NEWDOC.match(comment):
                title = found[1] or source.name
            elif found := _GLOBAL.match(comment):
                fields = _field_names(found[1])
            elif (found := _METADATA.match(comment)) and found[1] not in metadata:
                metadata[found[1]] = found[2]
            else:
                others.append(comment)
        group[0].comments = others
        code = metadata.pop("language", None) or source.language
        text, blocks = lay_out(group)
        mentions, members = _mentions(group, blocks, fields)
        annotation = assemble(mentions, text.content, code, notes, members)
        treebank = tuple(map(_without_coreference, blocks))
        documents.append(Document(title, text, annotation, code, metadata, treebank))
    return documents


def _by_document(found: Iterable[Lines]) -> Iterator[list[Lines]]:
    group: list[Lines] = []
    for sentence in found:
        if group and any(map(_NEWDOC.match, sentence.comments)):
            yield group
            group = []
        group.append(sentence)
    if group:
        yield group


def _field_names(declared: str) -> list[str]:
    names = declared.split("-")
    return [key if (new := _OLDER_FIELD_NAMES.get(key, key)) in names else new for key in names]


def _mentions(
    group: list[Lines], blocks: tuple[Block, ...], fields: list[str]
) -> tuple[list[RawMention], dict[str, list[str]]]:
    lines = (line for sentence in group for line, _ in sentence.rows)
    rows = (row for block in blocks for row in block.rows)
    nodes: list[Span] = []
    brackets = _Brackets(fields)
    members = defaultdict(list)
    for line, row in zip(lines, rows, strict=True):
        if row.span:
            nodes.append(row.span)
        for key, _, value in (item.partition("=") for item in row.misc):
            if key == "Entity":
                if not row.span:
                    raise InputError.at_line(
                        line, gettext("a multiword token cannot carry a mention.")
                    )
                brackets.read(value, len(nodes) - 1, line)
            elif key in ("SplitAnte", "Split"):
                for member, _, plural in (link.partition("<") for link in value.split(",")):
                    members[plural].append(member)
    return [_raw_mention(mention, nodes) for mention in brackets.finish()], members


class _Brackets:
    def __init__(self, fields: list[str]) -> None:
        self.fields = fields
        self.depth = 0
        self.mentions: list[_Opened] = []
        self.open: dict[str, list[tuple[_Opened, int]]] = defaultdict(list)
        self.awaiting_part: dict[tuple[str, int], list[_Opened]] = defaultdict(list)

    def read(self, value: str, node: int, line: int) -> None:
        for opens, inside, closes in _BRACKET.findall(value):
            if opens:
                values = dict(
                    zip(self.fields, inside.split("-", len(self.fields) - 1), strict=False)
                )
                label = values.pop("eid", "")
                self.open[label].append((self._mention(label, values, line), node))
                self.depth += 1
                limits.check_depth(self.depth)
            elif closes:
                # Early files repeat every field in the closing bracket.
                given = dict(zip(self.fields, inside.split("-"), strict=False))
                label = given.get("eid", inside) if "-" in inside else inside
            else:
                raise InputError.at_line(
                    line, gettext("“%(inside)s” in Entity has no bracket.", inside=inside)
                )
            if closes:
                if not self.open[label]:
                    raise InputError.at_line(
                        line, gettext("mention %(label)s closes but was not opened.", label=label)
                    )
                mention, first = self.open[label].pop()
                self.depth -= 1
                mention.parts.append(range(first, node + 1))
                if len(mention.parts) < mention.part_count:
                    self.awaiting_part[mention.entity, len(mention.parts) + 1].append(mention)

    def _mention(self, label: str, values: dict[str, str], line: int) -> _Opened:
        parsed = _PART.fullmatch(label)
        if not parsed:
            raise InputError.at_line(line, gettext("a mention has no entity id."))
        entity, part, part_count = parsed[1], int(parsed[2] or 1), int(parsed[3] or 1)
        if part == 1:
            self.mentions.append(_Opened(line, entity, values, part_count))
            return self.mentions[-1]
        if not self.awaiting_part[entity, part]:
            raise InputError.at_line(
                line, gettext("%(label)s comes without the part before it.", label=label)
            )
        return self.awaiting_part[entity, part].pop()

    def finish(self) -> list[_Opened]:
        for mention in self.mentions:
            if len(mention.parts) < max(1, mention.part_count):
                raise InputError.at_line(
                    mention.line,
                    gettext("mention %(entity)s is never closed.", entity=mention.entity),
                )
        return self.mentions


def _raw_mention(mention: _Opened, nodes: list[Span]) -> RawMention:
    values = dict(mention.values)
    indices = sorted({index for part in mention.parts for index in part})
    head = values.pop("head", "")
    if head and not (head.isdecimal() and len(head) < 10 and 1 <= int(head) <= len(indices)):
        raise InputError.at_line(
            mention.line, gettext("head %(head)s is not a word of its mention.", head=head)
        )
    etype = unquote(values.pop("etype", "").replace("%00", ""))
    other = values.get("other", "").split(",")
    values["other"] = ",".join(item for item in other if item != CANONICAL)
    return RawMention(
        mention.line,
        _spans(indices, nodes),
        mention.entity,
        type=_TYPES.get(etype, etype) or None,
        canonical=CANONICAL in other,
        head=nodes[indices[int(head) - 1]] if head else None,
        fields={key: _ESCAPE.sub(_unescaped, value) for key, value in values.items() if value},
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


def _without_coreference(block: Block) -> Block:
    held = ("Entity=", "SplitAnte=", "Split=")
    rows = (
        replace(row, misc=tuple(item for item in row.misc if not item.startswith(held)))
        for row in block.rows
    )
    return replace(block, rows=tuple(rows))
