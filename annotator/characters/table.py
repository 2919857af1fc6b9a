"""The cast as a table, with a row for each entity of the gold that is a character."""

import csv
from codecs import getwriter
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet, Sum

from annotator.accounts.models import Project
from annotator.accounts.services import lock_project
from annotator.characters.appearances import catch_up
from annotator.characters.models import Listing, Name
from annotator.characters.ties import Ties, appearances_in, listed_ties
from annotator.curation.models import Gold
from annotator.locking import prepared
from coref.annotation.records import character_label
from coref.document import Document
from coref.formats import conll2012
from coref.formats.conversion.capabilities import fit
from coref.formats.io.cast import FORMULA_STARTS
from coref.formats.io.output import UniqueNames
from coref.formats.notes import Notes
from coref.text import wording


class Description(NamedTuple):
    key: str
    name: str
    other_names: str = ""
    type: str = ""
    work: str = ""
    description: str = ""
    identifier: str = ""


class Place(NamedTuple):
    """An entity: by its id in Paatra's JSON, by its number in CoNLL-2012 and jsonlines, and by its
    canonical mention.
    """

    document: str
    entity: str
    cluster: int | None
    mention: str
    start: int
    end: int


@dataclass(frozen=True)
class Cast:
    """The cast at one moment: each gold's ties by its id, and the characters by their keys.

    `typed` are the keys of those that a reviewer has described.
    """

    ties: Mapping[int, Ties]
    characters: Mapping[str, Description]
    typed: tuple[str, ...]


def cast_of(project: Project, golds: QuerySet[Gold], *, whole: bool = False) -> Cast:
    """Reads the cast as these golds show it. `whole` is as for `ties_in`."""
    catch_up(golds)
    listings = Listing.objects.filter(document__project=project)

    def versions(*, lock: bool) -> object:
        if lock:
            lock_project(project)
        characters = project.characters.aggregate(Max("changed_at"))
        return characters, listings.aggregate(Max("pk"), Count("pk"))

    with prepared(lambda: _read_cast(project, golds, whole), versions) as cast:
        return cast


def _read_cast(project: Project, golds: QuerySet[Gold], whole: bool) -> Cast:
    appearances = appearances_in(golds)
    found = project.characters.filter(
        Q(pk__in=appearances.values("character")) | Q(edited=True), merged_into=None
    ).select_related("work")
    used = defaultdict(list)
    names = Name.objects.filter(appearance__in=appearances)
    counted = names.values_list("appearance__character", "written").annotate(n=Sum("uses"))
    for pk, written, _uses in counted.order_by("-n", "written").iterator():
        used[pk].append(written)
    characters = {
        one.key: Description(
            one.key,
            one.name,
            "; ".join(n for n in dict.fromkeys(one.other_names + used[one.pk]) if n != one.name),
            project.scheme.label(project.scheme.in_force(one.type) or ""),
            one.work.title if one.work else "",
            one.description,
            one.identifier,
        )
        for one in found.iterator()
    }
    typed = tuple(found.filter(edited=True).values_list("key", flat=True))
    return Cast(listed_ties(golds, whole=whole), characters, typed)


class Table:
    """Gathers the entities of documents with their ties. Like titles are numbered, as in files."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._places: dict[str, list[Place]] = defaultdict(list)
        self._unique = UniqueNames()

    def __len__(self) -> int:
        return len(self._places)

    def add(self, document: Document) -> None:
        annotation, name = document.annotation, self._unique(document.name)
        if not any(entity.character for entity in annotation.entities):
            return
        written = fit(document, conll2012.HOLDS, Notes()).annotation.entities
        clusters = {entity.id: number for number, entity in enumerate(written)}
        for entity in annotation.entities:
            if entity.character:
                spans = annotation.mention[entity.canonical].spans
                mention = wording(document.text.content, spans), spans[0].start, spans[-1].end
                place = Place(name, entity.id, clusters.get(entity.id), *mention)
                self._places[entity.character].append(place)

    def add_absent(self) -> None:
        """Gives a row to each described character that is in none of the documents."""
        for key in self._cast.typed:
            self._places.setdefault(key, [])

    @property
    def characters(self) -> dict[Description, list[Place]]:
        return {
            self._cast.characters.get(key) or Description(key, character_label(key)): places
            for key, places in self._places.items()
        }

    def as_csv(self) -> bytes:
        """Starts with a byte-order mark, without which Excel does not read UTF-8."""
        file = BytesIO()
        csv.writer(getwriter("utf-8-sig")(file)).writerows(map(_inert, self._rows()))
        return file.getvalue()

    def _rows(self) -> Iterator[Iterable[object]]:
        yield (*Description._fields, *Place._fields)
        for character, places in self.characters.items():
            yield from ((*character, *place) for place in places)
            if not places:
                yield (*character, *[""] * len(Place._fields))


def _inert(row: Iterable[object]) -> list[object]:
    """Puts an apostrophe before what a spreadsheet would run as a formula."""
    return [f"'{cell}" if str(cell).startswith(FORMULA_STARTS) else cell for cell in row]
