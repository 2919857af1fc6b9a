"""Takes a language model through a text, one request at a time.

A `Reading` holds all that has been paid for. A caller that stores it after each `step` can stop
at any point and go on later, even with another briefing.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from coref.annotation import Annotation, Entity, Mention, Speech
from coref.annotation.speech import sentence_span
from coref.errors import InputError
from coref.languages import language_for
from coref.languages.kinds import default_canonical
from coref.llm import answers, prompts
from coref.llm.answers import Checked, Found, Said
from coref.llm.client import Answer, ContextError, SlowError, Turn
from coref.llm.prompts import Briefing
from coref.text import Text
from coref.translation import gettext

Ask = Callable[[Sequence[Turn], int], Answer]

WINDOW = 300  # of the text's tokens
_SMALLEST_WHEN_SLOW = WINDOW // 4
_ROOMS_TO_THINK = (0, 4000, 12_000, 28_000)


@dataclass(frozen=True)
class Reading:
    """What was found in the first `done` sentences, and how many things were `dropped` there.

    `draft` has the lines of an answer that awaits its repair, for the sentences before `stop`.
    Windows have about `size` tokens. `thinking` is how often the limit on an answer was raised.
    """

    done: int = 0
    mentions: tuple[Found, ...] = ()
    speeches: tuple[Said, ...] = ()
    dropped: int = 0
    tokens: int = 0
    size: int = WINDOW
    thinking: int = 0
    draft: dict[int, str] = field(default_factory=dict)
    stop: int = 0

    def is_finished(self, text: Text) -> bool:
        return self.done == len(text.sentences)


def step(reading: Reading, text: Text, briefing: Briefing, ask: Ask) -> Reading:
    """Makes one request: for the next window, or for the repair of the last."""
    if reading.stop > reading.done:
        return _repaired(reading, text, briefing, ask)
    window = _window(reading, text)
    try:
        answer = ask(_turns(reading, text, briefing, window), _limit(reading, text, window))
    except (ContextError, SlowError) as error:
        tokens = _length(text, window)
        if len(window) > 1 and (isinstance(error, ContextError) or tokens > _SMALLEST_WHEN_SLOW):
            return replace(reading, size=tokens // 2)
        if tokens > WINDOW:  # a passage without sentence ends must not bar the rest
            return _without(reading, window)
        raise
    reading = replace(reading, tokens=reading.tokens + answer.tokens)
    lines = _whole_lines(answer, window)
    if answer.cut_off:
        if not lines:
            return _after_no_line(reading, text, window, answer)
        window = range(window.start, max(lines) + 1)
    checked = _check(lines, reading, text, briefing, window)
    if checked.faults:
        return replace(reading, draft=lines, stop=window.stop)
    return _with(reading, checked, window)


def annotation_of(reading: Reading, text: Text, language: str | None) -> Annotation:
    """Gives what was found, with ids in which nothing of the model's own wording is left."""
    ids: dict[str | int | None, str] = {}
    mentions, types = [], {}
    for number, one in enumerate(reading.mentions, start=1):
        key = ids.setdefault(one.entity or number, f"e{len(ids) + 1}")
        mentions.append(Mention(f"m{number}", (one.span,), key))
        types[key] = one.type
    pack = language_for(language)
    entities = (
        Entity(key, default_canonical(chain, text.content, pack).id, types[key])
        for key, chain in Annotation.of(mentions, ()).chains.items()
    )
    speeches = (
        Speech(f"s{n + 1}", (sentence_span(text, n),), ids[speaker], ids.get(addressee))
        for n, speaker, addressee in reading.speeches
    )
    return Annotation.of(mentions, entities, speeches=speeches)


def estimate(briefing: Briefing, words: int, characters: int) -> int:
    """Guesses the tokens, in and out, for so much text, if every other window needs a repair.

    A token is taken for four ASCII characters or for two others, and an answer to be as long
    as its sentences.
    """
    told = sum(1 if letter.isascii() else 2 for letter in briefing.instructions) / 4
    windows = math.ceil(words / WINDOW)
    own = characters / 2
    entities = max(windows - 1, 0) * WINDOW * 2
    return round(1.5 * (windows * told + entities + 2 * own))


