"""Decides which texts are the same text, for splits, folds, scores and imports alike.

Only a text's letters and digits count, in their normal spelling. Its sketch is a sample of the
hashes of its runs of letters, taken by winnowing, so a passage gives the same hashes wherever it
stands. Two texts are copies if they share a quarter of the shorter one's sketch. That holds for a
corrected text, one with a title line, and an excerpt.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import regex
from numpy.lib.stride_tricks import sliding_window_view

from coref.text.normalization import normalize

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_RUN, _WINDOW = 14, 6
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HASH = np.dtype("<u4")
_SHARE = 1 / 4
# A shorter sketch counts as this long beside a longer one, so that a stock phrase is no excerpt.
_SHORTEST_EXCERPT = 60


def sketch(content: str) -> bytes:
    """Returns what texts are compared by. It is stored, so a change to it needs a migration."""
    letters = "".join(map(normalize, _WORD.findall(content))).ljust(_RUN + _WINDOW - 1)
    codes = np.frombuffer(letters.encode("utf-32-le"), _HASH).astype(np.uint64)
    hashes = np.zeros(len(codes) - _RUN + 1, np.uint64)
    for offset in range(_RUN):
        hashes = (hashes + codes[offset : offset + len(hashes)]) * _MULTIPLIER
        hashes ^= hashes >> np.uint64(32)
    return np.unique(sliding_window_view(hashes, _WINDOW).min(axis=1).astype(_HASH)).tobytes()


def find_copies(sketches: Iterable[bytes], among: Sequence[bytes]) -> Iterator[list[int]]:
    """Yields, for each sketch, the indexes of its copies in `among`."""
    sizes = np.array([len(other) // _HASH.itemsize for other in among], np.int64)
    hashes = np.frombuffer(b"".join(among), _HASH)
    order = hashes.argsort()
    hashes, owners = hashes[order], np.repeat(np.arange(len(among), dtype=np.int32), sizes)[order]
    for data in sketches:
        own = np.frombuffer(data, _HASH)
        starts, ends = hashes.searchsorted(own), hashes.searchsorted(own, "right")
        counts = ends - starts
        matches = np.repeat(ends - counts.cumsum(), counts) + np.arange(counts.sum())
        shared = np.bincount(owners[matches], minlength=len(among))
        shorter, longer = np.minimum(sizes, len(own)), np.maximum(sizes, len(own))
        needed = _SHARE * np.maximum(shorter, np.minimum(longer, _SHORTEST_EXCERPT))
        yield np.flatnonzero(shared >= needed).tolist()


def connected(copies: Mapping[int, Iterable[int]]) -> list[list[int]]:
    """Groups the keys with their copies, and the copies of those. Other numbers are ignored."""
    groups, left = [], set(copies)
    for first in sorted(copies):
        if first in left:
            left.remove(first)
            group = [first]
            for member in group:
                reached = left.intersection(copies[member])
                left -= reached
                group += reached
            groups.append(sorted(group))
    return groups


def group_copies(contents: Iterable[str]) -> list[list[int]]:
    """Returns the indexes of the texts, in groups such that no text has a copy in another."""
    sketches = list(map(sketch, contents))
    return connected(dict(enumerate(find_copies(sketches, sketches))))
