"""The pairs of mentions that rules are tried on."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from coref.resolvers.evidence import Evidence
from coref.resolvers.link.features import MentionFeatures
from coref.resolvers.link.matches import Match, match
from coref.resolvers.link.wording import Flags, Numbers, Wordings
from coref.syntax import Relation, Structure

_WINDOW = 12
_SAME_STEM = 3


@dataclass(frozen=True)
class Pairs:
    """A table with a later mention `m` and a candidate antecedent `a` in each row."""

    evidence: Evidence
    wordings: Wordings
    m: MentionFeatures
    a: MentionFeatures

    @cached_property
    def words(self) -> Match:
        return match(self.wordings, self.m.wording, self.a.wording)

    @cached_property
    def named_alike(self) -> Flags:
        """Says whether the mention is a title, and the name after it matches the antecedent."""
        return self._alike(self.m.apposed_name, self.a.wording)

    @cached_property
    def titles_alike(self) -> Flags:
        return self._alike(self.m.apposed_name, self.a.apposed_name)

    @cached_property
    def owned_alike(self) -> Flags:
        return self._alike(self.m.owner, self.a.owner)

    @cached_property
    def relative_alike(self) -> Flags:
        """Says whether the mention is the genitive of a kinship term like the antecedent."""
        return self._alike(self.m.relative, self.a.wording)

    @cached_property
    def own_party_alike(self) -> Flags:
        return self._alike(self.m.own_party, self.a.wording)

    @cached_property
    def other_party_alike(self) -> Flags:
        return self._alike(self.m.other_party, self.a.wording)

    def _alike(self, later: Numbers, earlier: Numbers) -> Flags:
        rows = np.flatnonzero((later > 0) & (earlier > 0))
        flags = np.zeros(len(later), dtype=bool)
        flags[rows] = match(self.wordings, later[rows], earlier[rows]).alike
        return flags

    @cached_property
    def sentences(self) -> Numbers:
        return self.m.sentence - self.a.sentence

    @cached_property
    def gap(self) -> Numbers:
        """Returns the number of tokens between the two; negative if they overlap."""
        return self.m.start - self.a.stop

    @cached_property
    def turns(self) -> Numbers:
        """Counts the turns of speech between the two, or gives -1 unless both are in a turn."""
        return np.where((self.m.turn >= 0) & (self.a.turn >= 0), self.m.turn - self.a.turn, -1)

    def parted_by(self, *marks: str) -> Flags:
        """Says whether one of these tokens, and nothing else, is between the two."""
        is_mark = np.array([*(word in marks for word in self.evidence.words), False])
        return np.asarray((self.gap == 1) & is_mark[self.a.stop])

    def related(self, *relations: Relation) -> Flags:
        return self._among(self.evidence.surface, relations)

    def parsed_as(self, *relations: Relation) -> Flags:
        return self.m.parsed & self._among(self.evidence.structure, relations)

    def _among(self, structure: Structure, relations: tuple[Relation, ...]) -> Flags:
        size = len(self.evidence.profiles)
        listed = [m * size + a for relation in relations for a, m in structure.relations[relation]]
        near = np.flatnonzero(self.sentences == 0)
        flags = np.zeros(len(self.gap), dtype=bool)
        flags[near] = np.isin(
            self.m.index[near].astype(np.int64) * size + self.a.index[near], listed
        )
        return flags


def candidates(evidence: Evidence, wordings: Wordings) -> list[list[int]]:
    """Lists each mention's candidates, latest first: recent ones, and some that share a stem."""
    everyone: list[int] = []
    fitting: dict[str | None, list[int]] = {p.type: [] for p in evidence.profiles} | {
        None: everyone
    }
    by_stem: dict[object, list[int]] = defaultdict(list)
    found = []
    for profile, row in zip(evidence.profiles, wordings.of_mention.tolist(), strict=True):
        keys = [row, *wordings.all[row].stems] if row else [profile.series]
        recent = fitting[profile.type][-_WINDOW:]
        edge = recent[0] if recent else profile.number
        further = {i for key in keys for i in by_stem[key][-_SAME_STEM:] if i < edge}
        found.append(recent[::-1] + sorted(further, reverse=True))
        for key in keys:
            by_stem[key].append(profile.number)
        for listed in (fitting[profile.type], everyone) if profile.type else fitting.values():
            listed.append(profile.number)
    return found
