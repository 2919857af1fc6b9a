"""Scores a newcomer's layer against gold that was hidden from them."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts.access import require_manager
from annotator.accounts.models import User
from annotator.corpus.models import Document
from annotator.corpus.services import lock_text
from annotator.corrections.layers import annotation_in
from annotator.errors import ConflictError
from annotator.layers import selectors
from annotator.layers.models import Layer
from coref.metrics.agreement import Figure, figures
from coref.metrics.alpha import alpha_counts
from coref.metrics.differences import Difference, Topic, differences
from coref.metrics.pairs import pair_counts


@dataclass(frozen=True)
class Score:
    """Holds a practice layer's figures.

    In each of the `mistakes`, the newcomer comes first and the gold second.
    """

    figures: dict[str, Figure]
    mistakes: list[Difference]


@transaction.atomic
def set_practice(*, document: Document, user: User, practice: bool) -> None:
    require_manager(document.project, user)
    lock_text(document)
    if practice and not document.golds.filter(current=True).exists():
        raise ConflictError(_("Only a document with gold can be used for practice."))
    document.practice = practice
    document.save(update_fields=("practice",))


def score(layer: Layer) -> Score:
    """Scores the layer against the gold as it was when the layer was submitted."""
    submitted = layer.snapshots.first()
    if layer.kind != Layer.Kind.PRACTICE or submitted is None:
        raise ConflictError(_("Only a submitted practice layer has a score."))
    gold = layer.document.golds.filter(snapshot__pk__lt=submitted.pk).latest("pk")
    theirs = selectors.current(layer)
    right = annotation_in(gold.snapshot, layer)
    context = selectors.context(layer)
    found = differences(theirs, right, context.content, context.scheme)
    return Score(
        figures([pair_counts(theirs, right, context.scheme) | alpha_counts([theirs, right])]),
        # The cast is hidden where it comes from this document's gold.
        [one for one in found if one.topic is not Topic.CHARACTER],
    )