def _repaired(reading: Reading, text: Text, briefing: Briefing, ask: Ask) -> Reading:
    """Sends the faults back. Lines that had none stay, and so does one whose repair is worse."""
    window, lines = range(reading.done, reading.stop), reading.draft
    before = _check(lines, reading, text, briefing, window)
    if not before.faults:
        return _with(reading, before, window)
    turns = [
        *_turns(reading, text, briefing, window),
        Turn(role="assistant", content="\n".join(f"{n + 1} {s}" for n, s in lines.items()) or "-"),
        Turn(role="user", content=prompts.repair(before.faults)),
    ]
    try:
        answer = ask(turns, _limit(reading, text, window))
    except (ContextError, SlowError):
        return _with(replace(reading, size=reading.size // 2), before, window)
    for number, line in _whole_lines(answer, window).items():
        if number in before.faults:
            after = _check(lines | {number: line}, reading, text, briefing, window)
            if len(after.mentions) >= len(before.mentions):
                lines, before = lines | {number: line}, after
    return _with(replace(reading, tokens=reading.tokens + answer.tokens), before, window)


def _after_no_line(reading: Reading, text: Text, window: range, answer: Answer) -> Reading:
    """Follows an answer that was cut off before its first line ended."""
    is_thinking = not answers.without_thoughts(answer.content).strip()
    if is_thinking and reading.thinking + 1 < len(_ROOMS_TO_THINK):
        return replace(reading, thinking=reading.thinking + 1)
    if is_thinking:
        raise InputError(
            gettext(
                "The language model’s answers are cut off before they begin. Give it a larger "
                "context, or choose a model that reasons less."
            )
        )
    if len(window) > 1:
        return replace(reading, size=_length(text, window) // 2)
    return _without(reading, window)


def _window(reading: Reading, text: Text) -> range:
    stop, tokens = reading.done + 1, text.sentence_tokens
    while stop < len(tokens) and tokens[stop].stop - tokens[reading.done].start <= reading.size:
        stop += 1
    return range(reading.done, stop)


def _length(text: Text, window: range) -> int:
    return text.sentence_tokens[window[-1]].stop - text.sentence_tokens[window[0]].start


def _limit(reading: Reading, text: Text, window: range) -> int:
    """Leaves room for a tokenizer that spells Indic words out, and stops a model that loops."""
    return min(200 + 10 * _length(text, window), 4000) + _ROOMS_TO_THINK[reading.thinking]


def _turns(reading: Reading, text: Text, briefing: Briefing, window: range) -> list[Turn]:
    asked = prompts.question(briefing, text, window, reading.mentions, reading.size)
    return [Turn(role="system", content=briefing.instructions), Turn(role="user", content=asked)]


def _whole_lines(answer: Answer, window: range) -> dict[int, str]:
    content = answer.content.rpartition("\n")[0] if answer.cut_off else answer.content
    return answers.lines_in(content, window)


def _check(
    lines: dict[int, str], reading: Reading, text: Text, briefing: Briefing, window: range
) -> Checked:
    known = {one.entity: one.type for one in reading.mentions if one.entity}
    return answers.check(lines, text, window, known, briefing.scheme, briefing.speakers)


def _with(reading: Reading, checked: Checked, window: range) -> Reading:
    return replace(
        reading,
        done=window.stop,
        mentions=(*reading.mentions, *checked.mentions),
        speeches=(*reading.speeches, *checked.speeches),
        dropped=reading.dropped + sum(map(len, checked.faults.values())),
        draft={},
        stop=0,
    )


def _without(reading: Reading, window: range) -> Reading:
    return replace(reading, done=window.stop, dropped=reading.dropped + len(window))
