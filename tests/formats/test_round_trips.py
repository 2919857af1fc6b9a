"""What a format holds comes back, and what it does not is reported."""

import logging
from io import StringIO
from unittest.mock import patch

import pytest
import udapi
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from udapi.block.read.conllu import Conllu

from coref import formats
from coref.formats.conversion.alignment import moved
from coref.formats.conversion.capabilities import EVERYTHING, Holds
from coref.formats.notes import Notes
from tests.formats.strategies import documents
from tests.support import marked

BOTH_WAYS = [entry for entry in formats.WRITABLE if not entry.is_raw]
each_format = pytest.mark.parametrize("target", BOTH_WAYS, ids=lambda target: target.name)
quickly = settings(max_examples=settings().max_examples // 2)


def content_of(annotation, holds):
    def spans(key):
        return frozenset(mention.spans for mention in annotation.chains[key])

    return {
        spans(entity.id): (
            Holds.TYPES in holds and entity.type,
            Holds.CANONICAL in holds and annotation.mention[entity.canonical].spans,
            Holds.MEMBERS in holds and set(map(spans, entity.members)),
            Holds.NAMES in holds and entity.name,
            Holds.CHARACTERS in holds and entity.character,
            Holds.ATTRIBUTES in holds and (entity.attributes, [m.attributes for m in chain]),
            Holds.NOTES in holds and [(m.note, m.unsure) for m in chain],
        )
        for entity in annotation.entities
        for chain in [annotation.chains[entity.id]]
    }


def speech_of(annotation, text, roles):
    """Who speaks each token, and to whom, by their first mentions."""
    first = {key: chain[0].spans for key, chain in annotation.chains.items()}
    return {
        token: [first.get(getattr(speech, role)) for role in roles]
        for speech in annotation.speeches
        for span in speech.spans
        for token in text.tokens_in(span)
    }


def round_trip(document, target):
    """The annotation as it comes back, on the text that went out, and all that was reported."""
    writing = formats.write([document], target)
    reading = formats.read(writing.data, target, "again", "en")
    [again] = reading.documents
    again.validate()
    return again, moved(again, document.text.content, Notes()), writing.notes + reading.notes


@each_format
@quickly
@given(data=st.data())
def test_what_a_format_holds_survives(target, data):
    document = data.draw(documents(target.holds))
    again, annotation, notes = round_trip(document, target)
    assume(not any("crosses another of its own entity" in note for note in notes))
    assert content_of(annotation, target.holds) == content_of(document.annotation, target.holds)
    roles = ["speaker"] + ["addressee"] * (target.name != "conll2012")
    if target.name != "corefud" or not any(note.startswith("Speech was") for note in notes):
        text = document.text
        assert speech_of(annotation, text, roles) == speech_of(document.annotation, text, roles)
    if Holds.TOKENS in target.holds and not any("was split" in note for note in notes):
        assert again.text.words == document.text.words
        if not any("were joined" in note for note in notes):
            assert again.text.sentence_of == document.text.sentence_of


@each_format
@quickly
@given(document=documents(EVERYTHING))
def test_no_mention_is_lost_or_moved_without_a_note(target, document):
    _, annotation, notes = round_trip(document, target)
    if content_of(annotation, Holds(0)) != content_of(document.annotation, Holds(0)):
        assert any("mention" in note and "no place for" not in note for note in notes)


@quickly
@given(st.lists(documents(EVERYTHING), min_size=1, max_size=2))
def test_udapi_reads_the_same_entities_without_a_warning(written):
    corefud = formats.FORMATS["corefud"]
    data = formats.write(written, corefud).data
    warned, handler = [], logging.Handler(logging.WARNING)
    handler.emit = warned.append
    logging.root.addHandler(handler)
    try:
        theirs = udapi.Document()
        with patch("gc.collect"):  # which udapi calls for each file, and is slow
            Conllu(filehandle=StringIO(data.decode()), strict=True).apply_on_document(theirs)
        sizes = sorted(len(entity.mentions) for entity in theirs.coref_entities)
    finally:
        logging.root.removeHandler(handler)
    ours = formats.read(data, corefud, "x").documents
    assert [record.getMessage() for record in warned] == []
    assert sizes == sorted(len(chain) for d in ours for chain in d.annotation.chains.values())


@pytest.mark.parametrize("target", formats.WRITABLE, ids=lambda target: target.name)
def test_the_same_documents_give_the_same_bytes_at_any_time(target, monkeypatch):
    stories = [marked("[मीरा|P:m] आई। [वह|P:m] हँसी।")] * 2
    first = formats.write(stories, target).data
    monkeypatch.setattr("time.time", lambda: 2e9)
    assert formats.write(stories, target).data == first
