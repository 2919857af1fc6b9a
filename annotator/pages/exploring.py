"""These pages show what is in the gold: a character, networks and a timeline, and statistics."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotator.accounts.access import project_for, reviews_in
from annotator.accounts.models import User
from annotator.characters.access import character_for
from annotator.characters.matches import matches_for
from annotator.exploring import access
from annotator.exploring.actors import KEY, character_in, type_label
from annotator.exploring.mentions import Mentions
from annotator.exploring.passages import Meetings
from annotator.exploring.profiles import Profile
from annotator.exploring.stories import Story
from annotator.exploring.tables import statistics_of
from annotator.pages import pictures
from annotator.pages.base import Request
from coref.errors import InputError
from coref.exploring.networks import Node, Relation
from coref.exploring.statistics import kind_labels

_PER_PAGE = 50
_DOCUMENTS_PER_PAGE = 40
_MOST_COMPANIONS = 10
_MOST_WORDINGS = 25


class _Query(forms.Form):
    work = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    document = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    type = forms.CharField(required=False)


class _Pair(_Query):
    one = forms.RegexField(KEY)
    other = forms.RegexField(KEY)
    relation = forms.ChoiceField(choices=[(one, one) for one in Relation], required=False)


def _asked(query: _Query) -> dict[str, Any]:
    if not query.is_valid():
        raise InputError(
            _("The address has a wrong value for: %(names)s.") % {"names": ", ".join(query.errors)}
        )
    return query.cleaned_data


@require_safe
def character(request: Request, pk: int) -> HttpResponse:
    one, asked = character_for(request.user, pk), _asked(_Query(request.GET))
    project = one.project
    scope = access.within(request.user, project, asked["work"], asked["document"])
    profile, links, labels = Profile(scope, one.pk), pictures.Links(scope), kind_labels()
    node = Node(profile.key, one.name, type_label(project, one.type), 0)
    documents = Paginator(profile.sentences(), _DOCUMENTS_PER_PAGE)
    shown = documents.get_page(request.GET.get("documents"))
    companions, every = profile.companions(_MOST_COMPANIONS)
    found = Mentions(scope, actor=node.key)
    context = {
        "project": project,
        "character": one,
        "node": node,
        "scope": scope,
        "reviews": reviews_in(project, request.user),
        "page": Paginator(found, _PER_PAGE).get_page(request.GET.get("page")),
        "documents": shown,
        "picture": pictures.appearances(scope, node, list(shown)),
        "wordings": [
            (kind, labels[kind], used[:_MOST_WORDINGS], len(used[_MOST_WORDINGS:]))
            for kind, used in profile.wordings().items()
            if used
        ],
        "search": reverse("search", args=[project.pk], query={"actor": node.key} | scope.narrowing),
        "companions": [
            {
                "node": other,
                "url": links.actor(other.key),
                "together": (together, links.passages(node.key, other.key, Relation.TOGETHER)),
                "spoke": (spoke, links.passages(node.key, other.key, Relation.SPEECH)),
                "heard": (heard, links.passages(other.key, node.key, Relation.SPEECH)),
            }
            for other, together, spoke, heard in companions
        ],
        "speaks": any(other.spoke or other.heard for other in companions),
        "more_companions": every - len(companions),
    }
    return render(request, "exploring/character.html", context)


@require_safe
def network(request: Request, pk: int, load: Callable[[User, int], access.Scope]) -> HttpResponse:
    scope, type_ = load(request.user, pk), _asked(_Query(request.GET))["type"]
    story, of = Story(scope, type_), "document" if scope.document else "work"
    only = {"type": type_} if type_ else {}
    names = {one: node.label for key, node in story.nodes.items() if (one := character_in(key))}

    def graph(relation: Relation) -> dict[str, Any]:
        query = only | {"relation": relation}
        file = reverse(f"api:{of}-network-file", args=[pk], query=query)
        return pictures.network(story, relation) | {"name": relation, "file": file}

    context = {
        "project": scope.project,
        "document": scope.document,
        "scope": scope,
        "narrowing": urlencode(scope.narrowing),
        "story": story,
        "type": type_,
        "types": [one for one in scope.project.scheme.types if not one.replaced],
        "left_out": scope.work and scope.work.documents.count() - len(story.chapters),
        "has_namesakes": scope.work
        and reviews_in(scope.project, request.user)
        and len(set(names.values())) < len(names)
        and any(
            len(names.keys() & one.uses) > 1 for one in matches_for(request.user, scope.project)
        ),
        "together": graph(Relation.TOGETHER),
        "speech": graph(Relation.SPEECH),
        "picture": pictures.timeline(story),
        "timeline_file": reverse(f"api:{of}-timeline-file", args=[pk], query=only),
    }
    return render(request, "exploring/network.html", context)


@require_safe
def passages(request: Request, pk: int) -> HttpResponse:
    project, asked = project_for(request.user, pk), _asked(_Pair(request.GET))
    scope = access.within(request.user, project, asked["work"], asked["document"])
    relation = Relation(asked["relation"] or Relation.TOGETHER)
    meetings, links = Meetings(scope, asked["one"], asked["other"], relation), pictures.Links(scope)
    page = Paginator(meetings.places, _PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "project": project,
        "document": scope.document,
        "scope": scope,
        "spoken": relation is Relation.SPEECH,
        "nodes": [(node, links.actor(node.key)) for node in meetings.nodes],
        "page": page,
        "passages": meetings.passages(list(page)),
    }
    return render(request, "exploring/passages.html", context)


@require_safe
def statistics(request: Request, pk: int) -> HttpResponse:
    project, asked = project_for(request.user, pk), _asked(_Query(request.GET))
    scope = access.within(request.user, project, asked["work"], asked["document"])
    context = {
        "project": project,
        "scope": scope,
        "works": project.works.all(),
        "tables": scope.documents.exists() and statistics_of(scope),
        "file": reverse("api:statistics-file", args=[pk], query=scope.narrowing | {"to": ""}),
    }
    return render(request, "exploring/statistics.html", context)


routes = [
    path("characters/<int:pk>/", character, name="character"),
    path("documents/<int:pk>/network/", network, {"load": access.of_document}, name="network"),
    path("works/<int:pk>/network/", network, {"load": access.of_work}, name="work-network"),
    path("projects/<int:pk>/passages/", passages, name="passages"),
    path("projects/<int:pk>/statistics/", statistics, name="statistics"),
]
