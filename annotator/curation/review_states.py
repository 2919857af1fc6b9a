"""Describes the stages of a review, and those of its two layers.

submitted ─ start ─▶ open ─ approve ─▶ proposed ─ the last dispute is settled ─▶ approved
                      │ ▲                 │
                      │ └──── resume ─────┘
                      └─ return or abandon
"""

from django.utils.translation import gettext as _

from annotator.accounts.models import User
from annotator.corpus.services import lock_text
from annotator.curation import gold
from annotator.curation.models import Dispute, Gold, Review
from annotator.errors import ConflictError
from annotator.layers import operations
from annotator.layers.access import require_owner
from annotator.layers.models import Layer
from annotator.layers.services import set_state


def require_state(review: Review, *states: str) -> None:
    """Refuses a review that is in another state, and locks it until the transaction ends."""
    lock_text(review.layer.document)
    operations.lock(review.layer)
    review.refresh_from_db(fields=("state",))
    if review.state not in states:
        state = review.get_state_display()
        raise ConflictError(
            _("That cannot be done now. The review is: %(state)s.") % {"state": state}
        )


def require_checking(review: Review, user: User, version: int) -> None:
    """Refuses anyone but the reviewer, a review that is not open, and a stale version."""
    require_owner(review.layer, user)
    require_state(review, Review.State.OPEN)
    operations.require_open(review.layer, version)


def move(review: Review, state: str, authors_layer: str) -> None:
    review.state = state
    review.save(update_fields=("state",))
    set_state(review.layer, Layer.State.OPEN if state == Review.State.OPEN else Layer.State.CLOSED)
    set_state(review.snapshot.layer, authors_layer)


def conclude_if_settled(review: Review) -> None:
    """Makes the review gold if no dispute is open."""
    if not review.disputes.filter(state=Dispute.State.OPEN).exists():
        move(review, Review.State.APPROVED, Layer.State.APPROVED)
        gold.create(
            review.layer, Gold.Method.VERIFIED, review.reviewer, [review.author], review=review
        )
