"""Reads an EPUB 2 or 3: a document for each chapter, in the order of the spine."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

import regex

from coref.errors import InputError
from coref.formats.io import limits, zips
from coref.formats.io.files import InMemory
from coref.formats.io.output import UniqueNames
from coref.formats.io.source import Source
from coref.formats.mmax2.elements import Element, elements_of
from coref.formats.notes import Notes
from coref.formats.prose import Block, Prose, has_words, markup, prose_of
from coref.formats.prose.chapters import title_of
from coref.translation import gettext

_PAPERWORK = {"cover", "title-page", "titlepage", "title_page", "toc", "nav", "copyright-page"}
_FOOTNOTES = {
    f"{prefix}{name}"
    for prefix in ("", "doc-")
    for name in ("noteref", "footnote", "footnotes", "endnote", "endnotes", "rearnote")
} | {"reference", "references", "footnote-ref"}
_PAGE_NUMBERS = {"pagebreak", "doc-pagebreak", "pagenum"}
_CONTINUED = regex.compile(r"_split_\d+\.\w+$")  # calibre cuts a long file so
_DESCRIPTORS = {"source": "source", "rights": "licence", "creator": "author"}


class _Entry(NamedTuple):
    """A line of the table of contents."""

    anchor: str
    label: str
    depth: int


@dataclass
class _Chapter:
    title: str
    blocks: list[Block]


def read(source: Source, notes: Notes) -> Prose:
    files = zips.unpack(source.data(), source.allowance)
    package = _Package.within(files)
    chapters = _chapters(package, notes)
    limits.check_documents(len(chapters))
    if not chapters:
        raise InputError(
            gettext(
                "The book has no text. If its pages are pictures, read them with an OCR program "
                "first."
            )
        )
    book, unique = package.stated("title") or source.name, UniqueNames()
    metadata = {key: package.stated(tag) for tag, key in _DESCRIPTORS.items()}
    if len(chapters) == 1:
        return prose_of(chapters[0].blocks, replace(source, name=title_of(book, "")), **metadata)
    documents = []
    for position, chapter in enumerate(chapters, start=1):
        name = unique(title_of(book, chapter.title or str(position)))
        documents += prose_of(chapter.blocks, replace(source, name=name), **metadata).documents
    return Prose(documents, book=book)


@dataclass(frozen=True)
class _Package:
    files: InMemory
    path: str
    elements: list[Element]

    @classmethod
    def within(cls, files: InMemory) -> "_Package":
        container = files.find("META-INF/container.xml")
        for element in elements_of(files, container) if container else []:
            if path := files.find(unquote(element.attributes.get("full-path", ""))):
                return cls(files, path, elements_of(files, path))
        raise InputError(gettext("The file is damaged, or is not what its ending says."))

    def all(self, tag: str) -> list[dict[str, str]]:
        return [element.attributes for element in self.elements if element.tag == tag]

    def stated(self, tag: str) -> str:
        return next((element.text for element in self.elements if element.tag == tag), "")

    def find(self, link: str, beside: str = "") -> str | None:
        folder = posixpath.dirname(beside or self.path)
        return self.files.find(folder, unquote(link.partition("#")[0]))

    def page(self, path: str) -> markup.Element:
        try:
            return markup.parse(f"{markup.decoded(self.files.read(path))}<p>")
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def _chapters(package: _Package, notes: Notes) -> list[_Chapter]:
    contents = defaultdict(list)
    for listed, entry in _contents(package):
        contents[listed].append(entry)
    chapters: list[_Chapter] = []
    characters = 0
    for path in _spine(package, notes):
        blocks, entries = _blocks(package, path, notes), contents[path]
        characters += sum(len(block.text) for block in blocks)
        limits.check_book(characters)
        if chapters and blocks and _CONTINUED.search(path) and not (entries or blocks[0].level):
            chapters[-1].blocks += blocks
        else:
            chapters += _cut(blocks, entries)
    return _without_bare_titles(chapters, package.stated("title"))


def _spine(package: _Package, notes: Notes) -> Iterator[str]:
    items = {item.get("id"): item for item in package.all("item")}
    paperwork = {
        package.find(each.get("href", ""))
        for each in package.all("reference")
        if each.get("type") in _PAPERWORK and "#" not in each.get("href", "")
    }
    locked, seen = _locked(package), set()
    for reference in package.all("itemref"):
        item = items.get(reference.get("idref"), {})
        path = package.find(item.get("href", ""))
        if path is None:
            missing = item.get("href") or reference.get("idref", "")
            notes.add(gettext("A part that the book lists is missing from the file"), missing)
        elif path in locked:
            raise InputError(
                gettext("The book is locked with DRM. Ask its publisher for a copy without it.")
            )
        elif (
            reference.get("linear") == "no"
            or "nav" in item.get("properties", "").split()
            or path in paperwork
            or posixpath.basename(path).partition(".")[0].lower() in _PAPERWORK
            or "html" not in item.get("media-type", "html")
        ):
            _note_paperwork(path, notes)
        elif path not in seen:
            seen.add(path)
            yield path


def _note_paperwork(path: str, notes: Notes) -> None:
    what = gettext("A cover, a table of contents or another page outside the story was left out")
    notes.add(what, posixpath.basename(path))


def _locked(package: _Package) -> set[str | None]:
    listing = package.files.find("META-INF/encryption.xml")
    return {
        package.files.find(unquote(element.attributes.get("URI", "")))
        for element in (elements_of(package.files, listing) if listing else [])
        if element.tag == "CipherReference"
    }


def _contents(package: _Package) -> Iterator[tuple[str | None, _Entry]]:
    """Yields the entries of EPUB 3's navigation document, or else of EPUB 2's NCX."""
    items = package.all("item")
    tables = [item for item in items if "nav" in item.get("properties", "").split()]
    tables += [item for item in items if "dtbncx" in item.get("media-type", "")]
    path = package.find(tables[0].get("href", "")) if tables else None
    if path is None:
        return
    page = package.page(path)
    navs = sorted(page.iter("nav"), key=lambda nav: "toc" not in markup.names_of(nav))
    links = [(a.get("href", ""), a, "li") for nav in navs[:1] for a in nav.iter("a")]
    for point in page.iter("navpoint"):
        if (label := point.find("navlabel")) is not None:
            links.append((point.xpath("string(content/@src)"), label, "navpoint"))
    for link, label, parent in links:
        depth = len(list(label.iterancestors(parent)))
        entry = _Entry(unquote(link.partition("#")[2]), markup.text_of(label), depth)
        yield package.find(link, path), entry


def _blocks(package: _Package, path: str, notes: Notes) -> list[Block]:
    page = package.page(path)

    def is_paperwork(element: markup.Element) -> bool:
        types = element.get("epub:type", "").split()
        return element.tag == "nav" or not _PAPERWORK.isdisjoint(types)

    if markup.remove(page, is_paperwork):
        _note_paperwork(path, notes)
    if markup.remove(page, lambda element: bool(_FOOTNOTES & markup.names_of(element))):
        notes.add(gettext("Footnotes and their marks were left out"))
    markup.remove(page, _is_page_number)
    return markup.blocks_of(page)


def _is_page_number(element: markup.Element) -> bool:
    """Tells a printed page's number from a chapter that has the class only to start a page."""
    named = _PAGE_NUMBERS & markup.names_of(element) and element.tag not in markup.LEVELS
    return bool(
        named and regex.fullmatch(r"(?i)\W*(?:pg?|page)?[\W\divxlc]*", markup.text_of(element))
    )


