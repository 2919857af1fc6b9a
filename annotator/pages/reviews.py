"""These pages show the reviewer's panel in the editor, and the record of a review."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from annotator.accounts.access import manages
from annotator.accounts.models import User
from annotator.corrections.layers import annotation_in
from annotator.curation import fixes, reviews
from annotator.curation.access import (
    disputes_for,
    gold_for,
    may_see_content,
    review_for,
    with_discussion,
)
from annotator.curation.checklists import Checklist, change_times, checklist, confirmed_last
from annotator.curation.disputes import answers_for_author
from annotator.curation.models import Dispute, Review, Step
from annotator.layers import selectors
from annotator.layers.access import layer_for, layers_for, require_owner
from annotator.pages.base import Request, seen_version, unless_done
from annotator.pages.gold import differences_context
from coref.annotation import Mention, Spans
from coref.editing.fixes import describe_mention
from coref.editing.speech_changes import checkable, speech_id
from coref.messages import Message

_FLAGGED, _UNKNOWN = " flagged", " unknown"


@require_POST
def start(request: Request, pk: int) -> HttpResponse:
    layer = layer_for(request.user, pk)
    begun = Review.objects.filter(
        snapshot__layer=layer, reviewer=request.user, state=Review.State.OPEN
    )
    with unless_done(begun.exists):
        reviews.start_review(layer=layer, user=request.user)
    return redirect("editor", begun.get().layer_id)


def panel(request: Request, pk: int) -> HttpResponse:
    """Shows one entity with unchecked mentions.

    A POST confirms some, takes that back, or disputes one. It is the entity that `entity` names or,
    once that is done, the next.
    """
    review = review_for(request.user, pk)
    require_owner(review.layer, request.user)
    given = request.POST or request.GET
    disputing, entity = "note" in request.POST, given.get("entity", "")
    if request.method == "POST":
        seen: dict[str, Any] = {"review": review, "user": request.user}
        seen["version"] = seen_version(request)
        if disputing:
            about = given.get("mention", "")
            fixes.raise_dispute(
                **seen, mention=about, note=str(given["note"]), hard="hard" in given
            )
        elif "put_back" in given:
            reviews.put_back(**seen, mentions=given.getlist("mention"))
            return HttpResponseClientRefresh()
        else:
            mentions = given.getlist("mention")
            reviews.set_verdicts(**seen, mentions=mentions, confirmed="unconfirm" not in given)
    progress = checklist(review)
    if "unconfirm" in request.POST and (
        again := checkable(progress.annotation).get(given.get("mention", ""))
    ):
        entity = _FLAGGED if again in progress.flagged else again.entity or _UNKNOWN
    noted = set(review.disputes.exclude(comments=None).values_list("mention", flat=True))
    context = {
        "review": review,
        "project": review.layer.document.project,
        **differences_context(review.earlier_gold, review.layer),
        "progress": progress,
        "unchecked": [mention.id for mention in progress.unchecked],
        "carried": sum(bool(verdict.earlier_id) for verdict in progress.confirmed.values()),
        "fixes": [(fix, fix.mentions[0].id in noted) for fix in progress.fixes],
        "disputed": disputing,
        "confirmed_last": confirmed_last(review, progress),
        **_group_to_check(progress, entity),
    }
    return render(request, "reviews/panel.html", context)


def _group_to_check(progress: Checklist, wanted: str) -> dict[str, Any]:
    """Groups are the flagged mentions, each entity with its speech, and speech of no speaker."""
    annotation, flagged = progress.annotation, {mention.id for mention in progress.flagged}
    groups: dict[str, list[Mention]] = {key: [] for key in (_FLAGGED, *annotation.entity, _UNKNOWN)}
    for mention in progress.unchecked:
        groups[_FLAGGED if mention.id in flagged else mention.entity or _UNKNOWN].append(mention)
    keys = list(groups)
    start = keys.index(wanted) if wanted in groups else 0
    ahead = [key for key in keys[start:] + keys[:start] if groups[key]]
    if not ahead:
        return {}
    entity, content = annotation.entity.get(ahead[0]), progress.content

    def about(mention: Mention) -> Message | None:
        if entity and not speech_id(mention.id):
            return None
        return describe_mention(mention.id, annotation, content, progress.scheme)

    return {
        "group": ahead[0],
        "flagged": ahead[0] == _FLAGGED,
        "entity": entity,
        "name": entity and annotation.name_of(entity.id, content),
        "type": entity and entity.type and progress.scheme.title(entity.type),
        "following": ahead[1:2],
        "mentions": [(mention, about(mention)) for mention in groups[ahead[0]]],
    }


@require_POST
def finish(request: Request, pk: int) -> HttpResponse:
    review = review_for(request.user, pk)
    outcome = reviews.approve if "approve" in request.POST else reviews.return_to_author
    note = request.POST.get("note", "")
    outcome(review=review, user=request.user, version=seen_version(request), note=note)
    return HttpResponseClientRedirect(reverse("review", args=[pk]))


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    """Shows the review. The keys act on the first open dispute `?after=` the one with that id."""
    context = review_context(review_for(request.user, pk), request.user, request.GET.get("after"))
    return render(request, "reviews/show.html", context)


def review_context(review: Review, user: User, after: str | None = None) -> dict[str, Any]:
    project = review.layer.document.project
    unfinished = review.state in (Review.State.OPEN, Review.State.PROPOSED)
    disputes = list(with_discussion(disputes_for(user).filter(review=review)))
    unsettled = [dispute for dispute in disputes if dispute.state == Dispute.State.OPEN]
    ids = [str(dispute.pk) for dispute in disputes]
    start = ids.index(after) + 1 if after in ids else 0
    context = {
        "project": project,
        "document": review.layer.document,
        "review": review,
        "can_view": layers_for(user).filter(pk=review.layer_id).exists(),
        "steps": review.steps.select_related("user"),
        "is_gold": gold_for(user).filter(review=review, current=True).exists(),
        "can_take": user == review.author and reviews.fixes_can_be_taken(review),
        "answers": answers_for_author(review, user),
        "can_abandon": unfinished and (user == review.reviewer or manages(project, user)),
        "can_ask": user in (review.author, review.reviewer) or manages(project, user),
        "unsettled": unsettled,
        "placed": _with_places(review, unsettled),
        "acceptable": sum(not dispute.hard for dispute in unsettled),
        "doubts": sum(not dispute.hard and not dispute.fix for dispute in unsettled),
        "others": [dispute for dispute in disputes if dispute not in unsettled],
        "current": next((d for d in disputes[start:] + disputes if d in unsettled), None),
        "asked_in": {d.pk for d in unsettled for vote in d.votes.all() if vote.user == user},
    }
    if may_see_content(user, review):
        progress, times = checklist(review), change_times(review)
        mentions = checkable(progress.annotation).values()
        context |= {
            **differences_context(review.earlier_gold, review.layer),
            "progress": progress,
            "changes": [(c, times.get(c.mention.id)) for c in progress.changes],
            "confirmed": [(m, v) for m in mentions if (v := progress.confirmed.get(m.id))],
        }
    return context


def _with_places(review: Review, disputes: list[Dispute]) -> list[tuple[Dispute, Spans]]:
    """Adds where each hard case is, for those who vote on it without seeing the layer."""
    mentions: dict[str, Mention] = {}
    if any(one.hard for one in disputes):
        submitted = annotation_in(review.snapshot, review.layer)
        mentions = {**checkable(submitted), **checkable(selectors.current(review.layer))}
    places = {key: mention.spans for key, mention in mentions.items()}
    return [(one, places.get(one.mention, ()) if one.hard else ()) for one in disputes]


def _was_last(pk: int, user: User, action: str) -> bool:
    """Says whether this action by this user is the last thing that happened in the review."""
    steps = Step.objects.filter(review=pk).order_by("pk")
    return steps.values_list("user", "action").last() == (user.pk, action)


@require_POST
def resume(request: Request, pk: int) -> HttpResponse:
    review = review_for(request.user, pk)
    with unless_done(lambda: _was_last(pk, request.user, Step.Action.RESUMED)):
        reviews.resume(review=review, user=request.user)
    return redirect("editor", review.layer_id)


@require_POST
def take_fixes(request: Request, pk: int) -> HttpResponse:
    review = review_for(request.user, pk)
    with unless_done(lambda: _was_last(pk, request.user, Step.Action.TOOK_FIXES)):
        reviews.take_fixes(review=review, user=request.user)
        messages.success(request, _("The fixes are in your layer. Undo takes them out again."))
    return redirect("editor", review.snapshot.layer_id)


@require_POST
def abandon(request: Request, pk: int) -> HttpResponse:
    with unless_done(lambda: _was_last(pk, request.user, Step.Action.ABANDONED)):
        reviews.abandon(review=review_for(request.user, pk), user=request.user)
    return redirect("review", pk)


routes = [
    path("layers/<int:pk>/review/", start, name="start-review"),
    path("reviews/<int:pk>/", show, name="review"),
    path("reviews/<int:pk>/panel/", panel, name="review-panel"),
    path("reviews/<int:pk>/finish/", finish, name="finish-review"),
    path("reviews/<int:pk>/resume/", resume, name="resume-review"),
    path("reviews/<int:pk>/take/", take_fixes, name="take-fixes"),
    path("reviews/<int:pk>/abandon/", abandon, name="abandon-review"),
]
