"""Compares the wording of a later mention with that of an earlier one."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from coref.resolvers.link.wording import MOST_STEMS, Flags, Numbers, Wordings, flags, numbers

_VARIANT_SIMILARITY = 0.75


@dataclass(frozen=True)
class Match:
    """The ways in which wordings match, as a flag for each pair. Pronouns match nothing."""

    same_words: Flags
    same_stems: Flags
    variant: Flags
    same_head: Flags
    shortened: Flags
    lengthened: Flags
    same_name: Flags
    other_name: Flags
    same_role: Flags
    conflicting: Flags
    shares_name: Flags
    shares_word: Flags
    head_within: Flags
    head_begins: Flags
    acronym: Flags
    synonym: Flags
    class_noun: Flags
    other_class: Flags
    same_number: Flags

    @property
    def alike(self) -> Flags:
        return self.same_stems | self.variant | self.shortened | self.lengthened | self.same_name


def match(wordings: Wordings, later: Numbers, earlier: Numbers) -> Match:
    """Compares each distinct pair of wordings once."""
    size = len(wordings.all)
    keys = np.where((later > 0) & (earlier > 0), later.astype(np.int64) * size + earlier, 0)
    distinct, place = np.unique(keys, return_inverse=True)
    found = _match(wordings, *np.divmod(distinct, size))
    return Match(**{name: (column & (distinct > 0))[place] for name, column in vars(found).items()})


def _match(w: Wordings, m: Numbers, a: Numbers) -> Match:
    own, other = w.stems[m], w.stems[a]
    shared, matched = _found(own, other), _found(other, own)
    own_left, other_left = (own > 0) & ~shared, (other > 0) & ~matched
    same_stems, same_head = w.whole[m] == w.whole[a], w.head[m] == w.head[a]
    named = (w.name_length[m] > 0) & (w.name_length[a] > 0)
    names_differ = (own_left & w.in_name[m]).any(axis=1) & (other_left & w.in_name[a]).any(axis=1)
    similarity = process.cpdist(w.joined[m], w.joined[a], scorer=Levenshtein.normalized_similarity)
    head_length = numbers(map(len, w.head_text))
    shorter = np.minimum(head_length[m], head_length[a])
    other_head = ~same_head & (shorter >= 3)
    ending = process.cpdist(w.head_text[m], w.head_text[a], scorer=Postfix.similarity)
    beginning = process.cpdist(w.head_text[m], w.head_text[a], scorer=Prefix.similarity)
    close = (similarity >= _VARIANT_SIMILARITY) & (w.length[m] == w.length[a])
    return Match(
        same_words=m == a,
        same_stems=same_stems,
        variant=close | (w.consonants[m] == w.consonants[a]) & (shorter >= 4),
        same_head=same_head,
        shortened=~same_stems & ~own_left.any(axis=1),
        lengthened=~same_stems & ~other_left.any(axis=1),
        same_name=named & ~names_differ & (shared & w.in_name[m]).any(axis=1),
        other_name=named & names_differ & ~same_stems & ~close,
        same_role=(shared & w.common[m]).any(axis=1)
        & ((w.name_length[m] > 0) != (w.name_length[a] > 0)),
        conflicting=(own_left & ~w.common[m]).any(axis=1)
        & (other_left & ~w.common[a]).any(axis=1)
        & ~same_stems
        & ~close,
        shares_name=np.any(shared & ~w.common[m], axis=1),
        shares_word=np.any(shared, axis=1),
        head_within=other_head & (ending == shorter),
        head_begins=other_head & (beginning == shorter),
        acronym=_abbreviates(w, m, a) | _abbreviates(w, a, m),
        synonym=~same_head & (w.noun_class[m] > 0) & (w.noun_class[m] == w.noun_class[a]),
        class_noun=_is_class_of(w, m, a) | _is_class_of(w, a, m),
        other_class=(w.name_class[a] > 0)
        & ~shared.any(axis=1)
        & ~_is_class_of(w, m, a)
        & (w.noun_class[m] + w.name_class[m] > 0),
        same_number=(w.number[m] > 0) & (w.number[m] == w.number[a]),
    )


def _found(stems: Numbers, among: Numbers) -> Flags:
    found = np.zeros(stems.shape, dtype=bool)
    for column in range(MOST_STEMS):
        found |= stems == among[:, column, np.newaxis]
    return np.asarray(found & (stems > 0))


def _is_class_of(w: Wordings, noun: Numbers, name: Numbers) -> Flags:
    bare = (w.noun_class[noun] > 0) & (w.length[noun] == 1)
    return np.asarray(bare & (w.noun_class[noun] == w.name_class[name]))


def _abbreviates(w: Wordings, short: Numbers, full: Numbers) -> Flags:
    """Says whether one abbreviates the other, by syllables (भाजपा) or initials (बीएसएनएल)."""
    found = np.asarray((w.consonants[short] == w.initials[full]) & (w.length[full] > 1))
    rows = np.flatnonzero((w.letters[short] > 0) & (w.letters[short] == w.length[full]))
    found[rows] |= flags(
        all(map(str.__contains__, w.all[one].letters, w.all[other].initials))
        for one, other in zip(short[rows], full[rows], strict=True)
    )
    return found
