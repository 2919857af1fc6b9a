"""Deals documents into train, dev and test."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from random import Random

from coref.text.copies import connected

_ORDER = ("train", "dev", "test")


def split_documents(
    genres: Mapping[int, str],
    *,
    earlier: Mapping[int, str],
    copies: Mapping[int, Set[int]],
    shares: Mapping[str, int],
    seed: int,
) -> dict[int, str]:
    """Returns the split of each document in `genres`. `shares` are percentages.

    A document stays where `earlier` has it, and no two `copies` of a text are in different splits.
    One for which both cannot hold is left out. Copies count as one text towards the shares.
    """
    linked = {document: copies.get(document, set()) for document in genres.keys() | earlier.keys()}
    placed = {
        document: split
        for document, split in earlier.items()
        if all(_ORDER.index(earlier.get(c, split)) >= _ORDER.index(split) for c in linked[document])
    }
    new = genres.keys() - earlier.keys()
    while reached := sorted(document for document in new if linked[document] & placed.keys()):
        new.difference_update(reached)
        for document in reached:
            splits = {placed[copy] for copy in linked[document] if copy in placed}
            if len(splits) == 1:
                placed[document] = splits.pop()
    groups = connected({d: linked[d] for d in genres if d in new or d in placed})
    dealt = _deal({group[0]: genres[group[0]] for group in groups}, placed, shares, seed)
    return {document: dealt[group[0]] for group in groups for document in group}


def _deal(
    genres: Mapping[int, str], earlier: Mapping[int, str], shares: Mapping[str, int], seed: int
) -> dict[int, str]:
    """Deals new texts towards the shares, each to the split where its genre falls shortest."""
    random = Random(seed)
    placed = {document: earlier[document] for document in genres if document in earlier}
    new = sorted(genres.keys() - placed.keys())
    random.shuffle(new)
    waiting = defaultdict(list)
    for document in new:
        waiting[genres[document]].append(document)

    room = _room(len(new), Counter(placed.values()), shares)
    sizes = Counter(genres.values())
    held = Counter((genres[document], split) for document, split in placed.items())
    shortfalls = [
        (sizes[genre] * shares[split] - 100 * (held[genre, split] + taken), genre, split)
        for genre, documents in waiting.items()
        for split in room
        for taken in range(len(documents))
    ]
    for _, genre, split in sorted(shortfalls, key=lambda shortfall: -shortfall[0]):
        if waiting[genre] and room[split]:
            placed[waiting[genre].pop()] = split
            room[split] -= 1
    return placed


def _room(new: int, held: Counter[str], shares: Mapping[str, int]) -> Counter[str]:
    """Says how many of the new documents each split takes. An empty one is served first."""
    total, sizes = new + held.total(), held.copy()
    wanted = [split for split, share in shares.items() if share]
    for _ in range(new):
        sizes[max(wanted, key=lambda s: (not sizes[s], total * shares[s] - 100 * sizes[s]))] += 1
    return sizes - held
