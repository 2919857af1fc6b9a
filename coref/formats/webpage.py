"""A web page that needs nothing else: the text with its mentions marked, and its entities."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from itertools import pairwise
from typing import IO

from coref.annotation import Entity, Mention
from coref.document import Document
from coref.formats.conversion.capabilities import EVERYTHING, Holds
from coref.formats.notes import Notes
from coref.languages import FONTS, language_for
from coref.text import Span, wording
from coref.translation import isolated

HOLDS = EVERYTHING & ~(Holds.HEADS | Holds.KINDS | Holds.FIELDS | Holds.DECISIONS | Holds.TREEBANK)

_HUES = (210, 25, 140, 320, 55, 265, 175, 0, 90, 295)
_HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Coreference</title>
<style>
body {{ max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #1c1c1c; background: #fff;
  font-family: "Noto Sans", {fonts}, "Nirmala UI", sans-serif }}
article + article {{ margin-top: 4rem }}
.about {{ color: #555; overflow-wrap: anywhere }}
.text {{ font-size: 1.2rem; line-height: 2.2; white-space: pre-wrap; overflow-wrap: anywhere }}
mark {{ color: inherit; background: hsl(var(--hue) 80% 88%); border-radius: .2em;
  padding: .2em .1em; box-shadow: 0 2px hsl(var(--hue) 60% 40%); print-color-adjust: exact }}
mark mark {{ padding: 0 .1em }}
mark[data-entity]::after {{ content: attr(data-entity); font-size: .6em; vertical-align: sub;
  line-height: 0; margin-inline-start: .15em; unicode-bidi: isolate }}
mark:empty::before {{ content: "∅" }}
table {{ border-collapse: collapse; width: 100% }}
table + table {{ margin-top: 2rem }}
th, td {{ text-align: left; padding: .4rem .6rem; border-bottom: 1px solid #ddd }}
{hues}
</style>
<main>
"""


def write(documents: Iterable[Document], stream: IO[bytes], notes: Notes) -> None:
    hues = " ".join(f".c{index} {{ --hue: {hue} }}" for index, hue in enumerate(_HUES))
    fonts = ", ".join(f'"{font.family}"' for font in FONTS)
    stream.write(_HEAD.format(hues=hues, fonts=fonts).encode())
    for document in documents:
        stream.write("".join(_article(document)).encode())
    stream.write(b"</main>\n</html>\n")


def _article(document: Document) -> Iterator[str]:
    content, annotation = document.text.content, document.annotation
    numbers = {entity.id: number for number, entity in enumerate(annotation.entities, start=1)}
    code = f' lang="{escape(document.language or "")}"'
    language, direction = f'{code} dir="auto"', language_for(document.language).direction
    about = " · ".join(f"{key}: {isolated(value)}" for key, value in document.metadata.items())
    yield f'<article>\n<h1 dir="auto">{escape(document.name)}</h1>\n'
    yield f'<p class="about">{escape(about)}</p>\n<div class="text"{code} dir="{direction}">'
    yield from _marked(document, numbers)
    yield "</div>\n"

    def words(value: str) -> str:
        return f"<span{language}>{escape(value)}</span>" if value else ""

    def marked(key: str | None) -> str:
        if not key:
            return ""
        name = escape(annotation.name_of(key, content))
        number = f'data-entity="{numbers[key]}"'
        return f'<mark class="{_colour(numbers[key])}" {number}{language}>{name}</mark>'

    def canonical(entity: Entity) -> str:
        name = escape(wording(content, annotation.mention[entity.canonical].spans))
        return f'<mark class="{_colour(numbers[entity.id])}"{language}>{name}</mark>'

    yield from _table(
        {
            "Entity": numbers[entity.id],
            "Name": words(entity.name or "") or None,
            "Canonical mention": canonical(entity),
            "Type": escape(entity.type or ""),
            "Mentions": len(annotation.chains[entity.id]),
            "Members": ", ".join(str(numbers[member]) for member in entity.members),
            "Attributes": _listed(entity.attributes),
            "Character": words(entity.character or "") or None,
        }
        for entity in annotation.entities
    )
    yield from _table(
        {
            "Mention": words(wording(content, mention.spans)),
            "Entity": marked(mention.entity),
            "Attributes": _listed(mention.attributes),
            "Note": escape(mention.note) or None,
            "Unsure": "yes" if mention.unsure else None,
        }
        for mention in annotation.mentions
        if mention.attributes or mention.note or mention.unsure
    )
    yield from _table(
        {
            "Speech": words(wording(content, speech.spans)),
            "Speaker": marked(speech.speaker),
            "Addressee": marked(speech.addressee) or None,
        }
        for speech in annotation.speeches
    )
    yield "</article>\n"


def _table(given: Iterable[dict[str, object]]) -> Iterator[str]:
    """Yields a table of cells that are HTML. A column in which all are None is left out."""
    if not (rows := list(given)):
        return
    titles = [title for title in rows[0] if any(row[title] is not None for row in rows)]
    yield "<table>\n<tr>" + "".join(f"<th>{title}</th>" for title in titles) + "</tr>\n"
    for row in rows:
        yield "<tr>" + "".join(f"<td>{row[title] or ''}</td>" for title in titles) + "</tr>\n"
    yield "</table>\n"


def _listed(attributes: dict[str, str]) -> str | None:
    pairs = (f"{isolated(name)}: {isolated(value)}" for name, value in attributes.items())
    return escape("; ".join(pairs)) or None


def _marked(document: Document, numbers: dict[str, int]) -> Iterator[str]:
    """Yields the text as HTML with nested marks. A mark that crosses another is split in two."""
    content, annotation = document.text.content, document.annotation

    def opening(mention: Mention) -> str:
        number = numbers[mention.entity]
        title = escape(annotation.name_of(mention.entity, content)[:100])
        return f'<mark class="{_colour(number)}" data-entity="{number}" title="{title}">'

    starting: dict[int, list[tuple[Span, Mention]]] = defaultdict(list)
    for mention in annotation.mentions:
        for span in mention.spans:
            starting[span.start].append((span, mention))
    ends = (span.end for mention in annotation.mentions for span in mention.spans)
    stack: list[tuple[Span, Mention]] = []
    for at, following in pairwise([*sorted({0, len(content), *starting, *ends}), len(content)]):
        kept = next((n for n, (span, _) in enumerate(stack) if span.end <= at), len(stack))
        yield "</mark>" * (len(stack) - kept)
        waiting = [item for item in stack[kept:] if item[0].end > at] + starting[at]
        del stack[kept:]
        for span, mention in sorted(waiting, key=lambda item: (item[0].end > at, -item[0].end)):
            yield opening(mention)
            if span.end > at:
                stack.append((span, mention))
            else:
                yield "</mark>"
        yield escape(content[at:following])


def _colour(number: int) -> str:
    return f"c{(number - 1) % len(_HUES)}"
