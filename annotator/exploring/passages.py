"""Finds the text behind an edge of a network: shared sentences, or speeches."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from annotator.exploring.access import Chapter, Scope
from annotator.exploring.actors import actors_in, nodes_for
from annotator.exploring.models import Outline, Wording
from coref.exploring.networks import Relation
from coref.text import Span
from coref.text.excerpts import marked_runs


class Place(NamedTuple):
    """A sentence and, for a speech that starts in it, the spans of that."""

    document: int
    sentence: int
    spans: tuple[Span, ...] = ()


class Passage(NamedTuple):
    """Whole sentences. Each run of their words has the marks "one" and "other", or "speech"."""

    document: Chapter
    sentence: int
    span: Span
    runs: list[tuple[str, list[str]]]


class Meetings:
    """The `places` where two actors meet, or where the first speaks to the second."""

    def __init__(self, scope: Scope, one: str, other: str, relation: Relation) -> None:
        spoken = relation is Relation.SPEECH
        column = "spoke" if spoken else "together"
        ones = list(actors_in(scope, one).values_list("pk", "document", column))
        others = {
            (document, entity): pk
            for pk, document, entity in actors_in(scope, other).values_list(
                "pk", "document", "entity"
            )
        }
        self._scope = scope
        self._marks = dict.fromkeys(others.values(), "other") | {row[0]: "one" for row in ones}
        found = {
            Place(document, at[0], tuple(map(Span._make, at[1]))) if spoken else Place(document, at)
            for _pk, document, contacts in ones
            for entity, where in contacts.items()
            if (document, entity) in others
            for at in where
        }
        order = {pk: at for at, pk in enumerate(scope.chapters)}
        self.places = sorted(
            (place for place in found if place.document in order),
            key=lambda place: (order[place.document], place),
        )
        # Nobody is named unless the reader can see them in the gold.
        named = nodes_for(scope.project, {one: 0, other: 0}) if ones and others else {}
        self.nodes = [named[key] for key in (one, other) if key in named]

    def passages(self, places: Sequence[Place]) -> list[Passage]:
        documents = {place.document for place in places}
        outlines = Outline.objects.filter(document__in=documents)
        texts = {
            r[0]: r[1:] for r in outlines.values_list("document", "revision__content", "starts")
        }
        mentions: dict[tuple[int, int], list[tuple[str, Span]]] = defaultdict(list)
        wordings = Wording.objects.filter(document__in=documents, actor__in=self._marks)
        for document, actor, where in wordings.values_list("document", "actor", "places"):
            for sentence, spans in where:
                mentions[document, sentence] += [(self._marks[actor], Span(*s)) for s in spans]

        def passage(place: Place) -> Passage:
            content, starts = texts[place.document]
            marked = [("speech", span) for span in place.spans]
            marked = marked or mentions[place.document, place.sentence]
            reach = max((span.end for _mark, span in marked), default=0)
            start = starts[place.sentence]
            end = next((at for at in starts[place.sentence + 1 :] if at >= reach), len(content))
            marks = defaultdict(list)
            for mark, span in marked:
                marks[mark].append([Span(max(0, span.start - start), max(0, span.end - start))])
            words = content[start:end].rstrip()
            chapter, whole = self._scope.chapters[place.document], Span(start, start + len(words))
            return Passage(chapter, place.sentence, whole, marked_runs(words, marks))

        return [passage(place) for place in places if place.document in texts]
