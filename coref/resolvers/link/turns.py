"""Finds what is spoken in a text.

Speech is in quotation marks, follows a speaker's dash ("मोहन बोला—") or label ("মোহন।"), or is the
clause after a verb of saying ("उसने कहा कि").
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from coref.languages import Language
from coref.text import Text

_OPENING, _CLOSING, _STRAIGHT = frozenset("“‘"), frozenset("”’"), frozenset("\"'")
_QUOTES = _OPENING | _STRAIGHT
_MIRRORED = dict(zip("“”‘’", "”“’‘", strict=True))
_DASHES = frozenset(["—", "–", "-", "--", "---", ":"])
_AFTER_A_LABEL = _DASHES - {"-"} | {"।"}
_LONGEST_QUOTATION = 300  # in tokens
_LONGEST_SPEECH = 12  # in sentences, where no mark closes it
_LONGEST_LABEL = 2
_VERB_TO_SPEECH = 4


class Turn(NamedTuple):
    """One speaker's words, which narration may interrupt, as runs of tokens.

    `frame` is the narration that says who speaks, before the words or after them. It may be empty.
    A turn `answers` if it comes straight after another, and both are direct speech.
    """

    stretches: tuple[range, ...]
    frame: range
    answers: bool


@lru_cache(maxsize=8)
def turns_in(text: Text, language: Language) -> list[Turn]:
    stretches, words = list(_stretches(text, language)), text.normalized
    turns: list[Turn] = []
    for stretch, following in pairwise([*stretches, range(len(words), len(words))]):
        last = turns[-1] if turns else Turn((range(0),), range(0), False)
        reached, sentence = last.stretches[-1].stop, text.sentence_of[stretch.start]
        interrupted = (last.frame.start, last.frame.stop) == (reached, stretch.start)
        if turns and interrupted and _runs_on(text, stretch.start):
            turns[-1] = last._replace(stretches=(*last.stretches, stretch))
            continue
        # A label such as "মোহন।" is a sentence of its own, whose last mark opens the speech.
        frame = range(max(text.sentence_tokens[sentence].start, reached), stretch.start)
        direct = language.complementizers.isdisjoint(
            (words[stretch.start], words[last.stretches[0].start])
        )
        close = sentence - text.sentence_of[max(reached, last.frame.stop) - 1] <= 1
        frame = frame or _frame_after(text, language, stretch, following.start)
        turns.append(Turn((stretch,), frame, bool(turns) and direct and close))
    return turns


def _runs_on(text: Text, token: int) -> bool:
    """Says whether the token is in the same paragraph as the one before it."""
    sentence = text.sentence_of[token]
    return sentence == text.sentence_of[token - 1] or not text.starts_paragraph(sentence)


def _frame_after(text: Text, language: Language, stretch: range, next_speech: int) -> range:
    """Finds the narration after a quotation that names its speaker: “…,” मोहन ने कहा।"""
    if stretch.stop < next_speech and _runs_on(text, stretch.stop):
        end = text.sentence_tokens[text.sentence_of[stretch.stop]].stop
        frame = range(stretch.stop, min(end, next_speech))
        says = not language.speech_verbs.isdisjoint(text.normalized[frame.start : frame.stop])
        if says and (end <= next_speech or text.normalized[stretch.stop - 2] == ","):
            return frame
    return range(0)


def _stretches(text: Text, language: Language) -> Iterator[range]:
    """Finds the stretches of speech. Each begins with the mark or word that opens it."""
    words, labels = _as_left_to_right(text, language), _labels(text)
    starters = _QUOTES | _DASHES | language.complementizers
    reached = 0
    for start, word in enumerate(words):
        if start < reached or not (word in starters or start in labels):
            continue
        sentence = text.sentence_tokens[text.sentence_of[start]]
        lead = words[max(sentence.start, start - _VERB_TO_SPEECH) : start]
        said = not language.speech_verbs.isdisjoint(lead)
        if word in _QUOTES:
            stop = _end_of_quotation(text, words, start)
            # A few words in quotation marks are a title or a nickname, unless they end a clause.
            if stop - start < 6 and not said and words[stop - 2][:1].isalnum():
                reached = stop
                continue
        elif word in language.complementizers:
            stop = sentence.stop if said else start
        elif not _QUOTES.isdisjoint(words[start + 1 : start + 2]):
            continue
        elif start in labels or (said and (word != "-" or lead[-1] in language.speech_verbs)):
            stop = _end_of_paragraph(text, start)
        else:
            continue
        if stop > start:
            reached = stop
            yield range(start, stop)


def _as_left_to_right(text: Text, language: Language) -> Sequence[str]:
    """Gives the words, with the curly marks swapped if quotations open with ” as in Urdu."""
    words = text.normalized
    first = next((word for word in words if word in _MIRRORED), "")
    if language.direction == "rtl" and first in _CLOSING:
        return [_MIRRORED.get(word, word) for word in words]
    return words


def label_sentences(text: Text) -> set[int]:
    """Gives the sentences that only name the next speaker, as "মোহন।" does."""
    sentences = {text.sentence_of[mark]: mark for mark in _labels(text)}
    return {n for n, mark in sentences.items() if text.sentence_tokens[n].stop == mark + 1}


def _labels(text: Text) -> set[int]:
    """Finds the marks after speakers' names: a long dash, or any mark if the name recurs."""
    words, found = text.normalized, {}
    for number, sentence in enumerate(text.sentence_tokens):
        marks = (t for t in sentence[: _LONGEST_LABEL + 1] if not words[t][:1].isalnum())
        mark = next(marks, sentence.start)
        marked = sentence.start < mark < len(words) - 1 and words[mark] in _AFTER_A_LABEL
        if marked and text.starts_paragraph(number) and _runs_on(text, mark + 1):
            found[mark] = words[sentence.start : mark + 1]
    times = Counter(found.values())
    return {mark for mark, label in found.items() if label[-1] == "—" or times[label] > 1}


def _end_of_quotation(text: Text, words: Sequence[str], start: int) -> int:
    """Finds where a quotation ends, or returns `start` if it has no end.

    A quotation that is left open ends where a paragraph opens the next.
    """
    closers = _CLOSING if words[start] in _OPENING else _CLOSING | {words[start]}
    if words[start] == "“":  # a lone ’ inside it marks an elided vowel in Bengali
        closers -= {"’"}
    for token in range(start + 1, min(len(words), start + _LONGEST_QUOTATION)):
        if words[token] in _QUOTES and not _runs_on(text, token):
            return token
        if words[token] in closers:
            return token + 1
    return start


def _end_of_paragraph(text: Text, token: int) -> int:
    first = text.sentence_of[token]
    last = min(len(text.sentences), first + _LONGEST_SPEECH)
    following = next((n for n in range(first + 1, last) if text.starts_paragraph(n)), last)
    return text.sentence_tokens[following - 1].stop
