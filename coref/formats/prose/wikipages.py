"""Finds the text of a page that MediaWiki made, as for Wikipedia and Wikisource."""

from coref.formats.notes import Notes, quoted
from coref.formats.prose import Block, markup
from coref.formats.prose.markup import Element
from coref.text.normalization import normalize
from coref.translation import gettext, gettext_noop

_LEFT_OUT = {
    gettext_noop("Footnotes and their marks were left out"): (
        "reference references reflist refbegin mw-ref mw-references-wrap inline-template"
    ),
    gettext_noop("Tables and captions were left out"): "infobox wikitable thumb gallery",
    gettext_noop("Menus, notices and other parts of the page were left out"): (
        """navbox vertical-navbox sidebar toc hatnote dablink rellink ambox metadata noprint
        sistersitebox mw-editsection catlinks printfooter coordinates error ws-noexport
        ws-header ws-pagenum pagenum headertemplate headercontainer licensecontainer"""
    ),
}
_APPENDIX_TITLES = """references, notes, see also, external links, further reading,
    सन्दर्भ, संदर्भ, इन्हें भी देखें, यह भी देखें, बाहरी कड़ियाँ, बाहरी कड़ियां, टिप्पणी,
    তথ্যসূত্র, আরও দেখুন, আরো দেখুন, বহিঃসংযোগ, আরও পড়ুন, টীকা, পাদটীকা"""
_APPENDICES = frozenset(normalize(title.strip()) for title in _APPENDIX_TITLES.split(","))


def blocks_of(content: Element, notes: Notes) -> list[Block]:
    for what, listed in _LEFT_OUT.items():
        _leave_out(content, set(listed.split()), gettext(what), notes)
    kept: list[Block] = []
    appendix = 0
    for block in markup.blocks_of(content):
        if 0 < block.level <= appendix:
            appendix = 0
        if block.level and not appendix and normalize(block.text) in _APPENDICES:
            appendix = block.level
            notes.add(gettext("A section of references or links was left out"), quoted(block.text))
        if not appendix:
            kept.append(block)
    return kept


def _leave_out(content: Element, names: set[str], what: str, notes: Notes) -> None:
    def is_unwanted(element: Element) -> bool:
        if element.tag in markup.LEVELS or "mw-headline" in element.get("class", ""):
            return False  # a heading's id is its own words
        return bool(names & markup.names_of(element)) or (
            element.tag == "figure" and "thumb" in names
        )

    if markup.remove(content, is_unwanted):
        notes.add(what)
