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
from annotator.pages.base import Request, seen_version
from coref.errors import InputError

_CASES_PER_PAGE = 20


@require_POST
def act(request: Request, pk: int) -> HttpResponse:
    dispute = dispute_for(request.user, pk)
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
    return redirect(reverse("review", args=[dispute.review_id], query={"after": pk}))


@require_POST
def accept_all(request: Request, pk: int) -> HttpResponse:
    review = review_for(request.user, pk)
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
