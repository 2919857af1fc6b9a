"""Builds what the editor's page says about where a layer stands, and what can happen to it next."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.accounts.models import User
from annotator.curation.access import adjudications_for, reviews_for
from annotator.curation.models import Reopening, Review
from annotator.curation.stranded import stranded_for
from annotator.curation.work import reviewable_by
from annotator.layers import rounds
from annotator.layers.models import Layer

_FINISH = {
    Layer.Kind.REVIEW: gettext_lazy("Finish review"),
    Layer.Kind.ADJUDICATED: gettext_lazy("Finish"),
}


def workflow_context(*, layer: Layer, user: User, editable: bool) -> dict[str, Any]:
    """Gives what notices.html and finish.html show.

    The page itself reads `finish_label` and `verifying`.
    """
    reviews = reviews_for(user)
    review = reviews.filter(layer=layer).first()
    last_review = reviews.filter(snapshot__layer=layer).last()
    reopening = (
        layer.reopenings.filter(state=Reopening.State.OPEN).select_related("created_by").first()
    )
    if reopening and last_review and last_review.started_at < reopening.created_at:
        last_review = None
    return {
        "reopening": reopening,
        "stranded": stranded_for(user).filter(layer=layer).count(),
        "review": review,
        "last_review": last_review,
        "returned": editable and last_review and last_review.state == Review.State.RETURNED,
        "reviewable": reviewable_by(user).filter(pk=layer.pk).exists(),
        "adjudication": adjudications_for(user).filter(layer=layer).first(),
        "in_round": rounds.is_under_way(layer.document),
        "round_ended": layer.kind == Layer.Kind.PERSONAL and rounds.has_ended(layer.document),
        "finish_label": _FINISH.get(Layer.Kind(layer.kind), _("Submit")),
        "verifying": review
        and {"title": _("Verify"), "url": reverse("review-panel", args=[review.pk])},
    }
