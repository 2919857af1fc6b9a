"""The format of an answer, which has a line for each sentence and needs no offsets.

    1 [sita>mohan] सीता=sita:P; मोहन=mohan:P; मैं=sita; घर=L
    2 वह#1=mohan; वह#2=sita

A fault is a sentence for the model, so it is not translated.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from coref.annotation import Annotation
from coref.annotation.scheme import Scheme
from coref.annotation.speech import by_sentence
from coref.text import Span, Text
from coref.text.normalization import normalize

_THOUGHTS = regex.compile(r"(?s)^.*</think>|^\s*<think>.*")
_LINE = regex.compile(r"[\s*`>-]*+(\d{1,7})(?=\D|$)[*.):]*+(?:\s|$|(?=\[))(.*)")
_ROLES = regex.compile(r"\[([^\[\]>=]{0,60})(?:>([^\[\]>=]{0,60}))?\]")
_ITEM = regex.compile(r"(.+?)(?:\s?#(\d{1,4}))?\s?=\s?([^=:]{1,60}?)(?:\s?:\s?([^=]{1,60}))?")
_NOBODY = ("", "?", "-")
_LONGEST_LINE = 20_000
_LONGEST_ITEM = 400


class Found(NamedTuple):
    """A mention. One with no `entity` is a singleton."""

    span: Span
    entity: str | None
    type: str


class Said(NamedTuple):
    """A sentence of direct speech."""

    sentence: int
    speaker: str
    addressee: str | None


@dataclass
class Checked:
    """What fits the text, and by sentence a fault for each thing that does not."""

    mentions: list[Found] = field(default_factory=list)
    speeches: list[Said] = field(default_factory=list)
    faults: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))


class _Item(NamedTuple):
    written: str
    phrase: str
    occurrence: int | None
    entity: str | None
    type: str | None


def type_codes(scheme: Scheme) -> dict[str, str]:
    """Gives the name of each type that is offered, by a short code: its key, where it has one."""
    codes: dict[str, str] = {}
    for number, name in enumerate(scheme.offered, start=1):
        key = scheme.type[name].key.upper()
        codes[key if key.isalpha() and key not in codes else f"T{number}"] = name
    return codes


def numbered(text: Text, sentences: Sequence[int], first: int | None = None) -> str:
    """Writes sentences with their tokens apart, numbered as in the text or from `first`."""
    numbers = [n + 1 for n in sentences] if first is None else range(first, first + len(sentences))
    return "\n".join(f"{n} {spaced(text, s)}" for n, s in zip(numbers, sentences, strict=True))


def spaced(text: Text, sentence: int) -> str:
    return _spaced(text, text.sentence_tokens[sentence])


def lines_in(content: str, sentences: range) -> dict[int, str]:
    """Finds the line of each sentence. Of two the last counts, as a model may repeat the text."""
    found = map(_LINE.fullmatch, without_thoughts(content).splitlines())
    lines = {int(one[1]) - 1: " ".join(one[2][:_LONGEST_LINE].split()) for one in found if one}
    return {number: lines[number].strip("`") for number in sentences if number in lines}


def without_thoughts(content: str) -> str:
    return _THOUGHTS.sub("", content)


def check(
    lines: Mapping[int, str],
    text: Text,
    sentences: range,
    known: Mapping[str, str],
    scheme: Scheme,
    speakers: bool,
) -> Checked:
    """Aligns the lines to the text. `known` has the type of each entity so far."""
    checked, types, roles, items = Checked(), dict(known), {}, {}
    codes = type_codes(scheme)
    names = {scheme.label(name).casefold(): name for name in scheme.offered}
    names |= {code.casefold(): name for code, name in codes.items()}
    for number in sentences:
        if number not in lines:
            checked.faults[number].append("Its line is missing.")
            continue
        line = lines[number]
        if bracket := _ROLES.match(line):
            roles[number] = [(one or "").strip().casefold() for one in bracket.groups()]
            line = line[bracket.end() :]
        items[number] = list(_items(line, codes, names, types, checked.faults[number]))
    for number, listed in items.items():
        faults = checked.faults[number]
        for item, span in _aligned(listed, text, number, faults):
            if type_ := item.type or types.get(item.entity or ""):
                checked.mentions.append(Found(span, item.entity, type_))
            else:
                faults.append(f"“{item.written}”: the entity has no type. Give it once.")
    mentioned = {*known, *(one.entity for one in checked.mentions)}
    for number, both in roles.items() if speakers else ():
        for label in both:
            if label not in mentioned and label not in _NOBODY:
                checked.faults[number].append(f"“{label}” in the brackets has no mention.")
        speaker, addressee = (label if label in mentioned else None for label in both)
        if speaker:
            checked.speeches.append(Said(number, speaker, addressee))
    checked.faults = {n: faults for n, faults in sorted(checked.faults.items()) if faults}
    return checked


def write(
    annotation: Annotation, text: Text, sentences: range, scheme: Scheme, speakers: bool
) -> str | None:
    """Writes the right answer for some sentences, numbered from 1, unless it cannot be said."""
    code_of = {name: code for code, name in type_codes(scheme).items()}
    labels: dict[str | None, str] = {}
    lines: dict[int, list[str]] = {number: [] for number in sentences}
    speech = by_sentence(annotation, text) if speakers else {}
    in_speech = {key for n in sentences if n in speech for key in speech[n].entity_ids}
    for mention in annotation.mentions:
        tokens = text.tokens_in(mention.spans[0])
        if not tokens or (number := text.sentence_of[tokens[0]]) not in sentences:
            continue
        phrase, code = _spaced(text, tokens), code_of.get(annotation.type_of(mention) or "")
        places = _occurrences(_squeezed(phrase), text, number)
        if not code or mention.spans[0] not in places or len(mention.spans) > 1:
            return None
        if len(places) > 1:
            phrase += f"#{places.index(mention.spans[0]) + 1}"
        if mention.entity in labels:
            code = labels[mention.entity]
        elif len(annotation.chains[mention.entity]) > 1 or mention.entity in in_speech:
            labels[mention.entity] = f"x{len(labels) + 1}"
            code = f"{labels[mention.entity]}:{code}"
        lines[number].append(f"{phrase}={code}")
    written = []
    for place, (number, listed) in enumerate(lines.items(), start=1):
        roles = ""
        if said := speech.get(number):
            roles = f"[{labels.get(said.speaker, '?')}>{labels.get(said.addressee, '?')}] "
        written.append(f"{place} {roles}{'; '.join(listed) or '-'}")
    return "\n".join(written)


def _items(
    line: str,
    codes: Mapping[str, str],
    names: Mapping[str, str],
    types: dict[str, str],
    faults: list[str],
) -> Iterator[_Item]:
    """Reads a line's mentions, and adds the types of new entities to `types`."""
    for written in (one for part in line.split(";") if (one := part.strip()) not in _NOBODY):
        parts = len(written) <= _LONGEST_ITEM and _ITEM.fullmatch(written)
        if not parts:
            faults.append(f"“{written[:60]}” is not like words=entity or words=entity:TYPE.")
            continue
        phrase, occurrence, target, code = parts.groups()
        entity, place = (
            target.casefold(),
            (_squeezed(phrase), int(occurrence) if occurrence else None),
        )
        if code is None:
            is_type = target in codes or (entity in names and entity not in types)
            yield _Item(written, *place, *((None, names[entity]) if is_type else (entity, None)))
        elif (type_ := names.get(code.casefold())) is None:
            faults.append(f"“{written}”: the types are {', '.join(codes)}.")
        elif types.setdefault(entity, type_) != type_:
            faults.append(f"“{written}”: the entity already has another type.")
        else:
            yield _Item(written, *place, entity, None)


