"""Works out what a level's attributes mean from their names and values, as schemes seldom come."""

from collections import defaultdict
from dataclasses import dataclass

import regex

from coref.formats.conversion.details import is_detail
from coref.formats.conversion.labels import (
    Relation,
    is_unset,
    names_chain,
    relation_of,
    type_attribute,
)
from coref.formats.mmax2.project import Level

CANONICAL = "canonical"
HEAD = "min_ids"
SPEECH = "direct_speech"
STRUCTURE = ("id", "span", "mmax_level")

_NO_VALUE = ("", "empty")
_NOT_IDENTITY = (Relation.OTHER, Relation.SPLIT_ANTECEDENT)
_SET = regex.compile(r"set_?\d+")
_MENTION_LEVEL = regex.compile(r"(?i)mark|mention|entit|phrase|\bnps?\b")


@dataclass(frozen=True)
class Scheme:
    """The meaning of a level's attributes.

    `chain` is the set attribute that makes entities, and `sets` are any others.
    """

    level: Level
    chain: str | None
    sets: tuple[str, ...]
    pointers: tuple[str, ...]
    type: str | None

    @property
    def rank(self) -> tuple[bool, ...]:
        """Ranks how likely the level is to be coreference. All False means that it is not."""
        named = relation_of(self.level.name) is Relation.IDENTITY
        pointing = any(relation_of(name) not in _NOT_IDENTITY for name in self.pointers)
        linked = bool(self.chain) or pointing
        mentions = bool(_MENTION_LEVEL.search(self.level.name))
        return named and linked, bool(self.chain), named, pointing, mentions


def scheme_of(level: Level) -> Scheme:
    ids = {markable.attributes.get("id") for markable in level.markables}
    values: dict[str, set[str]] = defaultdict(set)
    for markable in level.markables:
        for name, value in stated(markable.attributes).items():
            if not is_unset(value):
                values[name].add(value)
    pointers = tuple(name for name, given in values.items() if _points(name, given, ids))
    numbered = [name for name, given in values.items() if all(map(_SET.fullmatch, given))]
    named = (name for name in values if names_chain(name) and name not in pointers)
    sets = list(dict.fromkeys([*numbered, *named]))
    # MMAX's first scheme calls its coreference sets "member".
    chains = [name for name in sets if name == "member" or relation_of(name) not in _NOT_IDENTITY]
    chain = max(chains, key=lambda name: relation_of(name) is Relation.IDENTITY, default=None)
    typing = type_attribute(stated(markable.attributes) for markable in level.markables)
    return Scheme(level, chain, tuple(name for name in sets if name != chain), pointers, typing)


def stated(attributes: dict[str, str]) -> dict[str, str]:
    """Returns the attributes that have a value, but for details, into which nothing is read."""
    given = ((k, v) for k, v in attributes.items() if k not in STRUCTURE and v not in _NO_VALUE)
    return {name: value for name, value in given if not is_detail(name)}


def targets(pointer: str) -> list[tuple[str, str]]:
    """Returns each target's level, if any, and id, from `markable_1;coref:markable_4`."""
    parts = (target.strip().rpartition(":") for target in regex.split("[;,]", pointer) if target)
    return [(level, key) for level, _, key in parts]


def _points(name: str, values: set[str], ids: set[str | None]) -> bool:
    keys = {key for value in values for _, key in targets(value)}
    # Where ids are bare numbers, so are those of a chain, and a grammatical person.
    if all(map(str.isdecimal, keys)) and (
        names_chain(name) or relation_of(name) is Relation.UNKNOWN
    ):
        return False
    return all(key in ids or key.startswith("markable_") for key in keys)