def _cut(blocks: list[Block], entries: list[_Entry]) -> Iterator[_Chapter]:
    """Yields a file as one chapter, or as several if the table of contents lists them as equals."""
    places = {anchor: at for at, block in enumerate(blocks) for anchor in block.anchors}
    depth = min((entry.depth for entry in entries), default=0)
    labels = {places.get(e.anchor, 0): e.label for e in reversed(entries) if e.depth == depth}
    if len(labels) == 1:
        labels = dict.fromkeys([0], *labels.values())
    for start, end in pairwise([*sorted({0, *labels}), len(blocks)]):
        part = blocks[start:end]
        if any(has_words(block.text) for block in part):
            heading = next((block.text for block in part[:3] if block.level), "")
            yield _Chapter(labels.get(start) or heading, part)


def _without_bare_titles(chapters: list[_Chapter], book: str) -> list[_Chapter]:
    """Puts a title page, or one with only "Part One", at the top of the next chapter."""

    def is_bare(blocks: list[Block]) -> bool:
        texts = [block.text for block in blocks]
        is_title_page = book in texts and not regex.search(r"(?m)[\p{STerm}৷]$", "\n".join(texts))
        return (is_title_page and len(texts) < 6) or all(block.level for block in blocks)

    kept: list[_Chapter] = []
    for chapter in chapters:
        if kept and is_bare(kept[-1].blocks):
            chapter.blocks[:0] = kept.pop().blocks
        kept.append(chapter)
    return kept