def _aligned(
    items: Sequence[_Item], text: Text, sentence: int, faults: list[str]
) -> Iterator[tuple[_Item, Span]]:
    """Gives each item its span. Which of several occurrences was meant is never guessed."""
    places = {one.phrase: _occurrences(one.phrase, text, sentence) for one in items}
    every = {span for spans in places.values() for span in spans}
    picked = {(one.phrase, one.occurrence) for one in items}
    unnumbered = Counter(one.phrase for one in items if one.occurrence is None)
    free: dict[str, list[Span]] = {}
    for phrase, count in unnumbered.items():
        spans = [s for n, s in enumerate(places[phrase], start=1) if (phrase, n) not in picked]
        if len(spans) > count:  # a name may also stand inside a longer one that is listed
            spans = [s for s in spans if not any(_holds(other, s) for other in every)]
            spans = spans if len(spans) == count else []
        free[phrase] = spans
    taken: list[Span] = []
    for item in items:
        spans, number = places[item.phrase], item.occurrence
        if number is None:
            span = free[item.phrase].pop(0) if free[item.phrase] else None
        else:
            span = spans[number - 1] if 0 < number <= len(spans) else None
        if not spans:
            faults.append(f"“{item.written}”: the sentence has no such whole tokens.")
        elif span is None or span in taken:
            faults.append(
                f"“{item.written}”: the words stand {len(spans)} time(s) in the sentence. "
                "List an occurrence once, and pick it with #n."
            )
        elif any(_crosses(span, other) or _crosses(other, span) for other in taken):
            faults.append(f"“{item.written}” partly overlaps another mention.")
        else:
            taken.append(span)
            yield item, span


def _occurrences(phrase: str, text: Text, sentence: int) -> list[Span]:
    """Finds the runs of whole tokens that spell a phrase, however it is spaced."""
    tokens, found = text.sentence_tokens[sentence], []
    for first in tokens:
        spelt = ""
        for last in range(first, tokens.stop):
            spelt += _squeezed(text.words[last])
            if not spelt or not phrase.startswith(spelt):
                break
            if spelt == phrase:
                found.append(Span(text.tokens[first].start, text.tokens[last].end))
                break
    return found


def _squeezed(words: str) -> str:
    return "".join(map(normalize, words.split()))


def _spaced(text: Text, tokens: range) -> str:
    return " ".join(part for token in tokens for part in text.words[token].split())


def _holds(outer: Span, inner: Span) -> bool:
    return outer != inner and outer.start <= inner.start and inner.end <= outer.end


def _crosses(first: Span, second: Span) -> bool:
    return first.start < second.start < first.end < second.end
