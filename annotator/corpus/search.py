"""Searches the texts of a project. It reads no layer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import StrIndex
from django.utils.translation import gettext as _

from annotator.accounts.models import Project
from annotator.corpus.models import TextRevision
from coref.errors import InputError
from coref.text.search import normalized_query

LONGEST_QUERY = 200


def present_revisions() -> QuerySet[TextRevision]:
    later = TextRevision.objects.filter(
        document=OuterRef("document"), number__gt=OuterRef("number")
    )
    return TextRevision.objects.filter(~Exists(later))


@dataclass(frozen=True)
class Matches:
    """Loads a search's revisions a page at a time, so that the search runs only once."""

    ids: list[int]

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[TextRevision]:
        yield from self[:]

    def __getitem__(self, page: Any) -> Any:
        """Loads the revisions of a slice."""
        revisions = TextRevision.objects.select_related("document")
        loaded = revisions.defer("treebank", "normalized", "sketch", "edits").in_bulk(
            self.ids[page]
        )
        return [loaded[pk] for pk in self.ids[page]]


def revisions_with(
    project: Project, query: str, document: int | None = None, work: int | None = None
) -> Matches:
    """Returns the present revision of each document that has the words, unless it is archived."""
    wanted = normalized_query(query)
    if not wanted:
        raise InputError(_("Give a word, or a part of one, to search for."))
    present = present_revisions().filter(document__project=project, document__archived=False)
    if document is not None:
        present = present.filter(document__pk=document)
    if work is not None:
        present = present.filter(document__work=work)
    # On PostgreSQL this is much quicker than LIKE.
    found = present.alias(place=StrIndex("normalized", Value(wanted))).filter(place__gt=0)
    return Matches(list(found.order_by("document_id").values_list("pk", flat=True)))
