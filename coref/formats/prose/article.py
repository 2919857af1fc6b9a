"""Reads the article of a saved web page, without the menus, adverts and comments around it.

A page that marks its article is believed. In any other, a part is left out for its tag, its name
or its share of links, and a note quotes it.
"""

import regex

from coref.errors import InputError
from coref.formats.io.source import Source
from coref.formats.notes import Notes, quoted
from coref.formats.prose import Block, Prose, has_words, markup, prose_of, wikipages
from coref.formats.prose.markup import Element
from coref.translation import gettext

_BODIES = {"entry-content", "post-content", "post-body", "article-body", "article-content"}
_TAGS = {"nav", "aside", "footer", "figcaption", "dialog", "menu", "label"}
_COMMENTS = regex.compile(r"(?:^|[-_])(?:comments?|commentlist|disqus|respond)(?:$|[-_])")
_NAMES = regex.compile(
    r"""(?x) (?:^|[-_])
    (?: ads? | adsbygoogle | advert\w* | banner | breadcrumbs? | byline | caption | complementary
      | consent | contentinfo | cookies? | footer | footnotes? | masthead | menu | meta | modal
      | nav | navbar | navigation | newsletter | noprint | noteref | pager | pagination | popup
      | promo | related\w* | search | share\w* | sharing | sidebar | skip | social | subscribe
      | tags | toc | toolbar )
    (?:$|[-_])"""
)
_LISTS = {"ul", "ol", "dl", "div", "section", "table", "td", "center", "p"}
_REVISION = regex.compile(r'"wgRevisionId":\s*([1-9][0-9]*)')
_SENTENCE_END = regex.compile(r"(?!\.)[\p{STerm}৷]|\.(?!\S)")


def read(source: Source, notes: Notes) -> Prose:
    content = markup.decoded(source.data())
    page = markup.parse(content)
    if page.xpath("//mark[@data-entity]") and page.findtext(".//title") == "Coreference":
        raise InputError(
            gettext(
                "This page is Paatra’s own, and its mentions cannot be read back. "
                "Export the document as Paatra JSON, and add that."
            )
        )
    revision = _REVISION.search(content)
    metadata = {
        "source": _linked(page, "canonical"),
        "licence": _linked(page, "license"),
        "revision": revision[1] if revision else "",
    }
    if (wiki := _wiki_text(page)) is not None:
        title = [Block(markup.text_of(each), 1) for each in page.xpath("//*[@id='firstHeading']")]
        blocks = title[:1] + wikipages.blocks_of(wiki, notes)
    else:
        blocks = _article(page, notes)
    if not any(has_words(block.text) for block in blocks):
        raise InputError(
            gettext(
                "No article was found in this page. Open it in a browser, copy its text and "
                "paste that."
            )
        )
    return prose_of(blocks, source, **metadata)


def _wiki_text(page: Element) -> Element | None:
    """Finds MediaWiki's text, but not a passage that some other page has copied from it."""
    found = page.xpath("//*[@id='mw-content-text']") or [
        each
        for each in page.find_class("mw-parser-output")[:5]
        if 2 * len(markup.text_of(each)) > len(markup.text_of(page))
    ]
    return found[0] if found else None


def _linked(page: Element, relation: str) -> str:
    return str(page.xpath("string(//head/link[@rel=$relation]/@href)", relation=relation))


def _article(page: Element, notes: Notes) -> list[Block]:
    marks = [e for e in page.iter() if e.tag == "h1" or _BODIES & markup.names_of(e)]
    wrappers = {wrapper for mark in marks[:3] for wrapper in mark.iterancestors()}
    removed = markup.remove(page, lambda element: _is_comments(element, wrappers))
    plain, linked = _sizes(page)
    title = next(iter(page.xpath("(//article | //main)//h1") or page.iter("h1")), None)
    heading = [] if title is None else markup.blocks_of(title)[:1]

    def is_furniture(element: Element) -> bool:
        if element.tag in _TAGS:
            return plain[element] <= 0.9 * plain[page]  # more than that, and it was never closed
        if element.tag in markup.LEVELS or 2 * plain[element] > plain[root]:
            return False
        if element.tag == "header" or "header" in markup.names_of(element):
            return not any(each.tag in ("article", "section") for each in element.iterancestors())
        if element.tag in _LISTS and linked[element] > 2 * plain[element]:
            return element.tag != "p" or not _SENTENCE_END.search(markup.text_of(element))
        return any(map(_NAMES.search, markup.names_of(element)))

    root = _marked_article(page, plain)
    removed += markup.remove(root, is_furniture)
    blocks = markup.blocks_of(root)
    if root is not page:
        shown = {block.text for block in heading}
        markup.remove(page, lambda element: element is root)
        removed += [block.text for block in markup.blocks_of(page) if block.text not in shown]
    for words in sorted(removed, key=len, reverse=True):
        what = gettext("Menus, notices and other parts of the page were left out")
        notes.add(what, quoted(words))
    has_title = any(block.level == 1 for block in blocks) or (blocks and blocks[0].level)
    return blocks if has_title or not blocks else heading + blocks


def _is_comments(element: Element, wrappers: set[Element]) -> bool:
    """Tells readers' comments from a wrapper of the page with a class like has-comments."""
    return (
        element.tag not in ("body", "main", "article", *markup.LEVELS)
        and any(map(_COMMENTS.search, markup.names_of(element)))
        and element not in wrappers
    )


def _sizes(page: Element) -> tuple[dict[Element, int], dict[Element, int]]:
    """Counts the characters in each element: those outside links, and those inside."""
    plain, linked = dict[Element, int](), dict[Element, int]()
    for element in reversed(list(page.iter())):
        texts = (element.text, *(child.tail for child in element))
        size = sum(len(text.strip()) for text in texts if text) + sum(
            map(plain.__getitem__, element)
        )
        links = sum(map(linked.__getitem__, element))
        is_link = element.tag == "a" and element.get("href")
        plain[element], linked[element] = (0, size + links) if is_link else (size, links)
    return plain, linked


def _marked_article(page: Element, plain: dict[Element, int]) -> Element:
    """Returns the part that the page calls its article, if one alone holds much of its text."""
    elements = list(page.iter())
    for found in (
        [e for e in elements if e.get("itemprop") == "articleBody" or _BODIES & markup.names_of(e)],
        [e for e in elements if e.tag == "article"],
        [e for e in elements if e.tag == "main" or e.get("role") == "main"],
    ):
        largest = max(found, key=plain.__getitem__, default=None)
        if largest is not None and 4 * plain[largest] > plain[page]:
            related = {*largest.iter(), *largest.iterancestors()}
            if all(e in related or 4 * plain[e] < plain[largest] for e in found):
                return largest
    return page
