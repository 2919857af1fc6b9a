"""Finds the documents of a project that have the same text, in the sense of `coref.text.copies`."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from annotator.corpus.models import Document, TextRevision
from coref.text.copies import find_copies

Sketches = list[tuple[int, bytes]]


def sketches_of(documents: QuerySet[Document] | Iterable[int]) -> Sketches:
    """Returns a document's id with the sketch of each text that it has had."""
    revisions = TextRevision.objects.filter(document__in=documents)
    return [(pk, bytes(data)) for pk, data in revisions.values_list("document", "sketch")]


def copies_among(texts: Sketches, others: Sketches) -> dict[int, set[int]]:
    """Returns the ids of the `others` that have the same text as each of the `texts`."""
    copies: dict[int, set[int]] = defaultdict(set)
    found = find_copies((data for _, data in texts), [data for _, data in others])
    for (pk, _), indexes in zip(texts, found, strict=True):
        copies[pk].update(others[index][0] for index in indexes)
    return dict(copies)
