"""Follows the characters and the major unnamed actors through a document or a work."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from annotator.exploring.access import Scope
from annotator.exploring.actors import Entity, characters_in, nodes_for
from annotator.exploring.models import Actor
from coref.exploring import networks, timelines
from coref.exploring.networks import Relation
from coref.exploring.tables import Table

if TYPE_CHECKING:
    from networkx import Graph

_MOST_PARTS = 60
_COLUMNS = ("pk", "document", "entity", "major", "sentences", "together", "spoke")


class Story:
    """`nodes` has its actors, the most mentioned first, and `mentions` the positions of each.

    `type` keeps only the actors of the type with that name.
    """

    def __init__(self, scope: Scope, type: str = "") -> None:
        self.scope, self.chapters = scope, list(scope.chapters.values())
        order = {chapter.pk: at for at, chapter in enumerate(self.chapters)}
        actors = Actor.objects.filter(document__in=order).order_by("pk")
        actors = actors.filter(type=type) if type else actors
        characters = characters_in(order)
        self._rows = [
            row
            for row in actors.values(*_COLUMNS)
            if row["major"] or row["entity"] in characters[row["document"]]
        ]
        self._keys: dict[Entity, str] = {}
        self.mentions: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for row in self._rows:
            entity = row["document"], row["entity"]
            character = characters[row["document"]].get(row["entity"])
            key = f"c{character}" if character else f"a{row['pk']}"
            self._keys[entity] = key
            self.mentions[key] += [(order[entity[0]], sentence) for sentence in row["sentences"]]
        counts = Counter({key: len(positions) for key, positions in self.mentions.items()})
        self.nodes = nodes_for(scope.project, dict(counts.most_common()))

    def network(self, relation: Relation) -> "Graph[str]":
        return networks.network(self.nodes.values(), self._contacts(relation), relation)

    @cached_property
    def parts(self) -> list[timelines.Part]:
        return timelines.parts_of([chapter.sentences for chapter in self.chapters], _MOST_PARTS)

    def presence(self, key: str) -> list[timelines.Presence | None]:
        return timelines.presence(self.mentions[key], self.parts)

    def timeline_table(self) -> Table:
        """Has a row for each sentence in which an actor is mentioned. They count from 1."""
        rows = [
            (key, node.label, node.type, *self.chapters[at][:2], sentence + 1, count)
            for key, node in self.nodes.items()
            for (at, sentence), count in sorted(Counter(self.mentions[key]).items())
        ]
        columns = ("Key", "Name", "Type", "Document", "Title", "Sentence", "Mentions")
        return Table("timeline", "Timeline", columns, rows)

    def _contacts(self, relation: Relation) -> Iterator[tuple[str, str, Hashable]]:
        spoken = relation is Relation.SPEECH
        for row in self._rows:
            document = row["document"]
            one = self._keys[document, row["entity"]]
            for entity, places in (row["spoke"] if spoken else row["together"]).items():
                other = self._keys.get((document, entity), "")
                if one in self.nodes and other in self.nodes and (spoken or one < other):
                    yield from ((one, other, (document, str(place))) for place in places)
