"""Recognises in one text the characters that are known from others, by their names."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from coref.annotation import Annotation
from coref.annotation.entity_types import PERSON
from coref.cast.common import common_in
from coref.cast.names import Key, is_proper, key_of, names_of
from coref.languages import Language

_MOST_USES = 0.8  # of a name, which one character must have for it to be theirs


class Known(NamedTuple):
    """A name that has been used so often for a character. `type` is one of the paper's.

    It is `sure` if the name is reason enough to suggest the character, as a proper one is within a
    novel. One that a reviewer `typed` is, whatever it looks like.
    """

    key: Key
    character: str
    type: str | None
    uses: int
    proper: bool = True
    sure: bool = True
    typed: bool = False


@dataclass(frozen=True)
class Cast:
    """The names that are known, for the text `content`."""

    known: tuple[Known, ...]
    content: str
    language: Language

    def named(self, written: str) -> Known | None:
        """Finds whose name this is: one that they have had, or a person's in part or in full."""
        key = key_of(written, self.language)
        proper = is_proper(written, common_in(self.content, self.language), self.language)
        if key in self._by_key:
            found = _owner(self._by_key[key])
            return found and found._replace(sure=found.sure and (proper or found.typed))
        own = set(key)
        sharing = dict.fromkeys(one for word in key for one in self._by_word.get(word, ()))
        nested = [one for one in sharing if own <= set(one.key) or own >= set(one.key)]
        return _owner(nested) if proper else None

    def identify(self, annotation: Annotation, content: str) -> dict[str, str]:
        """Gives the character that most of each entity's names surely belong to, if any."""
        found = {}
        for entity in annotation.entities:
            votes: Counter[str] = Counter()
            for name in names_of(annotation, entity.id, content, self.language):
                known = self.named(name.written)
                if (
                    known
                    and known.sure
                    and (known.type == entity.type or None in (known.type, entity.type))
                ):
                    votes[known.character] += name.uses
            if votes:
                found[entity.id] = votes.most_common(1)[0][0]
        return found

    @cached_property
    def _by_key(self) -> dict[Key, list[Known]]:
        found = defaultdict(list)
        for one in self.known:
            found[one.key].append(one)
        return dict(found)

    @cached_property
    def _by_word(self) -> dict[str, list[Known]]:
        found = defaultdict(list)
        for one in self.known:
            for word in one.key if one.type == PERSON and one.proper else ():
                found[word].append(one)
        return dict(found)


def _owner(uses: Iterable[Known]) -> Known | None:
    counts: Counter[str] = Counter()
    first: dict[str, Known] = {}
    for one in uses:
        counts[one.character] += one.uses
        first.setdefault(one.character, one)
    for character, count in counts.most_common(1):
        if count >= _MOST_USES * counts.total():
            return first[character]
    return None
