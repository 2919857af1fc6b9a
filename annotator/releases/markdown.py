"""Holds a data card as plain values, which a page shows and `as_markdown` writes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

_MARKUP = re.compile(
    r"(?P<address>\bhttps?://[^\s<>|`\[\]]*[^\s<>|`\[\].,;:)])"
    r"|[\\`*\[\]<>|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#=+-]"
)


@dataclass(frozen=True)
class Table:
    """Holds a table of a data card. The first `labels` columns hold words, and the rest figures."""

    head: list[str]
    rows: list[list[str]]
    labels: int = 1


@dataclass(frozen=True)
class Section:
    """Holds a section of a data card. Every string is plain text, and `bibtex` keeps its lines."""

    title: str
    paragraphs: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    bibtex: list[str] = field(default_factory=list)


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or f'{singular}s'}"


def as_markdown(sections: Iterable[Section]) -> str:
    """Writes the card as Markdown. The first section's title is the card's."""
    blocks = []
    for index, section in enumerate(sections):
        blocks.append(f"{'##' if index else '#'} {_text(section.title)}")
        blocks.extend(map(_text, section.paragraphs))
        blocks.extend("\n".join(_lines(table)) for table in section.tables)
        blocks.extend(map(_fenced, section.bibtex))
    return "\n\n".join(blocks) + "\n"


def _lines(table: Table) -> Iterator[str]:
    rule = ["---" if column < table.labels else "---:" for column in range(len(table.head))]
    for cells in [map(_text, table.head), rule, *(map(_text, row) for row in table.rows)]:
        yield f"| {' | '.join(cells)} |"


def _fenced(bibtex: str) -> str:
    fence = "`" + max(["``", *re.findall("`+", bibtex)], key=len)
    return f"{fence}bibtex\n{bibtex}\n{fence}"


def _text(plain: str) -> str:
    """Escapes markup. An address goes in angle brackets, as a backslash would become part of it."""
    return _MARKUP.sub(
        lambda found: f"<{found[0]}>" if found["address"] else f"\\{found[0]}",
        " ".join(plain.split()),
    )
