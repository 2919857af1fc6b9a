"""Reads CoNLL-2012, and the narrower and SemEval-2010 layouts that its scorer also takes."""

from collections import defaultdict
from dataclasses import dataclass, field

import regex

from coref.document import Document
from coref.errors import InputError
from coref.formats import corefud
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.conversion.speakers import NOBODY, turns_of, with_turns
from coref.formats.io.source import Source, numbered_lines
from coref.formats.notes import Notes, on_line, quoted
from coref.text import Span, Text
from coref.translation import gettext

_BEGIN = regex.compile(r"#\s*begin document\s*(?:\((.*)\)|([^;]*))\s*;?\s*(?:part\s+([0-9]{1,9}))?")
_END = regex.compile(r"#\s*end document(?:; title (.+))?")
_BRACKET = regex.compile(r"(\()([^\s()|]++)(\))?|(?<![^\s()|])([^\s()|]++)(\))")
_NUMBERED = regex.compile(r"[0-9()|_]+")
_HASH_TOKEN = regex.compile(r"#\S*\s+(?:[-_]|[0-9]*+[()][0-9()|_]*+)\s*")
_COREFUD = regex.compile(
    r"(?m)^(?:# global\.Entity"
    r"|[0-9.]+(?:\t[^\t\n]*){8}\t\S*(?:Entity|ClusterId(?:\[1\])?|coref_chains)=)"
)
_BLANK = ("", "-", "_", "*")
_WORD, _SPEAKER, _FULL_WIDTH = 3, 9, 12


@dataclass
class _Part:
    """One document of the file. Each token is its line's number and its columns."""

    name: str
    sentences: list[list[tuple[int, list[str]]]] = field(default_factory=lambda: [[]])


def read(source: Source, notes: Notes) -> list[Document]:
    content = source.text()
    if _COREFUD.search(content):  # whose own scorer also calls its files .key and .response
        notes.add(gettext("The file is not CoNLL-2012, and was read as CorefUD CoNLL-U"))
        return corefud.read(source, notes)
    parts = [_Part(source.name)]
    for number, line in numbered_lines(content):
        if begin := _BEGIN.match(line.strip()):
            title = (begin[1] or begin[2] or "").strip() or source.name
            later_part = int(begin[3] or 0)
            parts.append(_Part(f"{title}-part{later_part}" if later_part else title))
        elif end := _END.match(line.strip()):
            parts[-1].name = end[1] or parts[-1].name
            parts.append(_Part(source.name))
        elif not line.strip():
            parts[-1].sentences.append([])
        elif not line.startswith("#") or _HASH_TOKEN.fullmatch(line):
            parts[-1].sentences[-1].append((number, _columns(line.strip())))
    return [_document(part, source.language, notes) for part in parts if any(part.sentences)]


def _columns(line: str) -> list[str]:
    """Splits a line into columns. Where tabs separate them, a word may hold a space."""
    columns = [column.strip() for column in line.split("\t") if column.strip()]
    if len(columns) > 2:
        return columns
    return [column for column in regex.split(r"[ \t]+", line) if column.strip()]


def _word_column(rows: list[tuple[int, list[str]]]) -> int:
    """Finds the column of words, which follows any token number or document name."""
    width = max(len(columns) for _, columns in rows)
    leading = [
        {columns[at] for _, columns in rows if at < len(columns)} for at in range(min(3, width - 2))
    ]
    numbers = [at for at, values in enumerate(leading) if all(map(str.isdecimal, values))]
    if numbers:
        return numbers[-1] + 1
    if width > 4:
        return 3
    return next((at for at, values in enumerate(leading) if len(values) > 1), len(leading))


def _document(part: _Part, language: str | None, notes: Notes) -> Document:
    rows = [row for sentence in part.sentences for row in sentence]
    at = _word_column(rows)
    for line, columns in rows:
        if len(columns) < max(2, at + 1):
            raise InputError.at_line(
                line, gettext("a token needs a word and a coreference column.")
            )
    speakers = [
        columns.pop(_SPEAKER) if at == _WORD and len(columns) >= _FULL_WIDTH else NOBODY
        for _, columns in rows
    ]
    if any(column not in _BLANK for _, columns in rows for column in columns[at + 1 : -1]):
        notes.add(gettext("The columns for tags and parses were left out"), part.name)
    text = Text.from_words([row[at] for _, row in rows] for rows in part.sentences if rows)
    brackets = [(line, columns[-1] if len(columns) > at + 1 else "") for line, columns in rows]
    annotation = assemble(_mentions(text, brackets, notes), text.content, language, notes)
    turns = turns_of((token, one, NOBODY) for token, one in zip(text.tokens, speakers, strict=True))
    numbered = {key: key for key in annotation.entity}
    return with_turns(Document(part.name, text, annotation, language), turns, numbered, notes)


def _mentions(text: Text, column: list[tuple[int, str]], notes: Notes) -> list[RawMention]:
    opened: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
    found: dict[int, RawMention] = {}
    count = 0
    for token, (line, brackets) in zip(text.tokens, column, strict=True):
        if brackets in _BLANK:
            continue
        if _NUMBERED.fullmatch(brackets):  # SACR writes (0_(1)
            brackets = brackets.replace("_", "|")
        if _BRACKET.sub("", brackets).strip("|"):
            raise InputError.at_line(
                line,
                gettext(
                    "%(brackets)s is not a list of coreference brackets.", brackets=quoted(brackets)
                ),
            )
        for bracket in _in_scorers_order(brackets, line, notes):
            entity = bracket[2] or bracket[4]
            if bracket[1]:
                opened[entity].append((count := count + 1, line, token.start))
            if bracket[3] or bracket[5]:
                if not opened[entity]:
                    raise InputError.at_line(
                        line,
                        gettext("mention %(entity)s closes but was not opened.", entity=entity),
                    )
                order, first_line, start = opened[entity].pop()
                found[order] = RawMention(first_line, (Span(start, token.end),), entity)
    for entity, starts in opened.items():
        if starts:
            raise InputError.at_line(
                starts[0][1],
                gettext("mention %(entity)s opens but is never closed.", entity=entity),
            )
    return [found[order] for order in sorted(found)]


def _in_scorers_order(brackets: str, line: int, notes: Notes) -> list[regex.Match[str]]:
    """Puts a token's closing brackets last, and notes where that changes what they close."""
    found = list(_BRACKET.finditer(brackets))
    closed = set()
    for bracket in found:
        if bracket[4]:
            closed.add(bracket[4])
        elif not bracket[3] and bracket[2] in closed:
            what = gettext(
                "A token that closes and then opens one entity was read as the reference scorer "
                "reads it, as a mention inside another"
            )
            notes.add(what, on_line(line, brackets))
    return sorted(found, key=lambda bracket: not bracket[1])
