"""Parses HTML, and lays it out as blocks in the way that a browser would. Nothing is loaded."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import regex
import webencodings

from coref.errors import InputError
from coref.formats.io import limits
from coref.formats.io.source import decode
from coref.formats.prose import Block
from coref.translation import gettext

Element = Any  # lxml has no types

LEVELS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = frozenset(
    regex.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details div dl dt fieldset
        figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main nav ol p pre
        section summary table td th tr ul""",
    )
)
_NEVER_SHOWN = frozenset(
    regex.findall(
        r"\w+",
        """audio button canvas datalist iframe math noembed noframes noscript object rp rt script
        select style svg template textarea title video""",
    )
)
_HIDING_STYLE = regex.compile(r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_CHARSET = regex.compile(rb"""(?i)<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=["' ]*([\w-]+)""")
_SELF_CLOSED = regex.compile(r"<(?!br\b)(\w++)((?:\s[^<>]*)?)/>")
_ATTRIBUTES = regex.compile(  # the parser's time grows with the square of a tag's attributes
    r"""<[a-zA-Z] (?: [\s/]*+ [^\s"'<>/=]++
    (?: \s*+ = \s*+ (?: "[^"]*+" | '[^']*+' | [^\s<>]*+ ) )?+ (?<each>) )++""",
    regex.VERBOSE,
)
_SPACES = regex.compile(r"[ \t\r\n\f]+")
_BLANK_LINE = regex.compile(r"\n\s*\n")


def decoded(data: bytes) -> str:
    """Decodes a page as it declares, and otherwise as UTF-8."""
    declared = _CHARSET.search(data[:4096])
    encoding = declared and webencodings.lookup(declared[1].decode())
    return decode(data, encoding.name if encoding and "utf-16" not in encoding.name else "utf-8")


def parse(content: str) -> Element:
    from lxml import etree, html  # slow to import

    limits.check_elements(content.count("<") - content.count("</"))
    for tag in _ATTRIBUTES.finditer(content):
        limits.check_elements(len(tag.starts("each")), limits.ATTRIBUTES)
    # XHTML may write <title/> or <script/>, which HTML would leave open to the end of the page.
    content = _SELF_CLOSED.sub(r"<\1\2></\1>", content)
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    root = etree.fromstring(content.encode(errors="replace") or b" ", parser)
    if root is None:
        raise InputError(gettext("The text has no words."))
    depth = 0
    for event, _ in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        limits.check_markup_depth(depth, limits.NESTED_ELEMENTS)
    remove(root, _is_hidden)
    return root


def names_of(element: Element) -> set[str]:
    """Returns what an element says that it is: its classes, id, role and EPUB types."""
    stated = (element.get(key, "") for key in ("class", "id", "role", "epub:type"))
    return set(" ".join(stated).lower().split())


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def remove(root: Element, unwanted: Callable[[Element], bool]) -> list[str]:
    """Empties the outermost unwanted elements under `root`, and returns the words of each."""
    from lxml import etree

    found = []
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        if element is not root and unwanted(element):
            found.append(element)
            walk.skip_subtree()
    removed = [words for element in found if (words := " ".join(element.itertext()).strip())]
    for element in found:
        element.clear(keep_tail=True)
    return removed


def blocks_of(root: Element) -> list[Block]:
    from lxml import etree

    page = _Page()
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "start":
            page.open(element)
        else:
            page.close(element)
            page.write(element.tail if element is not root else "")
    page.end_block()
    return page.blocks


def _is_hidden(element: Element) -> bool:
    if element.tag in _NEVER_SHOWN:
        return bool(element.tag != "title" or element.getparent().tag != "head")
    if element.tag in ("body", "main"):  # a script shows it when the page has loaded
        return False
    hidden = element.get("hidden", "until-found") != "until-found"
    return hidden or bool(_HIDING_STYLE.search(element.get("style", "")))


@dataclass
class _Page:
    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    level: int = 0
    preformatted: int = 0

    def open(self, element: Element) -> None:
        if element.tag in BLOCKS:
            self.end_block()
            self.level = LEVELS.get(element.tag, 0 if element.tag == "p" else self.level)
            self.preformatted += element.tag == "pre"
        elif element.tag == "br":
            self.pieces.append("\n")
        self.anchors += filter(None, (element.get("id"), element.get("name")))
        self.write(element.text if element.tag != "title" else "")

    def close(self, element: Element) -> None:
        if element.tag in BLOCKS:
            self.end_block()
            self.level = 0 if element.tag in LEVELS else self.level
            self.preformatted -= element.tag == "pre"

    def write(self, text: str | None) -> None:
        if text:
            self.pieces.append(text if self.preformatted else _SPACES.sub(" ", text))

    def end_block(self) -> None:
        content, self.pieces = "".join(self.pieces), []
        for part in [content.replace("\n", " ")] if self.level else _BLANK_LINE.split(content):
            if text := "\n".join(_lines(part)):
                self.blocks.append(Block(text, self.level, tuple(self.anchors)))
                self.anchors = []


def _lines(part: str) -> Iterable[str]:
    lines = (_SPACES.sub(" ", line).strip() for line in part.split("\n"))
    return (line for line in lines if line.strip("\u200b\ufeff \xa0"))
