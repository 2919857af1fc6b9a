"""Describes the stages of a review, and those of its two layers.

submitted ─ start ─▶ open ─ approve ─▶ proposed ─ the last dispute is settled ─▶ approved
                      │ ▲                 │
                      │ └──── resume ─────┘
                      └─ return or abandon
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.utils.translation import gettext as _

from annotator.accounts.models import User
from annotator.corpus.services import lock_text
from annotator.curation import gold
from annotator.curation.models import Dispute, Gold, Review
from annotator.errors import ConflictError
from annotator.layers import operations, versions
from annotator.layers.access import require_owner
from annotator.layers.models import Layer
from annotator.layers.services import set_state
from annotator.layers.snapshots import Contents, contents_of
from annotator.locking import Versions, prepared

Value = TypeVar("Value")


def require_state(review: Review, *states: str) -> None:
    """Refuses a review that is in another state, and locks it until the transaction ends."""
    lock_text(review.layer.document)
    operations.lock(review.layer)
    require_among(review, *states)


def require_among(review: Review, *states: str) -> None:
    review.refresh_from_db(fields=("state",))
    if review.state not in states:
        state = review.get_state_display()
        raise ConflictError(
            _("That cannot be done now. The review is: %(state)s.") % {"state": state}
        )


@contextmanager
def checking(
    review: Review, user: User, version: int, compute: Callable[[], Value]
) -> Iterator[Value]:
    """Is `locking.prepared` for the reviewer. It refuses anyone else, a review that is not open,
    and a stale version.
    """
    require_owner(review.layer, user)

    def checked() -> Value:
        require_among(review, Review.State.OPEN)
        operations.require_open(review.layer, version)
        return compute()

    # A review that is closed closes its layer, whose state is among the versions.
    with prepared(checked, versions_of(review)) as value:
        yield value


def move(review: Review, state: str, authors_layer: str) -> None:
    review.state = state
    review.save(update_fields=("state",))
    set_state(review.layer, Layer.State.OPEN if state == Review.State.OPEN else Layer.State.CLOSED)
    set_state(review.snapshot.layer, authors_layer)


def versions_of(review: Review) -> Versions:
    return versions.versions_of(review.layer.document, review.layer)


def contents_if_last(dispute: Dispute) -> Contents | None:
    """Prepares the gold, unless it would still wait for another dispute."""
    others = dispute.review.disputes.filter(state=Dispute.State.OPEN).exclude(pk=dispute.pk)
    return None if others.exists() else contents_of(dispute.review.layer)


def conclude_if_settled(review: Review, contents: Contents | None) -> None:
    """Makes the review gold if no dispute is open."""
    if not review.disputes.filter(state=Dispute.State.OPEN).exists():
        move(review, Review.State.APPROVED, Layer.State.APPROVED)
        method = Gold.Method.VERIFIED
        gold.create(review.layer, contents, method, review.reviewer, [review.author], review=review)
