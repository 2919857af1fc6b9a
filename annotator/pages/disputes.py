"""These pages take answers to a dispute, and show the casebook of settled ones."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotator.accounts.access import manages, project_for
from annotator.curation import disputes
from annotator.curation.access import dispute_for, review_for, with_discussion
from annotator.curation.casebook import cases
from annotator.curation.models import Comment, Dispute, Review
from annotator.errors import ConflictError
from annotator.pages.base import Request, seen_version, unless_done
from annotator.pages.reviews import review_context
from coref.errors import InputError

_CASES_PER_PAGE = 20
_CLOSING = {
    "accept": Comment.Action.ACCEPTED,
    "withdraw": Comment.Action.WITHDREW,
    "agree": Comment.Action.AGREED,
}


@require_POST
def act(request: Request, pk: int) -> HttpResponse:
    """Takes an answer. A refusal shows the dispute again, with the reason and the note."""
    dispute = dispute_for(request.user, pk)
    try:
        with unless_done(lambda: _repeats_closing(request, dispute)):
            _act(request, dispute)
    except (InputError, ConflictError) as error:
        context = review_context(review_for(request.user, dispute.review_id), request.user)
        shown = next((one for one in context["unsettled"] if one == dispute), None)
        if shown is None:
            raise
        context |= {"current": shown, "refusal": str(error), "note": request.POST.get("note", "")}
        status = 400 if isinstance(error, InputError) else 409
        return render(request, "reviews/show.html", context, status=status)
    return redirect(reverse("review", args=[dispute.review_id], query={"after": pk}))


def _repeats_closing(request: Request, dispute: Dispute) -> bool:
    """Says whether the dispute is closed, and the last word on it was this same answer."""
    closed = dispute.comments.exclude(dispute__state=Dispute.State.OPEN).order_by("pk")
    action = _CLOSING.get(request.POST.get("action", ""))
    return closed.values_list("user", "action").last() == (request.user.pk, action)


def _act(request: Request, dispute: Dispute) -> None:
    said: dict[str, Any] = {
        "dispute": dispute,
        "user": request.user,
        "note": request.POST.get("note", ""),
    }
    match request.POST.get("action"):
        case "comment":
            disputes.comment(**said)
        case "accept":
            disputes.accept(**said, version=seen_version(request))
        case "withdraw":
            disputes.withdraw(**said, version=seen_version(request))
        case "ask":
            disputes.put_to_team(**said, version=seen_version(request))
        case "agree" | "disagree" as answer:
            disputes.vote(**said, version=seen_version(request), agrees=answer == "agree")
        case _:
            raise InputError(_("The request does not say what to do with the dispute."))


@require_POST
def accept_all(request: Request, pk: int) -> HttpResponse:
    review = review_for(request.user, pk)
    concluded = Review.objects.filter(pk=pk, state=Review.State.APPROVED)
    with unless_done(concluded.exists):
        disputes.accept_all(review=review, user=request.user, version=seen_version(request))
    return redirect("review", pk)


@require_safe
def casebook(request: Request, pk: int) -> HttpResponse:
    """Shows the casebook. The editor asks with htmx, and gets only the cases."""
    project, query = project_for(request.user, pk), request.GET.get("q", "")
    found = with_discussion(cases(request.user, project, query))
    context = {
        "project": project,
        "manages": manages(project, request.user),
        "query": query,
        "page": Paginator(found, _CASES_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, f"disputes/{'cases' if request.htmx else 'casebook'}.html", context)


routes = [
    path("disputes/<int:pk>/", act, name="dispute"),
    path("reviews/<int:pk>/accept/", accept_all, name="accept-fixes"),
    path("projects/<int:pk>/casebook/", casebook, name="casebook"),
]
