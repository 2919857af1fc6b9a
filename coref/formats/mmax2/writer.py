"""Writes an MMAX2 project: each document's words, sentences and coreference."""

from collections.abc import Iterable, Iterator
from html import escape

import regex

from coref.annotation import Mention
from coref.document import Document
from coref.formats.conversion.details import details_of, is_detail
from coref.formats.conversion.labels import names_chain
from coref.formats.conversion.names import stored
from coref.formats.conversion.speech import nearest_mention, note_widened
from coref.formats.io.output import File
from coref.formats.mmax2 import configuration
from coref.formats.mmax2.configuration import CHAIN, DECLARATION, MEMBERS, TYPE
from coref.formats.mmax2.scheme import CANONICAL, HEAD, SPEECH, STRUCTURE
from coref.formats.notes import Notes, quoted
from coref.translation import gettext

_NOT_XML = regex.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NAME = regex.compile(r"(?!(?i:xml))[A-Za-z_][A-Za-z0-9_.-]*")
_BREAKS = {code: f"&#{code};" for code in b"\t\n\r"}  # which an attribute would read as spaces
_RESERVED = (*STRUCTURE, CHAIN, MEMBERS, TYPE, CANONICAL, HEAD)


def write(documents: Iterable[tuple[str, Document]], notes: Notes) -> Iterator[File]:
    fields: set[str] = set()
    spoken: dict[str, bool] = {}
    for stem, document in documents:
        words = f"<words>{_escaped(stem, notes)}_words.xml</words>"
        project = ("<mmax_project>", words, "<keyactions/>", "<gestures/>", "</mmax_project>")
        yield _file(f"{stem}.mmax", project)
        yield _file(f"Basedata/{stem}_words.xml", _words(document, notes))
        sentences = ({"span": _span(tokens)} for tokens in document.text.sentence_tokens)
        markables = list(_markables(document, notes))
        fields.update(name for markable in markables for name in markable)
        for level, rows in (("coref", markables), ("sentence", sentences)):
            yield _file(f"Markables/{stem}_{level}_level.xml", _level(level, rows, notes))
        spoken[stem] = bool(document.annotation.speeches)
        if spoken[stem]:
            speeches = _speeches(document, notes)
            yield _file(f"Markables/{stem}_{SPEECH}_level.xml", _level(SPEECH, speeches, notes))
    # MMAX2 wants each level of the project for every document.
    has_speech = any(spoken.values())
    for stem in (stem for stem, has in spoken.items() if has_speech and not has):
        yield _file(f"Markables/{stem}_{SPEECH}_level.xml", _level(SPEECH, (), notes))
    yield from configuration.files(sorted(fields.difference(_RESERVED)), has_speech)


def _file(path: str, lines: Iterable[str]) -> File:
    return File(path, "".join(f"{line}\n" for line in (DECLARATION, *lines)))


def _words(document: Document, notes: Notes) -> Iterator[str]:
    yield '<!DOCTYPE words SYSTEM "words.dtd">'
    yield "<words>"
    for number, word in enumerate(document.text.words, start=1):
        yield f'<word id="word_{number}">{_escaped(word, notes)}</word>'
    yield "</words>"


def _level(name: str, markables: Iterable[dict[str, str]], notes: Notes) -> Iterator[str]:
    yield '<!DOCTYPE markables SYSTEM "markables.dtd">'
    yield f'<markables xmlns="www.eml.org/NameSpaces/{name}">'
    for number, attributes in enumerate(markables, start=1):
        listed = " ".join(f'{key}="{_escaped(value, notes)}"' for key, value in attributes.items())
        yield f'<markable id="markable_{number}" {listed} mmax_level="{name}"/>'
    yield "</markables>"


def _markables(document: Document, notes: Notes) -> Iterator[dict[str, str]]:
    text, annotation = document.text, document.annotation
    ids = {m.id: f"markable_{n}" for n, m in enumerate(annotation.mentions, start=1)}
    sets = {key: f"set_{n}" for n, key in enumerate(annotation.chains, start=1)}
    for mention in annotation.mentions:
        entity, chain = annotation.entity[mention.entity], annotation.chains[mention.entity]
        members = entity.members if mention is chain[0] else ()
        head = text.tokens_in(mention.head) if mention.head else None
        yield {
            "span": ",".join(_span(text.tokens_in(span)) for span in mention.spans),
            CHAIN: sets[entity.id] if len(chain) > 1 else "empty",
            TYPE: entity.type or "",
            CANONICAL: "yes" if entity.canonical == mention.id else "no",
            MEMBERS: ";".join(ids[annotation.chains[key][0].id] for key in members) or "empty",
            HEAD: _span(head) if head else "",
            **dict(_fields(mention, notes)),
            **{stored(name): value for name, value in details_of(mention, annotation).items()},
        }


def _speeches(document: Document, notes: Notes) -> Iterator[dict[str, str]]:
    text, annotation = document.text, document.annotation
    ids = {m.id: f"coref:markable_{n}" for n, m in enumerate(annotation.mentions, start=1)}
    for speech in annotation.speeches:
        runs = [text.tokens_in(span) for span in speech.spans]
        if tuple((text.tokens[r[0]].start, text.tokens[r[-1]].end) for r in runs) != speech.spans:
            note_widened(document, notes)
        markable = {"span": ",".join(map(_span, runs))}
        for role in speech.entity_fields:
            chain = annotation.chains.get(getattr(speech, role))
            markable[role] = ids[nearest_mention(chain, speech).id] if chain else "empty"
        yield markable


def _fields(mention: Mention, notes: Notes) -> Iterator[tuple[str, str]]:
    for name, value in mention.fields.items():
        reserved = name in _RESERVED or names_chain(name) or is_detail(name)
        if _NAME.fullmatch(name) and not reserved:
            yield name, value
        else:
            notes.add(
                gettext("A field was left out, as it cannot be an MMAX2 attribute"), quoted(name)
            )


def _span(tokens: range) -> str:
    return "..".join(dict.fromkeys(f"word_{index + 1}" for index in (tokens[0], tokens[-1])))


def _escaped(text: str, notes: Notes) -> str:
    if _NOT_XML.search(text):
        notes.add(gettext("A control character, which XML cannot hold, was replaced with “�”"))
    return escape(_NOT_XML.sub("\ufffd", text)).translate(_BREAKS)
