"""Fits direct speech to formats that have a speaker for each sentence or word, or point at one."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from coref.annotation import Mention, Speech
from coref.document import Document
from coref.formats.notes import Notes
from coref.text import Span
from coref.translation import gettext


def speech_by_stretch(
    document: Document, stretches: Sequence[Span], notes: Notes
) -> dict[int, Speech]:
    """Gives the speech of each stretch of the text that has any. Of two, the first counts."""
    starts, ends = ([span[side] for span in stretches] for side in (0, 1))
    found: dict[int, Speech] = {}
    for speech in document.annotation.speeches:
        for span in speech.spans:
            numbers = range(bisect_right(ends, span.start), bisect_left(starts, span.end))
            for number in numbers:
                first = found.setdefault(number, speech)
                if (first.speaker, first.addressee) != (speech.speaker, speech.addressee):
                    what = gettext("Speech was left out where another speaker comes first")
                    notes.about(what, document, [span])
            if numbers and (starts[numbers[0]], ends[numbers[-1]]) != span:
                note_widened(document, notes)
    return found


def nearest_mention(chain: Sequence[Mention], speech: Speech) -> Mention:
    """Picks the mention for a speech to point at, so that the arrow is short."""
    start = speech.spans[0].start
    at = bisect_left(chain, start, key=lambda mention: mention.spans[0].start)
    return min(chain[max(0, at - 1) : at + 1], key=lambda one: abs(one.spans[0].start - start))


def note_widened(document: Document, notes: Notes) -> None:
    what = gettext("Speech was widened to whole sentences or words, as this format has it")
    notes.add(what, document.name)
