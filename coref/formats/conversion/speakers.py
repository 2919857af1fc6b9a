"""Speakers as strings, for formats whose speech cannot point at an entity.

Paatra writes the canonical mention and the entity's number in the file: `मीरा#3`. Other programs
can compare or show that. Each speech of an unknown speaker has a string of its own, such as `?2`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import regex

from coref.annotation import Annotation, Kind, Mention, Spans, Speech
from coref.document import Document
from coref.formats.conversion.speech import speech_by_stretch
from coref.formats.notes import Notes, quoted
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.text import Span, wording
from coref.translation import gettext

NOBODY = "-"

_BLANK = ("", NOBODY, "_", "*")
_UNKNOWN = regex.compile(r"\?[0-9]+")
_NUMBERED = regex.compile(r"(?s)(.*)#([0-9]{1,9})")
_SPACE = regex.compile(r"[\s\x1c-\x1f_]+")
_LONGEST = 60

# The spans of a speech, with the strings for its speaker and its addressee.
Turn = tuple[Spans, str, str]


def labels_of(annotation: Annotation, content: str, numbers: Mapping[str, int]) -> dict[str, str]:
    """Gives the string for each entity that speaks or is spoken to."""
    entities = (annotation.entity[k] for speech in annotation.speeches for k in speech.entity_ids)
    return {
        one.id: f"{_spelled(annotation.mention[one.canonical], content)}#{numbers[one.id]}"
        for one in entities
    }


def roles_by_token(
    document: Document, numbers: Mapping[str, int], notes: Notes
) -> tuple[list[str], list[str]]:
    """Gives each token's speaker, and each token's addressee."""
    tokens, annotation = document.text.tokens, document.annotation
    labels = labels_of(annotation, document.text.content, numbers)
    unknown = {speech.id: f"?{n}" for n, speech in enumerate(annotation.speeches, start=1)}
    speakers, addressees = [NOBODY] * len(tokens), [NOBODY] * len(tokens)
    for index, speech in speech_by_stretch(document, tokens, notes).items():
        speakers[index] = labels[speech.speaker] if speech.speaker else unknown[speech.id]
        addressees[index] = labels[speech.addressee] if speech.addressee else NOBODY
    return speakers, addressees


def turns_of(roles: Iterable[tuple[Span, str, str]]) -> list[Turn]:
    """Joins the tokens in a row that have the same speaker and addressee."""
    turns: list[Turn] = []
    for (speaker, addressee), group in groupby(roles, key=lambda token: token[1:]):
        spans = [span for span, *_ in group]
        if speaker not in _BLANK or addressee not in _BLANK:
            turns.append(((Span(spans[0].start, spans[-1].end),), speaker, addressee))
    return turns


def with_turns(
    document: Document, turns: Sequence[Turn], entities: Mapping[str, str], notes: Notes
) -> Document:
    """Adds the turns as speech. `entities` are the ids of entities by their numbers in the file."""
    if not turns:
        return document
    named = _Named(document, entities)
    whole = (Span(document.text.tokens[0].start, document.text.tokens[-1].end),)
    speeches = []
    for number, (spans, *labels) in enumerate(turns, start=1):
        speaker, addressee = map(named.entity, labels)
        strangers = [
            label
            for label, key in zip(labels, (speaker, addressee), strict=True)
            if not (key or label in _BLANK or _UNKNOWN.fullmatch(label))
        ]
        if strangers and spans == whole and not (speaker or addressee):  # an author, or a filler
            what = gettext("The speaker of a whole document was left out, as it is no entity")
            notes.add(what, quoted(strangers[0]))
            continue
        for label in strangers:
            what = gettext("Speech was kept without a speaker or addressee that names no entity")
            notes.add(what, quoted(label))
        speeches.append(Speech(f"s{number}", spans, speaker, addressee))
    return replace(document, annotation=document.annotation.updated(speeches=speeches))


class _Named:
    """Finds the entity that a string names: by its number, or as the only one with those words."""

    def __init__(self, document: Document, entities: Mapping[str, str]) -> None:
        self._content, self._language = document.text.content, language_for(document.language)
        self._entities = entities
        self._found: dict[str, str | None] = dict.fromkeys(_BLANK)
        self._mentions: dict[str, list[Mention]] = defaultdict(list)
        for mention in document.annotation.mentions:
            self._mentions[_letters(wording(self._content, mention.spans))].append(mention)

    def entity(self, label: str) -> str | None:
        if label not in self._found:
            self._found[label] = self._find(label)
        return self._found[label]

    def _find(self, label: str) -> str | None:
        numbered = _NUMBERED.fullmatch(label)
        name = _letters(numbered[1] if numbered else label)
        mentions = self._mentions.get(name, [])
        meant = self._entities.get(numbered[2]) if numbered else None
        if any(mention.entity == meant for mention in mentions):
            return meant
        if len(name) < 2 or name.casefold() == "speaker":  # as in OntoNotes: A, Speaker#1
            return None
        alike = {
            mention.entity
            for mention in mentions
            if kind_of(mention, self._content, self._language) is not Kind.PRONOUN
        }
        return alike.pop() if len(alike) == 1 else None


def _spelled(mention: Mention, content: str) -> str:
    return _SPACE.sub("_", wording(content, mention.spans))[:_LONGEST]


def _letters(words: str) -> str:
    return _SPACE.sub("", words)[: _LONGEST // 2]
