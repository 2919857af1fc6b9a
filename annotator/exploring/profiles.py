"""Describes one character by the gold: how it is named, where it is, and whom it meets."""

from collections import Counter, defaultdict
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Sum

from annotator.exploring.access import Chapter, Scope
from annotator.exploring.actors import Entity, actors_in, characters_in, nodes_for
from annotator.exploring.models import Actor, Wording
from coref.annotation import Kind
from coref.exploring.networks import Node


class Companion(NamedTuple):
    """Counts the sentences that are shared with someone, and the speeches to and from them."""

    node: Node
    together: int
    spoke: int
    heard: int


class Profile:
    def __init__(self, scope: Scope, character: int) -> None:
        self._scope, self._character, self.key = scope, character, f"c{character}"
        columns = ("pk", "document", "entity", "sentences", "together", "speeches")
        self._rows = list(actors_in(scope, self.key).order_by("document", "pk").values(*columns))

    def wordings(self) -> dict[Kind, list[tuple[str, int]]]:
        """Lists the words of its mentions, the commonest first."""
        rows = Wording.objects.filter(actor__in=[row["pk"] for row in self._rows])
        used = rows.values_list("kind", "written").annotate(n=Sum("uses")).order_by("-n", "written")
        return {kind: [(words, n) for of, words, n in used if of == kind] for kind in Kind}

    def sentences(self) -> list[tuple[Chapter, list[int]]]:
        """Gives the sentence of each mention, in each document that has any."""
        found: dict[int, list[int]] = defaultdict(list)
        for row in self._rows:
            found[row["document"]] += row["sentences"]
        return [(one, sorted(found[pk])) for pk, one in self._scope.chapters.items() if pk in found]

    def companions(self, most: int) -> tuple[list[Companion], int]:
        """Gives the closest of those whom it meets or speaks with, and how many there are."""
        characters = characters_in({row["document"] for row in self._rows})
        # By a character's id, or by an entity that is no character.
        together = defaultdict[int | Entity, int](int)
        spoke, heard = together.copy(), together.copy()
        for document, rows in groupby(self._rows, itemgetter("document")):
            cast = characters[document]
            shared: dict[int | Entity, list[int]] = {}
            for row in rows:
                for entity, sentences in row["together"].items():
                    other = cast.get(entity) or (document, entity)
                    shared[other] = (
                        [*{*shared[other], *sentences}] if other in shared else sentences
                    )
                for entity, (said, told) in row["speeches"].items():
                    other = cast.get(entity) or (document, entity)
                    spoke[other] += said
                    heard[other] += told
            for other, sentences in shared.items():
                together[other] += len(sentences)
        closeness = Counter(together)
        closeness.update(spoke)
        closeness.update(heard)
        del closeness[self._character]
        keys = _keys_of([other for other, _closeness in closeness.most_common(most)])
        nodes = nodes_for(self._scope.project, dict.fromkeys(keys.values(), 0))
        return [
            Companion(nodes[key], together[other], spoke[other], heard[other])
            for other, key in keys.items()
            if key in nodes
        ], len(closeness)


def _keys_of(others: list[int | Entity]) -> dict[int | Entity, str]:
    entities = [other for other in others if isinstance(other, tuple)]
    actors = Actor.objects.filter(
        document__in={document for document, _entity in entities},
        entity__in={entity for _document, entity in entities},
    )
    ids = {(d, e): pk for d, e, pk in actors.values_list("document", "entity", "pk")}
    return {one: f"c{one}" if isinstance(one, int) else f"a{ids.get(one, 0)}" for one in others}
