"""Entities, for formats that give links between mentions in place of entities."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Any

from coref.formats.conversion.labels import Relation, identifies, is_unset, names_chain
from coref.formats.notes import Notes, quoted
from coref.translation import gettext


class Links:
    """The links between mentions, by the file's own keys. Add them all before calling `entity`."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._parent: dict[Hashable, Hashable] = {}
        self._split: list[tuple[Hashable, Hashable]] = []
        self._entities: dict[Hashable, str] = {}

    def join(self, one: Hashable, other: Hashable) -> None:
        self._parent[self._root(one)] = self._root(other)

    def join_by_label(self, mention: Hashable, label: str) -> None:
        self.join(mention, ("label", label))
        self._notes.add(gettext("A label was read as naming an entity, not a type"), quoted(label))

    def join_by_attributes(
        self, mentions: Mapping[Any, dict[str, str]], scope: str = "", identifiers: bool = True
    ) -> None:
        """Joins mentions with one chain number in this `scope`, or with one identifier.

        The numbers are taken out of the attributes. The identifiers stay, as they say more.
        """
        for key, attributes in mentions.items():
            for name, value in list(attributes.items()):
                if names_chain(name):
                    if not is_unset(attributes.pop(name)):
                        self.join(key, ("chain", scope, name, value))
                elif identifiers and identifies(name, value):
                    self.join(key, ("identifier", value))

    def add(self, anaphor: Hashable, antecedent: Hashable, meaning: Relation, label: str) -> None:
        if meaning is Relation.SPLIT_ANTECEDENT:
            self._split.append((anaphor, antecedent))
        elif meaning is Relation.IDENTITY:
            self.join(anaphor, antecedent)
        elif meaning is Relation.PREDICATION:
            self.join(anaphor, antecedent)
            self._notes.add(
                gettext("An apposition or a predicate was read as identity"), quoted(label)
            )
        elif meaning is Relation.PRESUMED:
            self.join(anaphor, antecedent)
            self._notes.add(
                gettext("A relation of unknown meaning was read as identity"), quoted(label)
            )
        else:
            self._notes.add(gettext("A relation that is not identity was left out"), quoted(label))

    def entity(self, mention: Hashable) -> str:
        return self._entities.setdefault(self._root(mention), f"e{len(self._entities) + 1}")

    def members(self) -> dict[str, list[str]]:
        """Returns each plural's members.

        Schemes draw these links either way, so the plural is the end that they share.
        """
        sources, targets = ({link[end] for link in self._split} for end in (0, 1))
        members = defaultdict(list)
        for link in self._split:
            plural, member = (
                reversed(link) if len(targets) < len(sources) == len(self._split) else link
            )
            members[self.entity(plural)].append(self.entity(member))
        return members

    def _root(self, key: Hashable) -> Hashable:
        parent = self._parent
        while parent.setdefault(key, key) != key:
            parent[key] = parent[parent[key]]
            key = parent[key]
        return key
