"""Finds the markup in text that was copied from Wikipedia's edit box."""

from collections.abc import Iterator

import regex

from coref.languages import ANY_ORTHOGRAPHY
from coref.text import Span
from coref.text.normalization import normalize

_TELLING = regex.compile(
    r"\[\[[^\n]{1,300}\]\]|\}\}|<ref[\s>]|^==.{1,300}==|'''\w[^\n']*'''", regex.M
)
_PAIRED = regex.compile(
    r"""
      (?<opener> \{\{ | \[\[ | <!-- | ^\{\| | <(?:ref|gallery) (?: \s [^<>]{0,300} )? (?<!/)> )
    | \}\} | \]\] | --> | ^\|\}(?!\}) | </(?:ref|gallery)>
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_OPENER_OF = {"}}": "{{", "]]": "[[", "-->": "<!", "|}": "{|", "</ref>": "<r", "</gallery>": "<g"}
# In each alternative, the groups are the markup.
_SINGLE = regex.compile(
    r"""
      ^ (?<mark> ={2,6} \h*+ ) [^=\r\n]{1,300}? (?<mark> \h{0,9} ={2,6} ) (?= \h* \r? $ )
    | ^ (?<mark> [#:;] [#:;*]* )
    | (?<mark> \[ https?:// [^\s\[\]]++ \h*+ ) [^\[\]\r\n]{0,300} (?<mark> \] )
    | (?<mark> '{2,5} | __[A-Z]+__ | &(?:nbsp|thinsp); | ^-{4,}
      | </? (?: ref | references | br | b | i | u | small | big | su[bp] | span | div | center
              | poem | blockquote | nowiki ) (?: \s [^<>]{0,300} )? /?> )
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_TARGET = regex.compile(r"\[\[(?:(?<namespace>[^\[\]|:]{1,30}):)?(?:[^\[\]|]{0,300}\|)?")


def markup(content: str) -> list[Span]:
    """Lists the markup in reading order. A link's words, and a heading's, are not markup.

    A text with no link, template, reference or heading has none: '' is a quotation mark there.
    """
    if not _TELLING.search(content):
        return []
    single = (Span(*span) for match in _SINGLE.finditer(content) for span in match.spans("mark"))
    found: list[Span] = []
    for span in sorted([*_paired(content), *single], key=lambda span: (span.start, -span.end)):
        if not found or span.start >= found[-1].end:
            found.append(span)
    return found


def _paired(content: str) -> Iterator[Span]:
    """Yields what stands in pairs of marks. A mark that is never closed stays as text."""
    opened: dict[str, list[int]] = {opener: [] for opener in _OPENER_OF.values()}
    for match in _PAIRED.finditer(content):
        if match["opener"]:
            opened[match[0][:2]].append(match.start())
        elif starts := opened[_OPENER_OF[match[0]]]:
            start = starts.pop()
            target = _TARGET.match(content, start, match.start())
            if target and normalize(target["namespace"] or "") not in ANY_ORTHOGRAPHY.namespaces:
                yield Span(start, target.end() if target[0].endswith("|") else start + 2)
                yield Span(*match.span())
            else:
                yield Span(start, match.end())
