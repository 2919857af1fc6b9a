"""These pages list a project's cast, and let a reviewer describe, merge and split characters."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from annotator.accounts.access import manages, project_for, require_reviewer, reviews_in
from annotator.accounts.models import Project
from annotator.characters import services
from annotator.characters.access import appearances_for, character_for
from annotator.characters.matches import matches_for
from annotator.characters.summaries import ranked, summaries
from annotator.corpus.models import Character
from annotator.pages.base import Request, refusals_on, submitted, whole_number
from annotator.pages.forms import PlainForm
from coref.text.excerpts import Excerpt

_PER_PAGE = 100
_MOST_COMPARED = 50
_STEPS_SHOWN = 10


class CharacterForm(PlainForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=services.LONGEST_NAME)
    other_names = forms.CharField(
        label=gettext_lazy("Other names"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=gettext_lazy("One on each line. Names in the gold need not be listed."),
    )
    type = forms.ChoiceField(label=gettext_lazy("Type"), required=False)
    work = forms.TypedChoiceField(
        label=gettext_lazy("Belongs to"), required=False, coerce=int, empty_value=None
    )
    description = forms.CharField(
        label=gettext_lazy("Description"),
        required=False,
        max_length=services.LONGEST_DESCRIPTION,
        widget=forms.Textarea({"rows": 3}),
    )
    identifier = forms.CharField(
        label=gettext_lazy("Identifier"),
        required=False,
        max_length=services.LONGEST_NAME,
        help_text=gettext_lazy("From elsewhere, such as Wikidata’s Q1001."),
    )

    def __init__(self, project: Project, **options: Any) -> None:
        super().__init__(**options)
        names = dict.fromkeys(filter(None, (*project.types, self.initial.get("type"))))
        types = [*((name, project.scheme.title(name)) for name in names), ("", _("No type"))]
        works = [("", _("The whole project")), *project.works.values_list("pk", "title")]
        self.fields["type"].choices = types  # type: ignore[attr-defined]
        self.fields["work"].choices = works  # type: ignore[attr-defined]
        if len(works) == 1:
            del self.fields["work"]

    def clean_other_names(self) -> list[str]:
        return list(self.cleaned_data["other_names"].splitlines())


class _Filter(forms.Form):
    work = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    q = forms.CharField(required=False, max_length=services.LONGEST_NAME)


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    project, user, asked = project_for(request.user, pk), request.user, _Filter(request.GET)
    work, query = (
        (asked.cleaned_data["work"], asked.cleaned_data["q"]) if asked.is_valid() else (None, "")
    )
    page = Paginator(ranked(user, project, work, query), _PER_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "project": project,
        "page": page,
        "rows": summaries(user, project, list(page)),
        "works": project.works.all(),
        "work": work,
        "query": query,
        "reviews": reviews_in(project, user),
        "manages": manages(project, user),
    }
    return render(request, "characters/cast.html", context)


def add(request: Request, pk: int) -> HttpResponse:
    return _describe(request, project_for(request.user, pk), None)


def edit(request: Request, pk: int) -> HttpResponse:
    character = character_for(request.user, pk)
    return _describe(request, character.project, character)


def _describe(request: Request, project: Project, one: Character | None) -> HttpResponse:
    require_reviewer(project, request.user)
    initial = (
        vars(one) | {"other_names": "\n".join(one.other_names), "work": one.work_id} if one else {}
    )
    form = CharacterForm(project, initial=initial, **submitted(request))
    if form.is_valid():
        with refusals_on(form):
            services.describe(
                project=project, user=request.user, character=one, **form.cleaned_data
            )
            return redirect("cast", project.pk)
    context = {
        "project": project,
        "form": form,
        "character": one,
        "appearances": one
        and appearances_for(request.user, project).filter(character=one).select_related("document"),
    }
    return render(request, "characters/edit.html", context)


@require_POST
def remove(request: Request, pk: int) -> HttpResponse:
    character = character_for(request.user, pk)
    services.remove(character=character, user=request.user)
    return redirect("cast", character.project_id)


@require_safe
def matches(request: Request, pk: int) -> HttpResponse:
    """Shows one question: the one at `?at=`, counting from 0."""
    project, user = project_for(request.user, pk), request.user
    found = matches_for(user, project)
    context: dict[str, Any] = {
        "project": project,
        "count": len(found),
        "steps": services.steps_for(user, project)[:_STEPS_SHOWN],
    }
    if found:
        at = whole_number(request.GET.get("at", "0")) % len(found)
        ids = found[at].characters[:_MOST_COMPARED]
        seen = appearances_for(user, project).filter(character__in=ids).select_related("document")
        first = {one.character_id: one for one in seen.order_by("mentions")}
        rows = summaries(user, project, ids)
        context |= {
            "match": found[at],
            "at": at,
            "rows": [
                (row, one, one and Excerpt(*one.excerpt))
                for row in rows
                for one in [first.get(row.character.pk)]
            ],
            "more": len(found[at].uses) - len(ids),
        }
    return render(request, "characters/matches.html", context)


@require_POST
def decide(request: Request, pk: int) -> HttpResponse:
    """Merges the ticked characters, keeps all apart, or undoes a step."""
    project, user, given = project_for(request.user, pk), request.user, request.POST
    if "undo" in given:
        services.undo(project=project, user=user, step=whole_number(given.get("undo")))
    else:
        ids = given.get("apart", "").split() or given.getlist("ticked")
        service = services.keep_apart if "apart" in given else services.merge
        step = service(project=project, user=user, characters=list(map(whole_number, ids)))
        messages.success(request, str(step.summary))
    if "at" not in given:
        return redirect("cast", pk)
    return redirect(reverse("matches", args=[pk], query={"at": whole_number(given.get("at"))}))


@require_POST
def split(request: Request, pk: int) -> HttpResponse:
    character = character_for(request.user, pk)
    document, _space, entity = request.POST.get("appearance", "").partition(" ")
    step = services.split(
        character=character, user=request.user, document=whole_number(document), entity=entity
    )
    messages.success(request, str(step.summary))
    return redirect("cast", character.project_id)


routes = [
    path("projects/<int:pk>/cast/", show, name="cast"),
    path("projects/<int:pk>/cast/new/", add, name="new-character"),
    path("projects/<int:pk>/cast/matches/", matches, name="matches"),
    path("projects/<int:pk>/cast/decide/", decide, name="decide-cast"),
    path("characters/<int:pk>/edit/", edit, name="edit-character"),
    path("characters/<int:pk>/remove/", remove, name="remove-character"),
    path("characters/<int:pk>/split/", split, name="split-character"),
]
