"""Finds mentions in the gold, by character, type, kind, attribute and words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Sum, Value
from django.db.models.functions import StrIndex
from django.utils.translation import gettext as _

from annotator.exploring.access import Chapter, Scope
from annotator.exploring.actors import actors_with, characters_in, type_label
from annotator.exploring.models import Actor, Outline, Wording, attribute_line, attributes_in
from coref.errors import InputError
from coref.text import Span
from coref.text.excerpts import Excerpt, excerpt
from coref.text.search import normalized_query


@dataclass(frozen=True)
class Hit:
    """A mention in context. `name` and `type` are its entity's, and sentences count from 0."""

    document: Chapter
    sentence: int
    spans: list[Span]
    excerpt: Excerpt
    entity: str
    name: str
    type: str
    character: int | None
    kind: str
    attributes: dict[str, str]


class Result(NamedTuple):
    """Some of a document's hits, and how many it has."""

    document: Chapter
    total: int
    hits: list[Hit]


class Mentions:
    """The mentions that fit all that is given, in reading order. A slice loads only its own.

    `actor` is a key, `q` must be in the mention's own words, and `value` is the attribute's.
    """

    def __init__(
        self,
        scope: Scope,
        *,
        actor: str = "",
        type: str = "",
        kind: str = "",
        attribute: str = "",
        value: str = "",
        q: str = "",
    ) -> None:
        if q and not normalized_query(q):
            raise InputError(_("Give a word, or a part of one, to search for."))
        if value and not attribute:
            raise InputError(_("Choose the attribute that should have this value."))
        exact = {"type": type, "kind": kind}
        found = Wording.objects.filter(**{name: given for name, given in exact.items() if given})
        if actor:
            found = found.filter(actor__in=actors_with(actor).values("pk"))
        if attribute:
            found = _containing(found, "attributes", attribute_line(attribute, value or None))
        if q:
            found = _containing(found, "normalized", normalized_query(q))
        self._scope, self._wordings, self._of_one = scope, found, bool(actor)
        self._all_of = "" if any((type, kind, attribute, q)) else actor

    @cached_property
    def counts(self) -> dict[int, int]:
        """Gives the number of mentions in each document that has any."""
        chapters, found = self._scope.chapters, self._wordings
        # One actor's rows are quicker to find from the actor than from every document.
        found = found if self._of_one else found.filter(document__in=chapters)
        if self._all_of:
            actors = actors_with(self._all_of)
            counted = dict(actors.values_list("document").annotate(Sum("mentions")))
        else:
            counted = dict(found.values_list("document").annotate(Sum("uses")))
        return {pk: counted[pk] for pk in chapters if pk in counted}

    def documents(self) -> list[int]:
        """Lists the documents that have any, which is quicker than to count."""
        if self._of_one:
            return list(self.counts)
        any_here = Exists(self._wordings.filter(document=OuterRef("document")))
        outlines = Outline.objects.filter(any_here, document__in=self._scope.chapters)
        having = set(outlines.values_list("document", flat=True))
        return [pk for pk in self._scope.chapters if pk in having]

    def first_in(self, documents: Iterable[int], most: int) -> list[Result]:
        """Gives the first few hits of some of the `documents()`."""
        return self._load(dict.fromkeys(documents, slice(most)))

    def __len__(self) -> int:
        return sum(self.counts.values())

    def __iter__(self) -> Iterator[Hit]:
        yield from self[:]

    def __getitem__(self, page: Any) -> Any:
        """Loads the hits of a slice."""
        start, stop, _step = page.indices(len(self))
        wanted = {}
        for document, count in self.counts.items():
            if start < count and stop > 0:
                wanted[document] = slice(max(0, start), stop)
            start, stop = start - count, stop - count
        return [hit for result in self._load(wanted) for hit in result.hits]

    def _load(self, wanted: dict[int, slice]) -> list[Result]:
        places: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
        rows = self._wordings.filter(document__in=wanted)
        for document, where, *rest in rows.values_list(
            "document", "places", "actor", "kind", "attributes"
        ):
            places[document] += [(s[0][0], -s[-1][1], s, sentence, rest) for sentence, s in where]
        chosen = {pk: sorted(places[pk])[part] for pk, part in wanted.items()}
        ids = {rest[0] for some in chosen.values() for *_, rest in some}
        actors = Actor.objects.only("entity", "name", "type").in_bulk(ids)
        outlines = Outline.objects.filter(document__in=wanted)
        contents = dict(outlines.values_list("document", "revision__content"))
        characters, chapters = characters_in(wanted), self._scope.chapters

        def hit(pk: int, pairs: list[list[int]], sentence: int, rest: list[Any]) -> Hit:
            actor, spans = actors[rest[0]], list(map(Span._make, pairs))
            return Hit(
                chapters[pk],
                sentence,
                spans,
                excerpt(contents[pk], spans),
                actor.entity,
                actor.name,
                type_label(self._scope.project, actor.type),
                characters[pk].get(actor.entity),
                rest[1],
                attributes_in(rest[2]),
            )

        # An actor is missing if its gold was replaced between the queries.
        return [
            Result(
                chapters[pk],
                len(places[pk]),
                [hit(pk, *one[2:]) for one in some if one[4][0] in actors and pk in contents],
            )
            for pk, some in chosen.items()
        ]


def _containing(rows: QuerySet[Wording], column: str, text: str) -> QuerySet[Wording]:
    """Unlike LIKE, this minds capitals on SQLite too."""
    place = f"place_in_{column}"
    return rows.alias(**{place: StrIndex(column, Value(text))}).filter(**{f"{place}__gt": 0})
