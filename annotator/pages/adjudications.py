"""These pages show an adjudicator the text, and one question at a time."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from annotator.accounts.access import reviews_in
from annotator.corpus.access import document_for
from annotator.curation import adjudications, gold
from annotator.curation.access import adjudication_for
from annotator.curation.adjudications import Standing
from annotator.curation.models import Adjudication
from annotator.layers.access import require_owner
from annotator.pages.base import Request, seen_version, unless_done
from annotator.pages.passages import chain_name, passage, stretch_around
from coref.adjudication import Option, Question
from coref.languages import language_for
from coref.metrics.counterparts import Spans
from coref.metrics.differences import Topic
from coref.text import Span, wording
from coref.text.excerpts import Excerpt, excerpt

_EXCERPTS = 3
_ANSWERS_PER_PAGE = 50


@require_POST
def start(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    begun = document.adjudications.filter(started_by=request.user, state=Adjudication.State.OPEN)
    with unless_done(begun.exists):
        adjudications.start(document=document, user=request.user)
    return redirect("adjudication", begun.get().pk)


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    """Shows the open question that `?question=` names, or else the first."""
    adjudication = adjudication_for(request.user, pk)
    document, standing = adjudication.document, adjudications.standing(adjudication)
    outcome, content = standing.outcome, standing.revision.content
    in_progress = adjudication.state == Adjudication.State.OPEN
    answered = {question.key: (question, option) for question, option in outcome.answered}
    decisions = [one for one in reversed(standing.decisions.values()) if one.question in answered]
    page = Paginator(decisions, _ANSWERS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "project": document.project,
        "document": document,
        "adjudication": adjudication,
        "standing": standing,
        "in_progress": in_progress,
        "may": reviews_in(document.project, request.user),
        "total": len(outcome.answered) + len(outcome.open) + outcome.later,
        "late": document.layers.filter(kind="personal", state="submitted") if in_progress else (),
        "answered": len(outcome.answered),
        "page": page,
        "answers": [
            (question, excerpt(content, question.places[0]), option, _by(option, standing), given)
            for given in page
            for question, option in [answered[given.question]]
        ],
    }
    if in_progress and outcome.open:
        keys = [question.key for question in outcome.open]
        asked = request.GET.get("question")
        at = keys.index(asked) if asked in keys else 0
        context |= _question(outcome.open, at, standing, whole="whole" in request.GET)
    return render(request, "adjudications/show.html", context)


def _question(
    questions: list[Question], at: int, standing: Standing, *, whole: bool
) -> dict[str, Any]:
    question, content = questions[at], standing.revision.content
    marks = {f"option-{n}": option.places for n, option in enumerate(question.options, 1)}
    first = question.places[0]
    shown = Span(0, len(content)) if whole else stretch_around(content, first)
    return {
        "question": question,
        "following": questions[(at + 1) % len(questions)].key if len(questions) > 1 else "",
        "excerpts": [excerpt(content, spans) for spans in question.places[:_EXCERPTS]],
        "more": len(question.places[_EXCERPTS:]),
        "options": [
            (option, _by(option, standing), _nearest(option.places, first, content))
            for option in question.options
        ],
        "sides": [
            (user.username, count)
            for user in standing.annotators
            if (count := len(standing.answers_of(user.username))) > 1
        ],
        "runs": passage(standing.outcome, content, marks | {"asked": question.places}, shown),
        "cut_before": shown.start > 0,
        "cut_after": shown.end < len(content),
        "remarked": [
            mention
            for mention in standing.outcome.annotation.mentions
            if (mention.note or mention.unsure) and mention.spans in question.places
        ],
        "content": content,
        "joining": _joining(question, standing),
        "examples": language_for(standing.revision.document.project.language).examples,
    }


def _joining(question: Question, standing: Standing) -> dict[str, Any] | None:
    """Gives the entity that a mention in question would be in, were it kept."""
    if question.topic not in (Topic.MENTION, Topic.BOUNDARY):
        return None
    outcome, content = standing.outcome, standing.revision.content
    annotation, scheme = outcome.annotation, standing.revision.document.project.scheme
    mention = next(one for one in annotation.mentions if one.spans == question.places[0])
    asked = set(question.places)
    others = [one for one in annotation.chains[mention.entity] if one.spans not in asked]
    return {
        "name": others
        and (chain_name(others, outcome, content) or wording(content, others[0].spans)),
        "type": (name := annotation.type_of(mention)) and scheme.title(name),
        "count": len(others),
        "excerpts": _nearest([one.spans for one in others], mention.spans, content),
    }


def _nearest(places: Sequence[Spans], to: Spans, content: str) -> list[Excerpt]:
    near = sorted(places, key=lambda spans: abs(spans[0].start - to[0].start))
    return [excerpt(content, spans) for spans in sorted(near[:_EXCERPTS])]


def _by(option: Option, standing: Standing) -> list[str]:
    return [standing.annotators[who].username for who in option.by]


def _in_state(pk: int, *states: str) -> QuerySet[Adjudication]:
    return Adjudication.objects.filter(pk=pk, state__in=states)


def _at(pk: int, question: str) -> HttpResponse:
    return redirect(reverse("adjudication", args=[pk], query={"question": question}))


@require_POST
def answer(request: Request, pk: int) -> HttpResponse:
    adjudication = adjudication_for(request.user, pk)
    given = {name: request.POST.get(name, "") for name in ("question", "option")}
    with unless_done(adjudication.decisions.filter(user=request.user, **given).exists):
        adjudications.answer(adjudication=adjudication, user=request.user, **given)
    return _at(pk, request.POST.get("following", ""))


@require_POST
def side_with(request: Request, pk: int) -> HttpResponse:
    adjudications.side_with(
        adjudication=adjudication_for(request.user, pk),
        user=request.user,
        annotator=request.POST.get("annotator", ""),
    )
    return redirect("adjudication", pk)


@require_POST
def undo(request: Request, pk: int) -> HttpResponse:
    adjudication, question = adjudication_for(request.user, pk), request.POST.get("question", "")
    unanswered = _in_state(pk, Adjudication.State.OPEN).exclude(decisions__question=question)
    with unless_done(unanswered.exists):
        adjudications.undo(adjudication=adjudication, user=request.user, question=question)
    return _at(pk, question)


@require_POST
def finish(request: Request, pk: int) -> HttpResponse:
    adjudication, edit = adjudication_for(request.user, pk), "edit" in request.POST
    finished = _in_state(pk, Adjudication.State.EDITING, Adjudication.State.APPROVED)
    with unless_done(finished.filter(layer__owner=request.user).exists):
        adjudications.finish(adjudication=adjudication, user=request.user, edit=edit)
    if edit:
        return redirect("editor", adjudication.layer_id)
    if adjudication.state == Adjudication.State.EDITING:
        return redirect("approve", adjudication.layer_id)
    messages.success(request, _("The result is now this document’s gold."))
    return redirect("document", adjudication.document_id)


@require_POST
def approve(request: Request, pk: int) -> HttpResponse:
    adjudication = adjudication_for(request.user, pk)
    if adjudication.layer and gold.earlier(adjudication.document):  # its differences come first
        require_owner(adjudication.layer, request.user)
        return HttpResponseClientRedirect(reverse("approve", args=[adjudication.layer_id]))
    adjudications.approve(
        adjudication=adjudication, user=request.user, version=seen_version(request)
    )
    messages.success(request, _("The result is now this document’s gold."))
    return HttpResponseClientRedirect(reverse("document", args=[adjudication.document_id]))


@require_POST
def abandon(request: Request, pk: int) -> HttpResponse:
    adjudication = adjudication_for(request.user, pk)
    with unless_done(_in_state(pk, Adjudication.State.ABANDONED).exists):
        adjudications.abandon(adjudication=adjudication, user=request.user)
    return redirect("document", adjudication.document_id)


routes = [
    path("documents/<int:pk>/adjudicate/", start, name="start-adjudication"),
    path("adjudications/<int:pk>/", show, name="adjudication"),
    path("adjudications/<int:pk>/answer/", answer, name="answer-question"),
    path("adjudications/<int:pk>/side-with/", side_with, name="side-with"),
    path("adjudications/<int:pk>/undo/", undo, name="undo-answer"),
    path("adjudications/<int:pk>/finish/", finish, name="finish-adjudication"),
    path("adjudications/<int:pk>/approve/", approve, name="approve-adjudication"),
    path("adjudications/<int:pk>/abandon/", abandon, name="abandon-adjudication"),
]
