"""Moves an annotation to another copy of its text.

Two texts have the same words if they differ only in spacing, tokens, invisible characters and
Unicode normalisation, which is what a trip through another tool changes. So a place in a text is
known by how many letters of its canonical decomposition come before it.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate

import regex
from rapidfuzz.distance import Prefix

from coref.annotation import Annotation, Mention
from coref.document import Document
from coref.errors import InputError
from coref.formats.notes import Notes, quoted
from coref.text import Span
from coref.translation import gettext

_INVISIBLE = regex.compile(r"[\s\p{Cc}\p{Cf}]+")
_SHOWN = 30


def fingerprint(content: str) -> str:
    """Returns a hash of the text's words. It is stored, so a change to it needs a migration."""
    return sha256(_letters(content).encode()).hexdigest()


def moved(document: Document, content: str, notes: Notes) -> Annotation:
    """Returns the document's annotation on `content`.

    Raises InputError unless the words are the same.
    """
    if document.text.content == content:
        return document.annotation
    places = _Places(document.text.content, content)
    mentions: dict[tuple[Span, ...], Mention] = {}
    for mention in document.annotation.mentions:
        spans = places.spans(mention.spans)
        if not spans or spans in mentions:
            what = gettext(
                "A mention was left out, as it has no words of its own in the document’s text"
            )
            notes.about(what, document, mention.spans)
            continue
        if not places.are_exact(mention.spans):
            what = gettext("A mention was widened, as it divides a letter of the document’s text")
            notes.about(what, document, mention.spans)
        head = places.spans((mention.head,)) if mention.head else ()
        mentions[spans] = replace(mention, spans=spans, head=head[0] if head else None)
    return document.annotation.with_attachments_moved(places.spans).with_mentions(mentions.values())


class _Places:
    def __init__(self, old: str, new: str) -> None:
        self._old = list(accumulate(map(_weight, old), initial=0))
        self._new = list(accumulate(map(_weight, new), initial=0))
        self._content = old
        if _letters(old) != _letters(new):
            shared = Prefix.similarity(_letters(old), _letters(new))
            # One word may be the beginning of the other, so both are quoted from the earlier start.
            begun = min(_word_start(old, self._old, shared), _word_start(new, self._new, shared))
            raise InputError(
                gettext(
                    "The words differ: the file has %(found)s where the document has %(expected)s.",
                    found=_words_from(old, self._old, begun),
                    expected=_words_from(new, self._new, begun),
                )
            )

    def spans(self, spans: tuple[Span, ...]) -> tuple[Span, ...]:
        result: list[Span] = []
        for span in spans:
            first, last = self._old[span.start], self._old[span.end]
            end = bisect_left(self._new, last)
            start = bisect_right(self._new, first) - 1
            if first == last:  # it stays with its word, which may be the first of a sentence
                start = end = max(start, end) if self._starts_word(span.start) else end
            if result and (start < result[-1].end or result[-1] == (start, end)):
                result[-1] = Span(result[-1].start, end)
            elif first < last or span.start == span.end:
                result.append(Span(start, end))
        return tuple(result)

    def _starts_word(self, at: int) -> bool:
        follows_space = at == 0 or self._content[at - 1].isspace()
        return follows_space and bool(self._content[at : at + 1].strip())

    def are_exact(self, spans: tuple[Span, ...]) -> bool:
        counts = (self._old[edge] for span in spans for edge in span)
        return all(self._new[bisect_left(self._new, count)] == count for count in counts)


def _letters(content: str) -> str:
    return unicodedata.normalize("NFD", _INVISIBLE.sub("", content))


@lru_cache(maxsize=1 << 12)
def _weight(character: str) -> int:
    return len(_letters(character))


def _word_start(content: str, counts: list[int], letters: int) -> int:
    """Counts the letters before the word that holds the letter at this position."""
    at = bisect_right(counts, letters) - 1
    if at == len(content):
        return letters
    begun = regex.split(r"\s", content[max(0, at - _SHOWN) : at])[-1]
    return counts[at - len(begun)]


def _words_from(content: str, counts: list[int], letters: int) -> str:
    at = bisect_right(counts, letters) - 1
    words = content[at : at + 3 * _SHOWN].split()[:4]
    return quoted(" ".join(words)) if words else gettext("nothing more")
