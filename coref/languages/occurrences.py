"""Finds where else the same words occur, in any inflected form."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from coref.languages import Language
from coref.text import Span, Text
from coref.text.normalization import normalize


class Occurrences:
    def __init__(self, text: Text, language: Language) -> None:
        self._text = text
        self._language = language
        self._keys = list(map(cache(self._key), text.normalized))
        self._places: dict[str, list[int]] = defaultdict(list)
        for token, key in enumerate(self._keys):
            self._places[key].append(token)

    def _key(self, word: str) -> str:
        """Returns a word's stem or, for a pronoun, its series."""
        return self._language.pronouns.get(word) or self._language.stem(word)

    def keys_of(self, span: Span) -> tuple[str, ...]:
        text = self._text
        tokens = (text.tokens[token] for token in text.tokens_in(span))
        parts = (text.content[max(t.start, span.start) : min(t.end, span.end)] for t in tokens)
        return tuple(self._key(normalize(part)) for part in parts)

    def of(self, keys: tuple[str, ...]) -> Iterator[range]:
        """Yields the runs of tokens with these keys, each within one sentence."""
        sentence_of = self._text.sentence_of
        for first in self._places.get(keys[0], ()) if keys else ():
            run = range(first, first + len(keys))
            same = tuple(self._keys[run.start : run.stop]) == keys
            if same and sentence_of[first] == sentence_of[run[-1]]:
                yield run

    def same_words(self, one: range, other: range) -> bool:
        """Says whether two runs with the same keys differ only as cases do: कमला is not कमल."""
        normalized = self._text.normalized
        return all(
            self._same_word(normalized[a], normalized[b]) for a, b in zip(one, other, strict=True)
        )

    def _same_word(self, one: str, other: str) -> bool:
        language = self._language
        if one == other or one in language.pronouns:
            return True
        endings = {word[len(language.stem(word)) :] for word in (one, other)}
        return not endings <= {"", *language.word_forming_endings}

    def others(self, span: Span) -> Iterator[range]:
        """Yields the other runs that have the span's words, inflected or not."""
        own = self._text.tokens_in(span)
        whole = self.keys_of(span) == tuple(self._keys[own.start : own.stop])
        for run in self.of(self.keys_of(span)):
            if run != own and (not whole or self.same_words(own, run)):
                yield run
