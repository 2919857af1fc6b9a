"""Lets one person go on from another's unfinished layer, which itself stays as it is."""

from collections.abc import Iterable

from django.db.models import QuerySet

from annotator.accounts.models import User
from annotator.corpus.models import Document
from annotator.layers import exposure, operations, store
from annotator.layers.models import Layer, Operation
from coref.messages import message

_TOOK_OVER = "layer.took_over"


def take_over(old: Layer, successor: User, kind: str) -> Layer:
    """Returns the successor's copy, whose first operation is the earlier owner's.

    Call it with the text locked.
    """
    operations.lock(old)
    exposure.record(old.document, successor)
    layer = old.document.layers.create(
        owner=successor, kind=kind, revision_id=old.revision_id, assisted=old.assisted
    )
    operations.replace_all(
        layer=layer,
        user=old.owner,
        annotation=store.load(old),
        origin=Operation.Origin.REVIEW,
        summary=message(_TOOK_OVER, name=str(old.owner)),
    )
    return layer


def takeovers() -> QuerySet[Operation]:
    """Gives the operations by which an `author`'s tagging went into someone else's layer."""
    return Operation.objects.filter(
        version=1, layer__kind=Layer.Kind.PERSONAL, summary__code=_TOOK_OVER
    )


def with_predecessors(document: Document, annotators: Iterable[User]) -> set[int]:
    """Returns the ids of the annotators, and of all whose tagging they went on from."""
    people = {user.pk for user in annotators}
    steps = takeovers().filter(layer__document=document).order_by("-pk")
    for successor, earlier in steps.values_list("layer__owner", "author") if people else ():
        if successor in people:
            people.add(earlier)
    return people
