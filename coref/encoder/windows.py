"""Embeds a text one window at a time. A word's vector is the mean of its pieces' vectors."""

from bisect import bisect
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from coref.encoder import networks
from coref.encoder.embedding import Embedding
from coref.text import Text

_LONGEST_WORD = 24  # in pieces


def embed(
    text: Text, name: str, progress: Callable[[float], None] = lambda done: None
) -> Embedding:
    """Embeds a whole text. The encoder is downloaded first, if need be."""
    vectors = np.zeros((len(text.tokens), networks.load(name).width), dtype=np.float16)
    done = 0
    for window in embed_windows(text, name):
        vectors[done : done + len(window.vectors)] = window.vectors
        done += len(window.vectors)
        progress(done / len(vectors))
    return Embedding(name, vectors)


def embed_windows(text: Text, name: str, start: int = 0) -> Iterator[Embedding]:
    """Yields the vectors of each window from the token `start`, where an earlier window ended.

    They are those that `embed` gives, and cost nothing for the rest of the text.
    """
    network, words = networks.load(name), text.words
    split = cache(lambda word: network.split(word)[:_LONGEST_WORD])

    def size(token: int) -> int:
        return len(split(words[token]))

    for window in _windows(text, size, network.room, start):
        first, context = window.start, 0
        while first and context + size(first - 1) <= network.context:
            first -= 1
            context += size(first)
        pieces = [piece for word in words[first : window.stop] for piece in split(word)]
        sizes = np.array([size(token) for token in window])
        sums = np.add.reduceat(network.run(pieces)[context:], np.cumsum(sizes) - sizes)
        yield Embedding(name, (sums / sizes[:, np.newaxis]).astype(np.float16))


def _windows(text: Text, size: Callable[[int], int], room: int, start: int) -> Iterator[range]:
    """Yields runs of whole sentences that fit. A longer sentence is cut between words."""
    sentences, used = text.sentence_tokens, 0
    for sentence in sentences[bisect(sentences, start, key=lambda one: one.stop) :]:
        for token in range(max(start, sentence.start), sentence.stop):
            needed = sum(map(size, sentence[:room])) if token == sentence.start else size(token)
            if used and used + needed > room:
                yield range(start, token)
                start, used = token, 0
            used += size(token)
    if used:
        yield range(start, len(text.tokens))
