"""Reads Markdown as the text that it shows."""

import regex

from coref.formats.io import limits
from coref.formats.io.source import Source
from coref.formats.notes import Notes, quoted
from coref.formats.prose import Prose, markup, prose_of
from coref.translation import gettext

_FRONT_MATTER = regex.compile(r"(?s)\A\s*---[ \t]*\n([\w-]+:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_DESCRIPTOR = regex.compile(r"""(?mi)^(source|genre|licen[cs]e):[ \t"']*(.*[^\s"'])""")
_FOOTNOTE = regex.compile(r"(?m)^\[\^[^\]\s]{1,40}\]:.*(?:\n+(?: {4}|\t).*)*|\[\^[^\]\s]{1,40}\]")


def read(source: Source, notes: Notes) -> Prose:
    from markdown_it import MarkdownIt  # slow to import

    content = regex.sub(r"\r+\n?", "\n", source.text())
    limits.check_length(len(content))
    metadata = {}
    if front := _FRONT_MATTER.match(content):
        content = content[front.end() :]
        described = _DESCRIPTOR.findall(front[1])
        metadata = {key.lower().replace("license", "licence"): text for key, text in described}
        notes.add(gettext("The front matter is no part of the text"), quoted(front[1]))
    content, footnotes = _FOOTNOTE.subn("", content)
    if footnotes:
        notes.add(gettext("Footnotes and their marks were left out"))
    limits.check_elements(content.count("\n"))
    limits.check_elements(sum(map(content.count, "*_`<[|")), limits.MARKDOWN_MARKS)
    # The parser drops what is nested deeper than it is told, so the limit is checked after it.
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTED_MARKDOWN + 1})
    parser.enable(["table", "strikethrough"]).disable("code")  # in a story, an indent is no code
    tokens = parser.parse(content)
    depth = max((token.level + token.nesting for token in tokens), default=0)
    limits.check_markup_depth(depth, limits.NESTED_MARKDOWN)
    page = markup.parse(f"<body>{parser.renderer.render(tokens, parser.options, {})}")
    return prose_of(markup.blocks_of(page), source, **metadata)
